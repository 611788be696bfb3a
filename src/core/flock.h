/* What the world's own files share about its list of pets. The rest is in world.h. */
#pragma once

#include "core/world.h"

void flock_choose_lead(World *world);
/* Tells each borrowed bird how its session stands. */
void flock_read_sessions(World *world);
/* Removes the borrowed birds that have flown off. */
void flock_see_off(World *world);
