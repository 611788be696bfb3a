#include "core/body.h"

#include <stddef.h>

#include "core/climb.h"
#include "core/cycles.h"
#include "core/fall.h"
#include "core/time.h"

#define STRIDE (BODY_WALK_SPEED * GAIT_FRAMES / 60)
#define LONGEST_WALK 420.0F
#define SKID_FRICTION 1500.0F
#define BOUNCY_FRICTION_PER_SECOND 2.5F
#define SLOWEST_SLIDE 12.0F
#define CROUCH_SECONDS 0.14F
#define HOP_HEIGHT 24.0F
#define HOP_REACH 120.0F
#define FLIGHT_SPEED 430.0F
#define FLIGHT_THRUST 1500.0F
#define GENTLE_SPEED 170.0F

const char *const PHYSICS_NAMES[PHYSICS_COUNT] = {"flutter", "bouncy", "float"};

const char *motion_name(Motion motion) {
    static const char *const NAMES[] = {"resting", "walking",  "skidding", "hopping",
                                        "flying",  "climbing", "falling",  "dragged"};
    return NAMES[motion];
}

bool body_is_grounded(const Body *body) {
    return body->motion <= MOTION_SKIDDING || (body->motion <= MOTION_FLYING && body->elapsed < 0);
}

static void begin(Body *body, Motion motion) {
    body->motion = motion;
    body->start = body->feet;
    body->elapsed = 0;
}

static void rest(Body *body) {
    begin(body, MOTION_RESTING);
    body->velocity = (Point){0, 0};
}

static void aim(Body *body, Point goal) {
    body->goal = goal;
    if (fabsf(goal.x - body->feet.x) > 2) {
        body->facing = sign_of(goal.x - body->feet.x);
    }
}

void body_walk(Body *body, float x, float pace) {
    body->stride = body->motion == MOTION_WALKING ? body->stride : 0;
    begin(body, MOTION_WALKING);
    aim(body, (Point){x, body->feet.y});
    body->pace = pace;
}

static void leap(Body *body, const Terrain *terrain, Spot to) {
    begin(body, MOTION_HOPPING);
    aim(body, to.point);
    body->perch = to.perch;
    body->velocity = (Point){0, 0};
    Point way = point_subtract(to.point, body->feet);
    body->arc = HOP_HEIGHT * terrain->scale + fabsf(way.y) * 0.3F + fabsf(way.x) * 0.08F;
    body->duration = sqrtf(8 * body->arc / (BODY_GRAVITY * terrain->scale));
}

void body_hop(Body *body, const Terrain *terrain, Spot to) {
    leap(body, terrain, to);
    body->elapsed = -CROUCH_SECONDS;
}

void body_fly(Body *body, Spot to) {
    bool is_grounded = body_is_grounded(body);
    begin(body, MOTION_FLYING);
    aim(body, to.point);
    body->perch = to.perch;
    body->pace = 1;
    if (is_grounded) {
        body->velocity = (Point){0, 0};
        body->elapsed = -CROUCH_SECONDS;
    }
}

void body_travel(Body *body, const Terrain *terrain, Spot to, float pace) {
    Point way = point_scale(point_subtract(to.point, body->feet), 1 / terrain->scale);
    const Ledge *here = terrain_ledge(terrain, body->perch, body->feet.x);
    bool is_grounded = body->motion <= MOTION_SKIDDING;
    bool is_same_ledge = here && here == terrain_ledge(terrain, to.perch, to.point.x);
    if (is_grounded && is_same_ledge && fabsf(way.x) <= LONGEST_WALK) {
        body_walk(body, to.point.x, pace);
    } else if (is_grounded && point_length(way) <= HOP_REACH) {
        body_hop(body, terrain, to);
    } else {
        body_fly(body, to);
        body->pace = pace;
    }
}

void body_fall(Body *body, Point velocity) {
    begin(body, MOTION_FALLING);
    body->perch = (Perch){PERCH_NONE};
    body->velocity = velocity;
    fall_begin(body);
}

void body_hover(Body *body, Spot spot) {
    body->feet = spot.point;
    body->perch = spot.perch;
    rest(body);
}

/* Up to half of `cap` a speed is as it was, and beyond that it only nears the cap. */
static Point limit_softly(Point velocity, float cap) {
    float knee = cap / 2;
    float excess = point_length(velocity) / knee - 1;
    return excess > 0 ? point_limit(velocity, knee + knee * excess / sqrtf(1 + excess * excess))
                      : velocity;
}

void body_throw(Body *body, const Terrain *terrain, Point velocity) {
    body_fall(body, body->physics == PHYSICS_BOUNCY
                        ? limit_softly(velocity, BODY_TOP_BOUNCY_SPEED * terrain->scale)
                        : point_limit(velocity, BODY_TOP_SPEED * terrain->scale));
    fall_tumble(body, terrain);
}

