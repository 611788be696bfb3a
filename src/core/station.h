/* A pet that keeps to one place: because it floats, peeks in from a side, or is locked. */
#pragma once

#include "core/senses.h"
#include "core/terrain.h"

typedef struct Pet Pet;

typedef enum PeekSide {
    PEEK_LEFT = -1,
    PEEK_NONE,
    PEEK_RIGHT,
} PeekSide;

typedef struct Station {
    Point at; /* From the screen's corner. It counts only while the pet peeks or is away. */
    PeekSide side;
    bool is_away; /* In the island's seat, or on its way there or back. */
    /* These two run to their goals in a moment. */
    float hidden; /* How far it has slid out of sight: -1 on the left to 1 on the right. */
    float cloud;  /* 0 to 1: the size of what it sits on in the air. */
    bool is_changing;
} Station;

/* NULL for none. */
const char *peek_side_name(PeekSide side);

bool station_holds(const Pet *pet);
/* Where it is, or will come back to. */
Point station_place(const Pet *pet);
/* The body stays within the screen, and a peeking pet is only shown beyond it. */
Point station_shown_feet(const Pet *pet);
/* The side at which it is meant to be half out of sight just now. */
PeekSide station_hiding_side(const Pet *pet, const Senses *senses);

/* Has it peek in from the nearer side, if that is allowed. Returns whether it does. */
bool station_peek(Pet *pet, const Senses *senses);
/* The same for a pet that has been let go, if the pointer is pushed against that side. */
bool station_peek_if_pushed(Pet *pet, const Senses *senses);
/* It is being moved elsewhere. */
void station_leave(Pet *pet);

/* Takes up a change of traits or of screens. */
void station_review(Pet *pet, const Senses *senses);
void station_step(Pet *pet, const Senses *senses);
/* Asks for steps if there is something to show. */
void station_notice(Pet *pet, const Senses *senses);
/* Returns whether it holds the pet, which then has no other errand. */
bool station_errand(Pet *pet, const Senses *senses);
