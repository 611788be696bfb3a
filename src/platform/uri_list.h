/* What a drag of files carries. */
#pragma once

#include <glib.h>

#define URI_LIST_LONGEST_BYTES (256 * 1024)

/* The files on this machine among a text/uri-list, then NULL. */
GPtrArray *uri_list_paths(const char *bytes, size_t length);
