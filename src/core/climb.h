/* Up the side of the screen and along its top, for a character that has the clips. */
#pragma once

#include "core/body.h"
#include "core/senses.h"

typedef struct Pet Pet;

/* Sets out for the nearer side, if it can climb and would be in nobody's way. */
bool climb_set_out(Pet *pet, const Senses *senses);
/* For a pet at rest: starts up the wall that it had set out for, if it has got there. */
bool climb_begin_if_there(Pet *pet);
/* For one that has been thrown against a side. */
void climb_catch_wall(Pet *pet);
/* Lets go when it has anything better to do. */
void climb_review(Pet *pet);

void climb_step(Body *body, const Terrain *terrain);
bool climb_is_overhead(const Body *body, const Terrain *terrain);
