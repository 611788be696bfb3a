/* Putting a pet on a screen, and keeping it there as the desk changes. The rest is in pet.h. */
#pragma once

#include "core/pet.h"

bool screens_is_on(const Pet *pet, const Screen *screen);
/* Builds its terrain there, and leaves its feet where they are. */
void screens_move_to(Pet *pet, const Screen *screen, const Senses *senses);
/* The same, but it appears near the top and falls. */
void screens_enter(Pet *pet, const Screen *screen, const Senses *senses);
