/* Finding a place that no other pet has, or is on its way to. */
#pragma once

#include "core/pet.h"

typedef struct RoomWish {
    Spot spot;
    bool may_climb;     /* Onto the others, if the ledge is full. */
    bool minds_manners; /* It takes only places that manners_allow(). */
    bool must_move;     /* Where it stands will not do. */
} RoomWish;

/* The free place nearest to the spot on its ledge, or in a low hollow of the heap on that ledge. */
Spot room_find(const Pet *pet, const Senses *senses, RoomWish wish);
/* The same for any place at all: on the ledge below it, on the floor, or afloat. */
Spot room_nearby(const Pet *pet, const Senses *senses);
/* Where an errand that is meant for `spot` should lead. It is nowhere if the pet is as near as it
 * will get, or the perch is full; then that perch is not searched again for a while. */
Spot room_for_errand(Pet *pet, const Senses *senses, Spot spot);
/* For a journey that must be made: `spot` itself if there is no room near it. */
Spot room_or(const Pet *pet, const Senses *senses, Spot spot);
/* A walk toward `spot` if there is room to begin it. On a heap, a hop to another hollow. */
Spot room_for_stroll(Pet *pet, const Senses *senses, Spot spot);
bool room_is_free(const Pet *pet, const Senses *senses, Spot spot);

/* Where it stands, or will when its walk, hop or flight is over. */
Point room_claimed_by(const Pet *pet);
/* Whether another stands on it. */
bool room_is_burdened(const Pet *pet, const Senses *senses);