void body_release(Body *body, const Terrain *terrain, Point velocity) {
    if (body->physics == PHYSICS_FLOAT) {
        body_hover(body, terrain_spot_at(terrain, body->feet));
        return;
    }
    Spot nearest = terrain_nearest(terrain, body->feet, -INFINITY);
    const Ledge *ledge = terrain_ledge(terrain, nearest.perch, nearest.point.x);
    Point edge = {clamp(body->feet.x, ledge->left, ledge->right), ledge->y};
    float distance = point_distance(edge, body->feet);
    bool is_gentle = point_length(velocity) < GENTLE_SPEED * terrain->scale;
    if (is_gentle && distance < 0.5F) {
        body->feet = edge;
        body->perch = nearest.perch;
        rest(body);
    } else if (is_gentle && distance <= BODY_SNAP_DISTANCE * terrain->scale) {
        leap(body, terrain, nearest);
    } else {
        body_throw(body, terrain, velocity);
    }
}

/* A floor that has risen past the feet is hopped onto, and never pushes them. */
static Box room_for(const Body *body, const Terrain *terrain) {
    Box room = terrain->arena;
    room.bottom = fmaxf(room.bottom, body->feet.y);
    return room;
}

static bool find_frame(const Desk *desk, Perch perch, Box *frame) {
    const DeskWindow *window = desk_window(desk, perch.id);
    if (window && (perch.kind == PERCH_WINDOW || perch.kind == PERCH_PANEL)) {
        *frame = window->frame;
        return true;
    }
    const DeskSlot *slot = perch.kind == PERCH_SLOT ? desk_slot(desk, perch.id) : NULL;
    if (slot) {
        *frame = (Box){slot->seat.x, slot->seat.y, slot->seat.x + slot->length, slot->seat.y};
    }
    return slot != NULL;
}

Point body_ride(Body *body, const Terrain *terrain, const Desk *before, const Desk *after) {
    Box from;
    Box to;
    if (!find_frame(before, body->perch, &from) || !find_frame(after, body->perch, &to)) {
        return (Point){0, 0};
    }
    /* An edge that moves because the window is resized carries nothing. */
    Point shift = {box_width(from) == box_width(to) ? to.left - from.left : 0,
                   box_height(from) == box_height(to) ? to.top - from.top : 0};
    /* But an offered edge that shrinks sweeps it along, as it is meant to be stood on. */
    if (body->perch.kind == PERCH_SLOT && box_width(from) != box_width(to)) {
        float x = body->motion >= MOTION_HOPPING ? body->goal.x : body->feet.x;
        shift.x = clamp(x, to.left, to.right) - x;
    }
    if (point_length((Point){shift.x, to.top - from.top}) >= BODY_RIDE_LIMIT * terrain->scale) {
        body->perch = (Perch){PERCH_NONE};
        return (Point){0, 0};
    }
    body->goal = box_clamp(terrain->arena, point_add(body->goal, shift));
    if (body->motion == MOTION_FLYING) {
        return (Point){0, 0};
    }
    body->start = box_clamp(room_for(body, terrain), point_add(body->start, shift));
    body->feet = box_clamp(room_for(body, terrain), point_add(body->feet, shift));
    return shift;
}

static bool find_goal(Body *body, const Terrain *terrain) {
    const Ledge *ledge = terrain_ledge(terrain, body->perch, body->goal.x);
    if (ledge && body->motion == MOTION_FLYING) {
        body->goal.y = ledge->y;
    }
    return ledge != NULL;
}

bool body_find_footing(Body *body, const Terrain *terrain) {
    if (body->motion >= MOTION_CLIMBING || perch_is_solid(body->perch)) {
        return false;
    }
    if (body->perch.kind == PERCH_AIR) {
        body->goal.y = fminf(body->goal.y, terrain->arena.bottom);
        if (body->motion == MOTION_RESTING && body->feet.y > terrain->arena.bottom) {
            leap(body, terrain, (Spot){body->perch, {body->feet.x, terrain->arena.bottom}});
        }
        return false;
    }
    const Ledge *ground = terrain_ground(terrain, body->feet);
    bool is_standing = fabsf(ground->y - body->feet.y) < 0.5F;
    if (body->motion >= MOTION_HOPPING) {
        if (!find_goal(body, terrain)) {
            body_fall(body, body->velocity);
        } else if (!is_standing) {
            body->elapsed = fmaxf(body->elapsed, 0);
        }
        return false;
    }
    if (is_standing) {
        body->perch = ground->perch;
        body->feet.y = ground->y;
        return false;
    }
    const Ledge *own = terrain_ledge(terrain, body->perch, body->feet.x);
    if (own && own->y < body->feet.y) {
        leap(body, terrain, (Spot){own->perch, {body->feet.x, own->y}});
        return false;
    }
    body_fall(body, (Point){body->velocity.x, 0});
    return true;
}

