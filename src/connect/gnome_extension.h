/* Installing and removing the GNOME Shell extension. Settings go through `gsettings`, so that the
 * hook does not have to load GIO. */
#pragma once

#include "connect/change.h"

#define GNOME_UUID "windows@perch"
#define GNOME_SCHEMA "org.gnome.shell"

enum {
    LIST_ENABLED,
    LIST_DISABLED,
    LIST_COUNT
};

typedef struct ExtensionList {
    const char *key;
    bool has_ours;
    char *after; /* As `gsettings` takes it, or NULL for no change. */
} ExtensionList;

typedef struct GnomeExtension {
    char *folder;
    Change *script;
    Change *metadata;
    ExtensionList lists[LIST_COUNT];
} GnomeExtension;

/* Its major version, or 0 with an error if it is missing or too old. */
int gnome_shell_version(GError **error);
/* The name of the file of ours that suits it. */
const char *gnome_extension_form(int version);
bool gnome_extension_is_installed(void);
bool gnome_extensions_are_off(void);

/* These write nothing. */
GnomeExtension *gnome_extension_plan_install(int version, const char *script, GError **error);
GnomeExtension *gnome_extension_plan_removal(GError **error);
void gnome_extension_free(GnomeExtension *extension);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GnomeExtension, gnome_extension_free)

bool gnome_extension_changes_files(const GnomeExtension *extension);
bool gnome_extension_is_needed(const GnomeExtension *extension);
bool gnome_extension_apply(const GnomeExtension *extension, GError **error);
