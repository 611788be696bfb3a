/* The pet's physics. Distances and speeds are for DEFAULT_SIZE and scale with the pet. */
#pragma once

#include "core/random.h"
#include "core/terrain.h"

#define BODY_GRAVITY 1400.0F
#define BODY_WALK_SPEED 70.0F
#define BODY_TOP_SPEED 3600.0F
#define BODY_TOP_BOUNCY_SPEED 4800.0F
/* A window that moves this far between two reports has jumped, and carries nobody. */
#define BODY_RIDE_LIMIT 300.0F
#define BODY_SNAP_DISTANCE 48.0F
#define BODY_HARD_LANDING 650.0F

typedef enum Motion {
    MOTION_RESTING,
    MOTION_WALKING,
    MOTION_SKIDDING,
    MOTION_HOPPING,
    MOTION_FLYING,
    MOTION_CLIMBING,
    MOTION_FALLING,
    MOTION_DRAGGED,
} Motion;

typedef enum Physics {
    PHYSICS_FLUTTER,
    PHYSICS_BOUNCY,
    PHYSICS_FLOAT,
    PHYSICS_COUNT,
} Physics;

extern const char *const PHYSICS_NAMES[PHYSICS_COUNT];

typedef struct Body {
    Physics physics;
    float extra_speed; /* As in PetTraits. */

    Point feet;
    Point velocity;
    Motion motion;
    Perch perch;  /* What it is on, or is hopping or flying to. */
    float facing; /* -1 or 1. */

    Point goal;
    Point start;    /* Of a hop or a flight. */
    float elapsed;  /* Seconds in this motion; below 0 it is still crouching. */
    float duration; /* Of a hop. */
    float arc;
    float pace;   /* Of a walk or a flight: 1 is its usual speed. */
    float stride; /* Gait cycles walked. */
    bool has_own_gait;
    float gait_step; /* With that: how far a clip takes the next step, in pixels. */

    float since_beat;
    float until_beat;
    bool is_panicking;
    bool has_bounced;
    bool is_aimed; /* This fall has been foreseen, and so leaves nothing to chance. */
} Body;

/* What happened in one step. Speeds are for DEFAULT_SIZE. */
typedef struct Impacts {
    float landing;
    float wall;
} Impacts;

Impacts body_step(Body *body, const Terrain *terrain, Random *random);

const char *motion_name(Motion motion);
bool body_is_grounded(const Body *body);

/* Orders for a body on the ground. */
void body_walk(Body *body, float x, float pace);
void body_hop(Body *body, const Terrain *terrain, Spot to);
void body_fly(Body *body, Spot to);
/* Walks, hops or flies, whichever suits the way. */
void body_travel(Body *body, const Terrain *terrain, Spot to, float pace);

void body_fall(Body *body, Point velocity);
/* Puts it there at once, at rest. */
void body_hover(Body *body, Spot spot);
/* A fall, no faster than its physics allows. */
void body_throw(Body *body, const Terrain *terrain, Point velocity);
/* Lets go of it: gently near a perch it hops on, and otherwise it falls. One that floats stays. */
void body_release(Body *body, const Terrain *terrain, Point velocity);

/* Carries the body along if its perch moved between the two desks. Returns how far. */
Point body_ride(Body *body, const Terrain *terrain, const Desk *before, const Desk *after);
/* Meets a changed terrain. Returns whether it lost its footing. */
bool body_find_footing(Body *body, const Terrain *terrain);
