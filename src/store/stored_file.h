/* A versioned document on disk, saved atomically, with its last good copy beside it. */
#pragma once

#include "store/document.h"

#define STORED_FILE_VERSION 1
#define STORED_FILE_MAX_BYTES ((size_t)1024 * 1024)

/* Never fails: the last good copy, or else an empty document, stands in for a file that cannot be
 * read, and `problems` (which may be NULL) gets a line that says so. */
Document *stored_file_load(const char *path, GPtrArray *problems);

typedef void (*DocumentEdit)(Document *document, const void *data);
/* Reads, edits and saves under a lock. Refuses a file that is damaged or of a newer format. */
bool stored_file_edit(const char *path, DocumentEdit edit, const void *data, GError **error);

/* See config_restore(). */
bool stored_file_restore(const char *path, char **kept_at, GError **error);
