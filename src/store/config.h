/* The settings files in $XDG_CONFIG_HOME/perch.
 *
 * Any thread or process may call these at any time. All of them touch the disk, and a change waits
 * for a lock and a sync, so keep them off the frame loop. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#include "store/settings.h"

/* Slots run from 0 to this. */
#define CONFIG_LAST_SLOT 999

typedef struct SavedSpot {
    bool known;
    char screen[SETTING_TEXT_BYTES];
    double x; /* Shares of the screen's width and height, from 0 to 1. */
    double y;
} SavedSpot;

typedef struct SavedPlace {
    SavedSpot feet;
    bool faces_left;
    SavedSpot home;
    double fondness; /* Of the home: how many drops elsewhere it outlasts. */
} SavedPlace;

/* The caller frees these. */
char *config_folder(void);
char *config_path(SettingScope scope, int slot);

/* Loading always gives usable values. For each thing that was wrong it adds a one-line message to
 * `problems`, an array that frees with g_free(). `place` and `problems` may be NULL. */
void config_load_global(GlobalSettings *settings, GPtrArray *problems);
/* The same, but it never writes or waits for a lock. */
void config_peek_global(GlobalSettings *settings);
void config_load_pet(int slot, PetSettings *settings, SavedPlace *place, GPtrArray *problems);

/* These change only what they name, and refuse a file that is damaged or of a newer format. A
 * global setting ignores `slot`. */
bool config_save_place(int slot, const SavedPlace *place, GError **error);
bool config_set(const Setting *setting, int slot, const char *text, GError **error);
/* Stores these global keys, a list that ends with NULL, from `values` in one save. */
bool config_set_several(const char *const *keys, const GlobalSettings *values, GError **error);
bool config_reset(const Setting *setting, int slot, GError **error);

/* Puts every setting in one file back to its default. The place and unknown keys stay. */
bool config_reset_all(SettingScope scope, int slot, GError **error);
