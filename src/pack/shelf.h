/* Where packs are installed. The caller frees what these return. */
#pragma once

#include "pack/pack.h"

#define SHELF_MAX_ID_CHARACTERS 64

/* $XDG_DATA_HOME/perch/characters */
char *shelf_folder(void);
/* Whether a pack could have it: one visible file name, and not the bird's. */
bool shelf_is_id(const char *id);
/* The folder of an installed pack. The error names the way out. */
char *shelf_find(const char *id, GError **error);
Pack *shelf_load(const char *id, GError **error);
/* The ids of the folders there, sound or not, in order. */
GStrv shelf_list(void);