static void step_walk(Body *body, const Terrain *terrain) {
    const Ledge *ledge = terrain_ledge(terrain, body->perch, body->feet.x);
    float goal = ledge ? terrain_spot_on(terrain, ledge, body->goal.x).point.x : body->feet.x;
    float speed = body->has_own_gait ? body->gait_step / terrain->scale / STEP_SECONDS
                                     : BODY_WALK_SPEED * body->pace * (1 + body->extra_speed);
    body->feet.x = approach(body->feet.x, goal, speed * terrain->scale * STEP_SECONDS);
    body->velocity = (Point){body->facing * speed * terrain->scale, 0};
    body->stride += speed * STEP_SECONDS / STRIDE;
    if (body->feet.x == goal) {
        rest(body);
    }
}

static void step_skid(Body *body, const Terrain *terrain, Impacts *impacts) {
    float speed = fabsf(body->velocity.x);
    bool slides = body->physics == PHYSICS_BOUNCY && speed > SLOWEST_SLIDE * terrain->scale;
    float friction =
        (slides ? speed * BOUNCY_FRICTION_PER_SECOND : SKID_FRICTION * terrain->scale) *
        STEP_SECONDS;
    body->velocity = (Point){approach(body->velocity.x, 0, friction), 0};
    body->feet.x += body->velocity.x * STEP_SECONDS;
    fall_meet_walls(body, terrain, impacts);
    if (body->velocity.x == 0) {
        rest(body);
    }
    body_find_footing(body, terrain);
}

static void arrive(Body *body, const Terrain *terrain, Impacts *impacts) {
    impacts->landing = clamp(body->velocity.y / terrain->scale, 120, BODY_HARD_LANDING / 2);
    body->feet = body->goal;
    rest(body);
    body_find_footing(body, terrain);
}

static void step_hop(Body *body, const Terrain *terrain, Impacts *impacts) {
    float share = body->elapsed / body->duration;
    if (share >= 1) {
        arrive(body, terrain, impacts);
        return;
    }
    Point next = {mix(body->start.x, body->goal.x, share),
                  mix(body->start.y, body->goal.y, share) - body->arc * 4 * share * (1 - share)};
    next.y = fmaxf(next.y, terrain->arena.top);
    Point move = point_limit(point_subtract(next, body->feet),
                             BODY_TOP_SPEED * terrain->scale * STEP_SECONDS);
    body->velocity = point_scale(move, 1 / STEP_SECONDS);
    body->feet = point_add(body->feet, move);
}

/* Aims above the goal and lets that point sink as it nears, so that it comes down onto the perch.
 */
static void step_flight(Body *body, const Terrain *terrain, Impacts *impacts) {
    float scale = terrain->scale;
    Point way = point_subtract(body->goal, body->feet);
    float haste = 1 + body->extra_speed;
    /* A slow pet still turns as sharply, or a throw would carry it off for long. */
    float agility = body->pace * fmaxf(haste, 1);
    if (point_length(way) < 2 * scale * agility) {
        arrive(body, terrain, impacts);
        return;
    }
    way.y -= fminf(fabsf(way.x) * 0.55F + fmaxf(-way.y, 0) * 0.5F, 110 * scale);
    way.y = fmaxf(way.y, terrain->arena.top - body->feet.y);
    float distance = fmaxf(point_length(way), 0.01F);
    float speed = fminf(FLIGHT_SPEED * scale, 60 * scale + distance * 3 / sqrtf(body->pace)) *
                  body->pace * haste;
    Point change = point_subtract(point_scale(way, speed / distance), body->velocity);
    body->velocity = point_add(body->velocity, point_limit(change, FLIGHT_THRUST * scale * agility *
                                                                       agility * STEP_SECONDS));
    Point next = point_add(body->feet, point_scale(body->velocity, STEP_SECONDS));
    body->feet = box_clamp(room_for(body, terrain), next);
}

Impacts body_step(Body *body, const Terrain *terrain, Random *random) {
    Impacts impacts = {0};
    body->elapsed += body->motion == MOTION_RESTING ? 0 : STEP_SECONDS;
    if (body->elapsed < 0) {
        return impacts;
    }
    if (body->motion == MOTION_WALKING) {
        step_walk(body, terrain);
    } else if (body->motion == MOTION_SKIDDING) {
        step_skid(body, terrain, &impacts);
    } else if (body->motion == MOTION_HOPPING) {
        step_hop(body, terrain, &impacts);
    } else if (body->motion == MOTION_FLYING) {
        step_flight(body, terrain, &impacts);
    } else if (body->motion == MOTION_CLIMBING) {
        climb_step(body, terrain);
    } else if (body->motion == MOTION_FALLING && body->feet.y > terrain->arena.bottom) {
        leap(body, terrain, terrain_spot_on(terrain, terrain->ledges, body->feet.x));
    } else if (body->motion == MOTION_FALLING) {
        fall_step(body, terrain, random, &impacts);
    }
    return impacts;
}
