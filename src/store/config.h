/* The settings files in $XDG_CONFIG_HOME/perch.
 *
 * Any thread or process may call these at any time. All of them touch the disk, and a change waits
 * for a lock and a sync, so keep them off the frame loop. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#include "core/residence.h"
#include "store/settings.h"

/* Slots run from 0 to this. */
#define CONFIG_LAST_SLOT 128
#define CONFIG_SLOT_COUNT (CONFIG_LAST_SLOT + 1)

/* What config-slot-N.json holds. */
typedef struct PetFile {
    PetSettings settings;
    Place place;
    int generation; /* It rises with each reset. */
} PetFile;

/* The caller frees these. */
char *config_folder(void);
char *config_path(SettingScope scope, int slot);
/* The slot whose profile has this name, or -1. */
int config_slot_of_file(const char *name);

/* Loading always gives usable values. For each thing that was wrong it adds a one-line message to
 * `problems`, an array that frees with g_free(). `problems` may be NULL. The result is false if the
 * file is damaged and has no good copy, so that the values are only the defaults. */
bool config_load_global(GlobalSettings *settings, GPtrArray *problems);
/* The same, but it never writes or waits for a lock. */
void config_peek_global(GlobalSettings *settings);
bool config_load_pet(int slot, PetFile *file, GPtrArray *problems);

/* These change only what they name, and refuse a file that is damaged or of a newer format. A
 * global setting ignores `slot`. */
bool config_set(const Setting *setting, int slot, const char *text, GError **error);
/* Stores these global keys, a list that ends with NULL, from `values` in one save. */
bool config_set_several(const char *const *keys, const GlobalSettings *values, GError **error);
bool config_reset(const Setting *setting, int slot, GError **error);

/* Writes nothing if the pet has been reset since it was loaded with that generation. */
bool config_save_place(int slot, int generation, const Place *place, GError **error);

/* Both leave unknown keys. The first forgets a pet's settings, screen and place. The second does so
 * for every pet and for the global settings, and goes on past a file that it has to refuse. */
bool config_reset_pet(int slot, GError **error);
bool config_reset_everything(GError **error);
