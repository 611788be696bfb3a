#include "core/company.h"

#include "core/errands.h"
#include "core/manners.h"
#include "core/room.h"
#include "core/solids.h"

#define BETWEEN_GREETINGS SECONDS(3 * 60)
/* In pet sizes. */
#define GREETING_GAP 0.6F
#define LONGEST_STEP_ASIDE 2.0F
#define ELBOW_ROOM 0.1F
#define BRISK 1.6F
#define DROWSY 0.8F

static bool is_at_leisure(const Pet *pet, const Senses *senses) {
    const Mind *mind = &pet->mind;
    return pet_is_solid(pet) && !pet->grip.is_held && !pet->is_waiting && senses->level > 0 &&
           pet->traits.liveliness == LIVELINESS_LIVELY && !pet->traits.reduces_motion &&
           mind->activity == ACTIVITY_RESTING && mind->gesture == GESTURE_NONE &&
           mind->mood < MOOD_YAWNING && senses->now >= mind->reaction_ends;
}

static bool are_neighbours(const Pet *pet, const Pet *other) {
    return other != pet && pet_is_solid(other) &&
           box_equals(pet->terrain.screen.bounds, other->terrain.screen.bounds) &&
           fabsf(pet->body.feet.y - room_claimed_by(other).y) < pet->terrain.size / 4;
}

/* How far apart their feet are when they stand wing to wing. */
static float reach_of(const Pet *pet, const Pet *other) {
    return shape_box(pet_shape(pet, (Point){0, 0})).right +
           shape_box(pet_shape(other, (Point){0, 0})).right;
}

static bool may_greet(const Pet *pet, const Senses *senses) {
    return senses->now >= pet->company.greets_from && is_at_leisure(pet, senses);
}

static void greet(Pet *pet, const Pet *other, const Senses *senses) {
    pet->company.greets_from = senses->now + BETWEEN_GREETINGS;
    pet->body.facing = sign_of(other->body.feet.x - pet->body.feet.x);
    mind_react(pet, REACTION_MET, senses->now);
    pet_notice(pet, senses);
}

void company_arrive(Pet *pet, const Senses *senses) {
    const Crowd *crowd = senses->crowd;
    for (int i = 0; i < *crowd->pet_count && may_greet(pet, senses); i++) {
        Pet *other = &crowd->pets[i];
        float gap = fabsf(other->body.feet.x - pet->body.feet.x) - reach_of(pet, other);
        if (gap < GREETING_GAP * pet->terrain.size && other->body.motion == MOTION_RESTING &&
            are_neighbours(pet, other) && may_greet(other, senses) &&
            !room_is_burdened(other, senses)) {
            greet(pet, other, senses);
            greet(other, pet, senses);
        }
    }
}

static bool step_aside(Pet *pet, const Pet *walker, const Senses *senses) {
    const Terrain *terrain = &pet->terrain;
    const Ledge *ledge = terrain_ledge(terrain, pet->body.perch, pet->body.feet.x);
    float x = walker->body.goal.x +
              walker->body.facing * (reach_of(pet, walker) + ELBOW_ROOM * terrain->size);
    if (!ledge || pet->body.motion != MOTION_RESTING || !pet->traits.wanders ||
        station_holds(pet) || !is_at_leisure(pet, senses) ||
        !errand_may_leave(&pet->mind, senses->now) ||
        fabsf(x - pet->body.feet.x) > LONGEST_STEP_ASIDE * terrain->size) {
        return false;
    }
    Spot spot = terrain_spot_on(terrain, ledge, x);
    if (spot.point.x != x || !manners_allow(terrain, senses->desk, spot) ||
        !room_is_free(pet, senses, spot) || room_is_burdened(pet, senses)) {
        return false;
    }
    body_walk(&pet->body, x, walker->body.pace * BRISK);
    pet_notice(pet, senses);
    return true;
}

static void stop(Body *body) {
    body_hover(body, (Spot){body->perch, body->feet});
}

void company_meet(Pet *walker, Pet *other, const Senses *senses) {
    Body *body = &walker->body;
    Spot goal = {body->perch, body->goal};
    bool is_glad = other && other->body.motion <= MOTION_WALKING && are_neighbours(walker, other) &&
                   may_greet(walker, senses) && may_greet(other, senses) && body->pace <= 1;
    if (is_glad) {
        stop(body);
        stop(&other->body);
        greet(walker, other, senses);
        greet(other, walker, senses);
    } else if (other && step_aside(other, walker, senses)) {
        return;
    } else if (room_is_free(walker, senses, goal)) {
        float pace = body->pace;
        body_fly(body, goal);
        body->pace = fmaxf(pace, 1);
    } else {
        stop(body);
        /* Its food comes to it, or it would try again at once. */
        walker->meal.at.x = body->feet.x + body->facing * walker->terrain.size / 3;
    }
}

void company_snuggle(Pet *pet, const Senses *senses) {
    const Crowd *crowd = senses->crowd;
    const Terrain *terrain = &pet->terrain;
    if (pet->company.snuggled_for == pet->mind.activity_since) {
        return;
    }
    pet->company.snuggled_for = pet->mind.activity_since;
    const Ledge *ledge = terrain_ledge(terrain, pet->body.perch, pet->body.feet.x);
    if (!ledge || crowd->is_off || !pet->traits.wanders || pet->traits.reduces_motion ||
        station_holds(pet) || senses->level == 0 || room_is_burdened(pet, senses)) {
        return;
    }
    float least = INFINITY;
    float beside = 0;
    for (const Pet *other = crowd->pets; other < crowd->pets + *crowd->pet_count; other++) {
        float x = room_claimed_by(other).x;
        float gap = fabsf(x - pet->body.feet.x) - reach_of(pet, other);
        if (gap < least && are_neighbours(pet, other) &&
            terrain_ledge(terrain, other->body.perch, x) == ledge) {
            least = gap;
            beside = x + sign_of(pet->body.feet.x - x) * reach_of(pet, other);
        }
    }
    Spot spot = terrain_spot_on(terrain, ledge, beside);
    if (least > 1 && least < INFINITY && manners_allow(terrain, senses->desk, spot)) {
        body_travel(&pet->body, terrain, spot, DROWSY);
    }
}
