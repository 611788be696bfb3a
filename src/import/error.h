/* How an import fails, and the failures that several of its parts can meet. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#define IMPORT_ERROR (import_error_quark())
GQuark import_error_quark(void);

typedef enum ImportError {
    IMPORT_ERROR_BAD,     /* A converter may warn of it and go on without that file. */
    IMPORT_ERROR_REFUSED, /* Past a limit, or the disk has failed: it must not go on. */
} ImportError;

/* Sets the error for a write that has failed, and returns false. */
bool import_fail_to_write(const char *path, const char *cause, GError **error);
/* Sets the error if a clip of `count` frames has no room for another from the file `source`. */
bool import_allows_frame(size_t count, const char *source, GError **error);
