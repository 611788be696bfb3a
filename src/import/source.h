/* The files that are being imported: a folder as it is, or an archive unpacked. Names are UTF-8,
 * composed and with "/" between their parts. Clutter such as __MACOSX is left out, and an
 * archive inside is a folder. */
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
/* Its name without the extension. The caller frees it. */
char *entry_stem(const Entry *entry);
/* An object as people save it, which the caller puts. The error names the file. */
json_object *entry_read_json(const Entry *entry, GError **error);
/* Copies a file, and makes the folders on the way to `path`. */
bool entry_copy(const Entry *entry, const char *path, GError **error);

Entry *entry_new(Entry *parent, const char *name, const char *path, bool is_folder);
void entry_free(Entry *entry);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Entry, entry_free)
/* Puts the children of this and of every folder below in natural order. */
void entry_sort(Entry *folder);

/* Reads a folder, an archive or a lone picture, and returns its root. Archives are unpacked below
 * `scratch`, or left as files if that is NULL. One inside that is damaged adds to `warnings`. */
Entry *source_open(const char *path, const char *scratch, GPtrArray *warnings, GError **error);
