#include "core/meal.h"

#include "core/gesture.h"

/* In pet sizes. */
#define BEAK_REACH 0.46F
#define RUN 1.7F
#define DROP_HEIGHT 1.8F
#define BOUNCE 0.35F
#define GOES_AFTER SECONDS(15)

const char *const FOOD_NAMES[FOOD_COUNT] = {"seed", "berry", "worm"};

void meal_serve(Meal *meal, Food food, const Body *body, const Terrain *terrain, bool is_far,
                Time now) {
    const Ledge *ledge = terrain_ledge(terrain, body->perch, body->feet.x);
    float x = body->feet.x;
    float side = x + body->facing * terrain->size > terrain->arena.right ||
                         x + body->facing * terrain->size < terrain->arena.left
                     ? -body->facing
                     : body->facing;
    float at = x + side * BEAK_REACH * terrain->size;
    for (int i = 0; is_far && ledge && i < 2; i++) {
        float way = (i == 0 ? side : -side) * RUN * terrain->size;
        float spot = terrain_spot_on(terrain, ledge, x + way).point.x;
        at = fabsf(spot - x) > fabsf(at - x) + 1 ? spot : at;
    }
    float top = fmaxf(body->feet.y - DROP_HEIGHT * terrain->size, terrain->screen.bounds.top);
    *meal = (Meal){COURSE_FALLING, food, {at, is_far ? top : body->feet.y}, 0, now, now};
}

void meal_step(Meal *meal, const Body *body, const Terrain *terrain, Time now) {
    bool is_kept_from = body->motion >= MOTION_FLYING || now >= meal->served_at + GOES_AFTER;
    if (meal->course != COURSE_NONE && is_kept_from) {
        meal->course = COURSE_NONE;
    }
    if (meal->course != COURSE_FALLING) {
        return;
    }
    meal->speed += BODY_GRAVITY * terrain->scale * STEP_SECONDS;
    meal->at.y += meal->speed * STEP_SECONDS;
    if (meal->at.y >= body->feet.y) {
        meal->at.y = body->feet.y;
        meal->course = meal->speed < 150 * terrain->scale ? COURSE_LYING : COURSE_FALLING;
        meal->speed *= -BOUNCE;
    }
}

float meal_table(const Meal *meal, const Body *body, const Terrain *terrain) {
    float way = meal->at.x - body->feet.x;
    return body->feet.x + sign_of(way) * fmaxf(fabsf(way) - BEAK_REACH * terrain->size, 0);
}

float meal_left(const Meal *meal, Time now) {
    float share = (float)(now - meal->course_began) / (float)gesture_lasts(GESTURE_PECK);
    return meal->course == COURSE_EATEN
               ? fmaxf(1 - floorf(share * GESTURE_PECKS + 0.5F) / GESTURE_PECKS, 0)
               : 1;
}
