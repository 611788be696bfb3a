/* Food that is dropped for the pet, which runs over and eats it. */
#pragma once

#include "core/body.h"
#include "core/time.h"

typedef enum Food {
    FOOD_SEED,
    FOOD_BERRY,
    FOOD_WORM,
    FOOD_COUNT,
    FOOD_FILE = FOOD_COUNT, /* On no menu. */
} Food;

extern const char *const FOOD_NAMES[FOOD_COUNT];

typedef enum Course {
    COURSE_NONE,
    COURSE_FALLING,
    COURSE_LYING,
    COURSE_EATEN, /* Bite by bite. */
} Course;

typedef struct Meal {
    Course course;
    Food food;
    Point at;
    float speed;
    Time served_at;
    Time course_began;
} Meal;

/* Drops it on the pet's own ledge, a short run away if `is_far` and there is room. */
void meal_serve(Meal *meal, Food food, const Body *body, const Terrain *terrain, bool is_far,
                Time now);
/* Food that the pet is kept from goes after a while. */
void meal_step(Meal *meal, const Body *body, const Terrain *terrain, Time now);
/* Where the pet stands to eat it. */
float meal_table(const Meal *meal, const Body *body, const Terrain *terrain);
/* From 1 to 0, in bites. */
float meal_left(const Meal *meal, Time now);
