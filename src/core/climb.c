#include "core/climb.h"

#include "core/manners.h"
#include "core/pet.h"
#include "core/room.h"

/* For DEFAULT_SIZE, where the clip has no stride. */
#define CLIMB_SPEED 45.0F
/* In pet sizes, along the top. */
#define SHORTEST_CRAWL 1.5F
#define LONGEST_CRAWL 5.0F

static bool has_clip(const Pet *pet, Role role) {
    return pet->traits.character && pet->traits.character->roles[role].count > 0;
}

static bool may_climb(const Pet *pet) {
    Activity activity = pet->mind.activity;
    return has_clip(pet, ROLE_CLIMB) && pet->traits.roams && !pet->traits.reduces_motion &&
           !station_holds(pet) && !pet->is_waiting &&
           (activity == ACTIVITY_RESTING || activity == ACTIVITY_WATCHING);
}

static float wall_side(const Terrain *terrain, Point feet) {
    return sign_of(feet.x - box_centre(terrain->arena).x);
}

static float wall_x(const Terrain *terrain, Point feet) {
    return wall_side(terrain, feet) < 0 ? terrain->arena.left : terrain->arena.right;
}

static void begin(Pet *pet) {
    Body *body = &pet->body;
    const Terrain *terrain = &pet->terrain;
    float crawl = has_clip(pet, ROLE_CEILING)
                      ? random_between(&pet->random, SHORTEST_CRAWL, LONGEST_CRAWL) * terrain->size
                      : 0;
    body_fall(body, (Point){0, 0});
    body->motion = MOTION_CLIMBING;
    body->facing = wall_side(terrain, body->feet);
    body->feet.x = wall_x(terrain, body->feet);
    body->goal =
        box_clamp(terrain->arena, (Point){body->feet.x - body->facing * crawl, terrain->arena.top});
}

bool climb_set_out(Pet *pet, const Senses *senses) {
    const Terrain *terrain = &pet->terrain;
    Spot foot = {{PERCH_FLOOR}, {wall_x(terrain, pet->body.feet), terrain->arena.bottom}};
    pet->mind.is_wall_bound = may_climb(pet) && !terrain->is_crowded &&
                              manners_allow(terrain, senses->desk, foot) &&
                              room_is_free(pet, senses, foot);
    if (pet->mind.is_wall_bound) {
        body_travel(&pet->body, terrain, foot, 2);
    }
    return pet->mind.is_wall_bound;
}

bool climb_begin_if_there(Pet *pet) {
    bool begins = pet->mind.is_wall_bound && may_climb(pet) &&
                  fabsf(pet->body.feet.x - wall_x(&pet->terrain, pet->body.feet)) < 1;
    pet->mind.is_wall_bound = false;
    if (begins) {
        begin(pet);
    }
    return begins;
}

void climb_catch_wall(Pet *pet) {
    const Body *body = &pet->body;
    if (may_climb(pet) && body->motion == MOTION_FALLING && !body->is_aimed &&
        fabsf(body->feet.x - wall_x(&pet->terrain, body->feet)) < 1) {
        begin(pet);
    }
}

void climb_review(Pet *pet) {
    if (pet->body.motion == MOTION_CLIMBING && !may_climb(pet)) {
        body_fall(&pet->body, (Point){0, 0});
    }
}

bool climb_is_overhead(const Body *body, const Terrain *terrain) {
    return body->motion == MOTION_CLIMBING && body->feet.y <= terrain->arena.top;
}

void climb_step(Body *body, const Terrain *terrain) {
    float step = body->has_own_gait ? body->gait_step : CLIMB_SPEED * terrain->scale * STEP_SECONDS;
    if (climb_is_overhead(body, terrain)) {
        body->feet.x = approach(body->feet.x, body->goal.x, step);
    } else {
        body->feet =
            (Point){wall_x(terrain, body->feet), fmaxf(body->feet.y - step, terrain->arena.top)};
    }
    if (climb_is_overhead(body, terrain) && body->feet.x == body->goal.x) {
        body_fall(body, (Point){0, 0});
    } else if (climb_is_overhead(body, terrain)) {
        body->facing = sign_of(body->goal.x - body->feet.x);
    }
}
