/* $XDG_DATA_HOME/perch/pet.json. Like the settings, it is read and written off the frame loop. */
#pragma once

#include <glib.h>
#include <time.h>

#include "core/growth.h"

#define GROWTH_FILE_MAX_BYTES ((size_t)64 * 1024)

/* The local day, as Growth counts them. */
int growth_day_of(time_t time);
void growth_file_load(Growth *growth, GPtrArray *problems);
/* Never lowers a count that the file holds. */
bool growth_file_save(const Growth *growth, GError **error);
