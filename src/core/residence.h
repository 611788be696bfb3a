/* Which screen a pet belongs to, and which it stays on meanwhile. */
#pragma once

#include "core/senses.h"

typedef struct Pet Pet;

/* Points are shares of the screen's width and height, so they outlast a change of resolution. */
typedef struct Place {
    char screen[SCREEN_NAME_BYTES]; /* Empty until it has been placed. */
    Point feet;
    bool faces_left;
    bool peeks; /* From the side that its feet are at. */
    bool has_home;
    Point home;
    float fondness; /* Of the home: how many drops elsewhere it outlasts. */
} Place;

bool places_equal(const Place *a, const Place *b);

/* Where it should be now: its own screen, or else a stand-in. NULL if there is no screen. */
const Screen *residence_screen(const Pet *pet, const Senses *senses);
/* The screen that a deliberate move to `point` ends on. NULL if there is none. */
const Screen *residence_screen_at(const Senses *senses, Point point);
/* On a stand-in screen, this is where it last was on its own. */
Place residence_place(const Pet *pet);
/* Makes the screen that it is on its own. */
void residence_stamp(Pet *pet);
/* Puts it at its place, or at the same shares of the stand-in that it is on. */
void residence_return(Pet *pet);
