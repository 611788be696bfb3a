#include "core/fall.h"

#include "core/time.h"

/* Drag sets in above this speed. With the beats, the mean comes out at about the same. */
#define GLIDE_SPEED 320.0F
#define DRAG_PER_SECOND 25.0F
/* Wings brake only so hard, so a throw downward still ends in a hard landing. */
#define MOST_BRAKING 2600.0F
#define SIDE_DRAG_PER_SECOND 1.1F

#define BEAT_SECONDS 0.55F
#define PANIC_BEAT_SECONDS 0.33F
#define FIRST_BEAT_SECONDS 0.3F
#define BEAT_LIFT 240.0F
#define PANIC_BEAT_LIFT 170.0F
#define BEAT_DRIFT 17.0F
#define PANIC_SPEED 700.0F

#define STEER_REACH 90.0F
#define STEER_THRUST 220.0F
#define WALL_BOUNCE 0.62F
#define GROUND_BOUNCE 0.3F
#define HIGHEST_BOUNCE 400.0F
#define SLOWEST_SKID 60.0F

#define BOUNCY_RESTITUTION 0.78F
/* A landing that is slower than this is the last. */
#define SLOWEST_BOUNCE 170.0F
#define FLOAT_DRAG_PER_SECOND 2.8F
#define SLOWEST_DRIFT 25.0F

void fall_begin(Body *body) {
    body->since_beat = 1;
    body->until_beat = FIRST_BEAT_SECONDS;
    body->is_panicking = false;
    body->has_bounced = false;
    body->is_aimed = false;
}

void fall_tumble(Body *body, const Terrain *terrain) {
    float speed = point_length(body->velocity) / terrain->scale;
    body->is_panicking = speed > PANIC_SPEED;
    body->until_beat += body->is_panicking ? speed / BODY_TOP_SPEED * 0.5F : 0;
}

static float vary(const Body *body, Random *random, float low, float high) {
    return body->is_aimed ? (low + high) / 2 : random_between(random, low, high);
}

static void beat_wings(Body *body, float scale, Random *random) {
    body->since_beat += STEP_SECONDS;
    body->until_beat -= STEP_SECONDS;
    if (body->until_beat > 0 || body->velocity.y < GLIDE_SPEED * 0.6F * scale ||
        body->has_bounced) {
        return;
    }
    bool panics = body->is_panicking;
    body->since_beat = 0;
    body->until_beat = panics ? PANIC_BEAT_SECONDS * vary(body, random, 0.7F, 1.3F)
                              : BEAT_SECONDS * vary(body, random, 0.94F, 1.06F);
    body->velocity.y -= (panics ? PANIC_BEAT_LIFT : BEAT_LIFT) * scale;
    body->velocity.x += body->facing * BEAT_DRIFT * scale * vary(body, random, 0.2F, 1.4F);
}

/* Leans toward the highest perch below that it would otherwise just miss. */
static void steer(Body *body, const Terrain *terrain) {
    float reach = STEER_REACH * terrain->scale;
    Spot best = terrain_spot_on(terrain, terrain->ledges, body->feet.x);
    for (int i = 1; i < terrain->ledge_count; i++) {
        Spot spot = terrain_spot_on(terrain, &terrain->ledges[i], body->feet.x);
        float gap = fabsf(spot.point.x - body->feet.x);
        if (gap <= reach && spot.point.y - body->feet.y >= gap && spot.point.y < best.point.y) {
            best = spot;
        }
    }
    float gap = best.point.x - body->feet.x;
    if (gap != 0) {
        float wanted = sign_of(gap) * fminf(fabsf(gap) * 3 + 15 * terrain->scale, reach);
        body->velocity.x =
            approach(body->velocity.x, wanted, STEER_THRUST * terrain->scale * STEP_SECONDS);
    }
}

void fall_meet_walls(Body *body, const Terrain *terrain, Impacts *impacts) {
    Box arena = terrain->arena;
    bool is_bouncy = body->physics == PHYSICS_BOUNCY;
    if (body->feet.x < arena.left || body->feet.x > arena.right) {
        impacts->wall = fabsf(body->velocity.x) / terrain->scale;
        body->feet.x = clamp(body->feet.x, arena.left, arena.right);
        body->velocity.x *= is_bouncy ? -BOUNCY_RESTITUTION : -WALL_BOUNCE;
        body->facing = body->feet.x == arena.left ? 1 : -1;
    }
    if (body->feet.y < arena.top) {
        impacts->wall = fabsf(body->velocity.y) / terrain->scale;
        body->feet.y = arena.top;
        body->velocity.y =
            fabsf(body->velocity.y) * (is_bouncy ? BOUNCY_RESTITUTION : WALL_BOUNCE / 2);
    }
}

