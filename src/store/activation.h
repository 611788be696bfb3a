/* Which modules are switched on: `feature_activation` in config.json. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct ModuleInfo {
    const char *id;    /* NULL ends a list. */
    const char *needs; /* A module that it cannot run without, or NULL. It comes earlier. */
    const char *description;
} ModuleInfo;

extern const ModuleInfo MODULES[];

/* NULL if this Perch has no such module. */
const ModuleInfo *module_find(const ModuleInfo *known, const char *id);

/* The ids that the file lists, unknown ones too. The caller frees them with g_strfreev(). */
char **activation_load(GPtrArray *problems);
/* Changes these ids and keeps all others. */
bool activation_change(const char *const *ids, bool enables, GError **error);

/* The one predicate: it is enabled, and so is all that it needs. */
bool activation_allows(const ModuleInfo *known, char *const *enabled, const char *id);
