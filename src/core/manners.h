/* Where the pet may stand without being in the way. */
#pragma once

#include "core/terrain.h"

/* Clear of menus; and among maximised or tiled windows, in a corner or on a panel and off the
 * lower left of the focused window, where prompts are. */
bool manners_allow(const Terrain *terrain, const Desk *desk, Spot spot);

typedef struct Wish {
    Point near;
    Perch only_on; /* PERCH_NONE for any. */
    Perch not_on;
    Point away_from;
    float clearance; /* From `away_from` to the body's centre. */
} Wish;

/* The allowed spot that best meets the wish, if there is one. */
Spot manners_find(const Terrain *terrain, const Desk *desk, Wish wish);
