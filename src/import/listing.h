/* What a folder or an archive holds, under the names that it has there. */
#pragma once

#include "import/error.h"

#define SOURCE_MAX_GIB 4
#define SOURCE_MAX_ENTRIES 100000
#define SOURCE_MAX_DEPTH 64

/* How much of the limits a source has taken, with the archives inside it. */
typedef struct Tally {
    guint64 bytes;
    int entries;
} Tally;

typedef struct Item {
    char *name; /* Its whole path, in any encoding. */
    char *path; /* Where it can be read. NULL for a folder in an archive. */
    bool is_folder;
} Item;

/* These return Items. Their errors do not name the folder or the archive itself. */
GPtrArray *list_folder(const char *path, Tally *tally, GError **error);
/* Its files are written to `scratch`, under numbers, once all its headers have passed. */
GPtrArray *list_archive(const char *path, const char *scratch, Tally *tally, GError **error);

bool tally_add(Tally *tally, const char *name, guint64 bytes, int entries, GError **error);
/* Refuses a decoded name that is absolute, has "..", or lies too deep. */
bool name_check(const char *name, GError **error);
bool name_is_clutter(const char *part);

/* names.c */

/* The encoding of the Items' names that are not UTF-8, or NULL if all are. */
const char *names_guess_encoding(const GPtrArray *items);
/* Composed UTF-8, with "/" between its parts. The caller frees it. */
char *name_decode(const char *name, const char *encoding);
