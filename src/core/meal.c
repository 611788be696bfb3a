#include "core/meal.h"

const char *const FOOD_NAMES[FOOD_COUNT] = {"seed", "berry", "worm"};
