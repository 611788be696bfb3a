/* Which modules are switched on: `feature_activation` in config.json. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct ModuleInfo {
    const char *id;    /* NULL ends a list. */
    const char *needs; /* A module that it cannot run without, or NULL. It comes earlier. */
    const char *description;

    /* For the settings window. Like the description, all text is marked with N_(). */
    const char *title;
    const char *icon;     /* From ui/icons.c. */
    const char *sends;    /* What it sends, and where. */
    const char *requires; /* What it needs beside other modules. */
    bool may_cost_money;
} ModuleInfo;

typedef enum Standing {
    STANDING_OFF, /* Or unknown, or it failed to load. */
    STANDING_BLOCKED,
    STANDING_ON,
} Standing;

typedef struct Activation {
    Standing standing;
    const char *blocker; /* If blocked: the nearest module that it needs and that is off. */
} Activation;

extern const ModuleInfo MODULES[];

/* NULL if this Perch has no such module. */
const ModuleInfo *module_find(const ModuleInfo *known, const char *id);

/* The ids that the file lists, unknown ones too. The caller frees them with g_strfreev(). */
char **activation_load(GPtrArray *problems);
/* Changes these ids and keeps all others. */
bool activation_change(const char *const *ids, bool enables, GError **error);

/* The one rule: a module is on if it is enabled and all that it needs is on.
 * `failed` lists those that did not load, and may be NULL. */
Activation activation_judge(const ModuleInfo *known, char *const *enabled, char *const *failed,
                            const char *id);
/* Whether it is on, supposing that everything loads. */
bool activation_allows(const ModuleInfo *known, char *const *enabled, const char *id);
