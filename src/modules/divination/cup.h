/* Which fortunes have been drawn, in divination.json. Both functions touch the disk. */
#pragma once

#include <glib.h>

#include "modules/day_clock.h"

typedef struct Draw {
    char day[DAY_TEXT_BYTES];
    int number; /* From 1. 0 for none. */
} Draw;

Draw cup_last_draw(void);
/* Fills in the number for `draw->day`: the one that it has had, or one that is still in the cup. */
bool cup_draw(Draw *draw, GError **error);
