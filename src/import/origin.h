/* Where a character comes from, which is its manifest's `source` and decides its id. */
#pragma once

#include "import/discovery.h"

typedef struct Origin {
    const char *path; /* Of the source. */
    const Discovery *discovery;
    const char *sha256; /* NULL if it has not been worked out. */
} Origin;

/* The caller frees what these return. */

/* The one absolute path that a source has. */
char *origin_resolve(const char *path);
/* Of the names and contents of all that the character may be made from. */
char *origin_hash(const Find *find, GError **error);
/* The id of the pack that was made from the same place or from the same files, or NULL. */
char *origin_find_installed(const Origin *origin);
/* That, or else a safe id that no pack has. `taken` gets the one that it would have had, if another
 * character has that. */
char *origin_choose_id(const Origin *origin, char **taken);

void origin_record(const Origin *origin, json_object *manifest);
/* Whether the manifest was made from these very files, at this grade. */
bool origin_is_current(const Origin *origin, json_object *manifest);
