/* The user's own yearly dates, in festivals.json beside the settings. All but the parser touch the
 * disk. */
#pragma once

#include <glib.h>

#include "modules/festival/calendar.h"

#define OWN_DATES_MAX 100
#define OWN_NAME_CHARACTERS 60

typedef struct OwnDate {
    char name[4 * OWN_NAME_CHARACTERS + 4];
    Rule rule;
} OwnDate;

/* `date` is such as "03-14". */
bool own_date_parse(OwnDate *own, const char *name, const char *date, bool is_lunar,
                    GError **error);
/* Returns `text`. */
const char *own_date_format(const OwnDate *own, char text[DAY_TEXT_BYTES]);

/* Of OwnDate. `problems` gets a line for each that is left out. */
GArray *own_dates_load(GPtrArray *problems);
bool own_dates_add(const OwnDate *own, GError **error);
/* By its name alone. */
bool own_dates_remove(const OwnDate *own, GError **error);
