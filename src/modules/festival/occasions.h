/* What is coming up: the user's own dates and the festivals that are switched on. */
#pragma once

#include "modules/festival/festivals.h"
#include "modules/festival/own_dates.h"
#include "store/settings.h"

typedef struct Occasion {
    Day day;
    const Festival *festival; /* One of these two is NULL. */
    const OwnDate *own;
} Occasion;

/* The next time of each, soonest first, and within a day in the order of greeting. They point into
 * `own_dates`. */
GArray *occasions_from(Day today, const FestivalSettings *settings, const GArray *own_dates);

const char *occasion_name(const Occasion *occasion);
Gear occasion_gear(const Occasion *occasion);
/* The caller frees it. */
char *occasion_greeting(const Occasion *occasion);
