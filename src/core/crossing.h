/* A drag at the border between two screens. */
#pragma once

#include "core/pet.h"

/* Where a dragged pet's feet are: on its screen, but for a side that it may cross. */
Point crossing_feet(const Pet *pet, const Senses *senses);
/* Whether it is being dragged toward another screen that it may not cross to. */
bool crossing_is_barred(const Pet *pet, const Senses *senses);
