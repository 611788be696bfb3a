/* A file or folder of what is being imported, and the ways to find and read one. */
#pragma once

#include <glib.h>
#include <json.h>
#include <stdbool.h>

typedef struct Entry Entry;

struct Entry {
    char *name;     /* With its letter case kept. The root's is the folder's or archive's stem. */
    char *relative; /* From the root, for messages. */
    char *path;     /* Where it can be read. */
    Entry *parent;  /* NULL for the root. */
    GPtrArray *children; /* Entry, in natural order (f2 before f10). NULL for a file. */
};

/* Follows `relative` from `folder`, in any letter case and with either slash. A leading slash means
 * nothing. NULL if it is not there, if it has "..", or if `folder` is NULL. */
const Entry *entry_find(const Entry *folder, const char *relative);
/* `extension` has its dot, and matches in any case. */
bool entry_has_extension(const Entry *entry, const char *extension);
/* The first of `extensions`, which end with NULL, that it has, or else NULL. */
const char *entry_find_extension(const Entry *entry, const char *const *extensions);
/* Its name without the extension. The caller frees it. */
char *entry_stem(const Entry *entry);
/* An object as people save it, which the caller puts. The error names the file. */
json_object *entry_read_json(const Entry *entry, GError **error);
/* The whole of a text file, by way of `as_utf8`, which may give NULL. The caller frees it. */
char *entry_read_text(const Entry *entry, char *(*as_utf8)(const char *bytes, gssize size),
                      GError **error);
/* Adds a file's contents to `sum`. */
bool entry_hash(const Entry *entry, GChecksum *sum, GError **error);
/* Copies a file, and makes the folders on the way to `path`. */
bool entry_copy(const Entry *entry, const char *path, GError **error);

Entry *entry_new(Entry *parent, const char *name, const char *path, bool is_folder);
void entry_free(Entry *entry);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Entry, entry_free)
/* Puts the children of this and of every folder below in natural order. */
void entry_sort(Entry *folder);
