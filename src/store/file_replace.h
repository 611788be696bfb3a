/* Replacing a file so that, whenever the program dies, it is whole: the old text or the new. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Writes a temporary file, syncs and renames it. It follows a link, and keeps the file's mode. The
 * same fault always gives the same message, so that a caller can tell of it once. */
bool file_replace(const char *path, const char *text, GError **error);

/* Removes the temporary files that killed programs left beside `path`. Each save does so too. */
void file_sweep_beside(const char *path);
