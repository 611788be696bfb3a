/* The part of body.c that is at the mercy of its physics. To flutter is to attempt flight. */
#pragma once

#include "core/body.h"

void fall_begin(Body *body);
/* After a hard throw the wings take a moment to catch the air. */
void fall_tumble(Body *body, const Terrain *terrain);
void fall_step(Body *body, const Terrain *terrain, Random *random, Impacts *impacts);
void fall_meet_walls(Body *body, const Terrain *terrain, Impacts *impacts);
