/* Food that is dropped for the pet, which runs over and eats it. */
#pragma once

#include "core/terrain.h"
#include "core/time.h"

typedef enum Food {
    FOOD_SEED,
    FOOD_BERRY,
    FOOD_WORM,
    FOOD_COUNT,
    FOOD_FILE = FOOD_COUNT, /* On no menu. */
} Food;

extern const char *const FOOD_NAMES[FOOD_COUNT];
