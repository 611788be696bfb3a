/* The end of a file of JSON lines that an agent keeps. */
#pragma once

#include "ipc/protocol.h"

#define TRANSCRIPT_TAIL_BYTES ((size_t)2 * 1024 * 1024)

/* The last row that holds both texts, or NULL. The caller puts it. */
json_object *transcript_find_last(const char *path, const char *mark, const char *id);
