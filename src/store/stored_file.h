/* A versioned document on disk, saved atomically, with its last good copy beside it. */
#pragma once

#include "store/document.h"
#include "store/file_replace.h"

#define STORED_FILE_VERSION 1
#define STORED_FILE_MAX_BYTES ((size_t)1024 * 1024)
/* How soon the pet tries again what it saves by itself. */
#define STORED_FILE_RETRY_SECONDS 60

/* NULL without an error means that there is no such file, or nothing in it and no copy to miss. */
Document *stored_file_read(const char *path, GError **error);

Document *stored_file_read_within(const char *path, size_t max_bytes, GError **error);

/* Waits for the lock under which files in that folder are edited. Closing the result releases it.
 */
int stored_file_lock(const char *path, GError **error);

/* Never fails: the last good copy, or else an empty document, stands in for a file that cannot be
 * read, and `problems` (which may be NULL) gets a line that says so. */
Document *stored_file_load(const char *path, GPtrArray *problems);

/* The same, but NULL for a damaged file that has no good copy. */
Document *stored_file_load_if_sound(const char *path, GPtrArray *problems);

/* As stored_file_load(), but it does not bring the copy up to date. */
Document *stored_file_peek(const char *path);

/* The copy's path. The caller frees it. */
char *stored_file_good_copy(const char *path);
bool stored_file_is_newer(const Document *document);
/* If it is, these add a line to `problems`, and fail. `document` and `problems` may be NULL. */
void stored_file_note_newer(const Document *document, const char *path, GPtrArray *problems);
bool stored_file_check_version(const Document *document, const char *path, GError **error);
/* It, or its last good copy. */
bool stored_file_exists(const char *path);

typedef void (*DocumentEdit)(Document *document, const void *data);
/* Reads, edits and saves under a lock. Refuses a file that is damaged or of a newer format. */
bool stored_file_edit(const char *path, DocumentEdit edit, const void *data, GError **error);
/* The same, but refuses to save more than `max_bytes`. */
bool stored_file_edit_within(const char *path, size_t max_bytes, DocumentEdit edit,
                             const void *data, GError **error);

/* The same for a file that is the user's own, and so needs no version and has no good copy. */
bool stored_file_edit_plain(const char *path, DocumentEdit edit, const void *data, GError **error);

/* Renames it to a name that is free, which `kept_at` gets and the caller frees. */
bool stored_file_move_aside(const char *path, char **kept_at, GError **error);
/* Replaces a damaged or missing file by its last good copy, and leaves a sound one alone. If a
 * damaged file was moved aside, `kept_at` gets its new path, which the caller frees. */
bool stored_file_restore(const char *path, char **kept_at, GError **error);