static void land(Body *body, const Terrain *terrain, const Ledge *ground, Impacts *impacts) {
    float scale = terrain->scale;
    impacts->landing = fmaxf(body->velocity.y / scale, 1);
    body->feet.y = ground->y;
    if (impacts->landing >= BODY_HARD_LANDING && !body->has_bounced) {
        body->has_bounced = true;
        body->velocity.y = -fminf(impacts->landing * GROUND_BOUNCE, HIGHEST_BOUNCE) * scale;
        body->velocity.x = body->velocity.x * 0.7F + body->facing * SLOWEST_SKID * 2 * scale;
        return;
    }
    bool skids = body->has_bounced || fabsf(body->velocity.x) > SLOWEST_SKID * 2 * scale;
    body->motion = skids ? MOTION_SKIDDING : MOTION_RESTING;
    body->velocity = (Point){skids ? body->velocity.x : 0, 0};
    body->perch = ground->perch;
}

static void bounce(Body *body, const Terrain *terrain, const Ledge *ground, Impacts *impacts) {
    impacts->landing = fmaxf(body->velocity.y / terrain->scale, 1);
    body->feet.y = ground->y;
    body->velocity.y *= -BOUNCY_RESTITUTION;
    if (impacts->landing < SLOWEST_BOUNCE) {
        body->motion = MOTION_SKIDDING;
        body->velocity.y = 0;
        body->perch = ground->perch;
    }
}

static void flutter(Body *body, const Terrain *terrain, Random *random) {
    float scale = terrain->scale;
    Point *velocity = &body->velocity;
    float excess = fmaxf(velocity->y - GLIDE_SPEED * scale, 0);
    float braking = fminf(excess * DRAG_PER_SECOND, MOST_BRAKING * scale);
    velocity->y += (BODY_GRAVITY * scale - braking) * STEP_SECONDS;
    velocity->x -= velocity->x * SIDE_DRAG_PER_SECOND * STEP_SECONDS;
    beat_wings(body, scale, random);
    steer(body, terrain);
    *velocity = point_limit(*velocity, BODY_TOP_SPEED * scale);
}

static void drop(Body *body, const Terrain *terrain) {
    body->since_beat = 1;
    body->velocity.y += BODY_GRAVITY * terrain->scale * STEP_SECONDS;
    body->velocity = point_limit(body->velocity, BODY_TOP_BOUNCY_SPEED * terrain->scale);
}

/* It passes in front of windows, and only the screen's edges turn it. */
static void drift(Body *body, const Terrain *terrain, Impacts *impacts) {
    body->since_beat = 1;
    body->velocity = point_scale(body->velocity, 1 - FLOAT_DRAG_PER_SECOND * STEP_SECONDS);
    if (body->feet.y > terrain->arena.bottom) {
        impacts->landing = body->velocity.y / terrain->scale;
        body->feet.y = terrain->arena.bottom;
        body->velocity.y *= -WALL_BOUNCE / 2;
    }
    if (point_length(body->velocity) < SLOWEST_DRIFT * terrain->scale) {
        body_hover(body, terrain_spot_at(terrain, body->feet));
    }
}

void fall_step(Body *body, const Terrain *terrain, Random *random, Impacts *impacts) {
    Point *velocity = &body->velocity;
    if (body->physics == PHYSICS_FLUTTER) {
        flutter(body, terrain, random);
    } else if (body->physics == PHYSICS_BOUNCY) {
        drop(body, terrain);
    }
    if (fabsf(velocity->x) > 40 * terrain->scale) {
        body->facing = sign_of(velocity->x);
    }

    float from_y = body->feet.y;
    body->feet = point_add(body->feet, point_scale(*velocity, STEP_SECONDS));
    fall_meet_walls(body, terrain, impacts);
    const Ledge *ground = terrain_ground(terrain, (Point){body->feet.x, from_y});
    if (body->physics == PHYSICS_FLOAT) {
        drift(body, terrain, impacts);
    } else if (velocity->y >= 0 && body->feet.y >= ground->y) {
        (body->physics == PHYSICS_BOUNCY ? bounce : land)(body, terrain, ground, impacts);
    }
}
