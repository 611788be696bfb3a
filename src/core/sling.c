#include "core/sling.h"

/* For DEFAULT_SIZE, from the body's centre. */
#define SLACK 56.0F
#define LONGEST_PULL 400.0F
#define DOT_GAP 36.0F
/* The speed for each pixel of pull beyond the slack. */
#define SPEED_PER_PULL 10.0F
#define FORESEEN_STEPS 600

void sling_begin(Pet *pet) {
    if (pet->grip.is_held && pet->body.motion == MOTION_DRAGGED) {
        pet->grip.is_aiming = true;
        pet->grip.anchor = pet->body.feet;
        pet->is_swinging = true;
    }
}

void sling_cancel(Pet *pet, const Senses *senses) {
    if (sling_is_aimed(pet)) {
        pet->grip.samples[0].point = grip_centre(&pet->terrain, pet->body.feet);
        pet_let_go(pet, senses->now, senses);
    }
}

static Point pull_of(const Pet *pet) {
    Point centre = grip_centre(&pet->terrain, pet->body.feet);
    return point_limit(point_subtract(pet->grip.samples[0].point, centre),
                       LONGEST_PULL * pet->terrain.scale);
}

static Point velocity_of(const Pet *pet) {
    Point pull = pull_of(pet);
    Point slack = point_limit(pull, SLACK * pet->terrain.scale);
    return point_scale(point_subtract(slack, pull), SPEED_PER_PULL);
}

void sling_fire(const Pet *pet, Body *body) {
    Point velocity = velocity_of(pet);
    if (point_length(velocity) > 0) {
        body_throw(body, &pet->terrain, velocity);
        body->is_aimed = true;
    } else {
        body_release(body, &pet->terrain, velocity);
    }
}

Aim sling_aim(const Pet *pet) {
    const Terrain *terrain = &pet->terrain;
    Aim aim = {grip_centre(terrain, pet->body.feet)};
    aim.pouch = point_add(aim.centre, pull_of(pet));
    Body body = pet->body;
    Random unused = {0};
    sling_fire(pet, &body);
    float gap = DOT_GAP * terrain->scale;
    float until_dot = 2 * gap; /* The first is clear of the body. */
    for (int i = 0; i < FORESEEN_STEPS && body.is_aimed && body.motion == MOTION_FALLING; i++) {
        Point from = body.feet;
        body_step(&body, terrain, &unused);
        Point move = point_subtract(body.feet, from);
        until_dot -= point_length(move);
        while (until_dot < 0) {
            Point feet = point_add(body.feet, point_scale(move, until_dot / point_length(move)));
            aim.dots[aim.dot_count++] = grip_centre(terrain, feet);
            if (aim.dot_count == SLING_MAX_DOTS) {
                return aim;
            }
            until_dot += gap;
        }
    }
    return aim;
}
