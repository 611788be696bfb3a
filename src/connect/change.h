/* A change to one of an agent's files, worked out in full before anything is written. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#define CHANGE_MAX_BYTES ((size_t)4 * 1024 * 1024)

typedef struct Change {
    char *path;
    char *before; /* NULL for no file, as is `after`. */
    char *after;
} Change;

/* Reads the file. `after` starts out the same as `before`. */
Change *change_begin(const char *path, GError **error);
void change_free(void *change);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Change, change_free)

void change_set(Change *change, const char *after);
bool change_is_needed(const Change *change);
/* The lines that go and come, each after "- " or "+ ". The caller frees it. */
char *change_describe(const Change *change);
/* Writes through a link and keeps the mode. Refuses if the file is no longer what was read. */
bool change_apply(const Change *change, GError **error);
