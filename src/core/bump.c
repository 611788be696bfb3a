#include "core/bump.h"

#include "core/fall.h"
#include "core/room.h"

#define MOST_SLIDES 4
#define LONGEST_SHOVED_ROW 12
/* Speeds for DEFAULT_SIZE. A flutter that is no faster than this alights rather than bounces. */
#define ALIGHTING_SPEED 480.0F
#define ALIGHTING_DRIFT 150.0F
#define SLOWEST_KNOCK 12.0F
#define DODGING_SPEED 260.0F
/* Seconds of being hindered before it tries something else. */
#define FLIGHT_PATIENCE 2.5F
#define WALK_PATIENCE 0.4F
#define FALL_PATIENCE 0.25F
/* In pet sizes: a fall that has come this far is getting on. */
#define PROGRESS 0.08F

typedef struct Hit {
    int id; /* -1 for none. */
    Contact contact;
} Hit;

static Pet *pet_at(const Solids *solids, int id) {
    return id == SOLIDS_ISLAND ? NULL : &solids->crowd->pets[id];
}

static Box swept_box(Shape shape, Point way) {
    Box box = shape_box(shape);
    return (Box){box.left + fminf(way.x, 0), box.top + fminf(way.y, 0), box.right + fmaxf(way.x, 0),
                 box.bottom + fmaxf(way.y, 0)};
}

static Hit first_hit(const Solids *solids, int id, Point way) {
    Shape shape = solids->shapes[id];
    GridSet near = solids_near(solids, pet_at(solids, id), swept_box(shape, way));
    Hit first = {-1, {1}};
    for (int other; (other = grid_take(&near)) >= 0;) {
        Contact contact = shape_sweep(shape, way, solids->shapes[other]);
        if (contact.share < first.contact.share &&
            !shapes_are_tangled(shape, solids->shapes[other])) {
            first = (Hit){other, contact};
        }
    }
    return first;
}

static void shift(Solids *solids, int id, Point by) {
    Shape shape = solids->shapes[id];
    shape.feet = point_add(shape.feet, by);
    solids_put(solids, id, shape, false);
}

/* As much of `way` as the screen's edges and the ground leave. */
static Point within_room(const Pet *pet, Point feet, Point way) {
    Point to = point_add(feet, way);
    Box room = pet->terrain.arena;
    room.bottom = fmaxf(terrain_ground(&pet->terrain, (Point){to.x, feet.y})->y, feet.y);
    return point_subtract(box_clamp(room, to), feet);
}

static bool is_borne(const Pet *pet) {
    return body_is_grounded(&pet->body) && pet->body.perch.kind != PERCH_AIR;
}

/* `push` is the direction in which it is about to be pushed. The ground takes what is downward. */
static Mover mover_of(const Pet *pet, Point push, Time now) {
    if (pet && pet->body.motion == MOTION_DRAGGED) {
        Time moved_at = pet->grip.samples[0].time;
        return (Mover){grip_velocity(&pet->grip, moved_at > now ? moved_at : now)};
    }
    if (!pet || pet_is_immovable(pet) || pet->traits.reduces_motion) {
        return (Mover){0};
    }
    float give = 1 / shape_mass(pet_shape(pet, pet->body.feet));
    return (Mover){pet->body.velocity, {give, is_borne(pet) && push.y >= 0 ? 0 : give}};
}

static void feel(Pet *pet, float closing, const Senses *senses) {
    float speed = closing / pet->terrain.scale;
    if (speed >= ALIGHTING_DRIFT) {
        animator_kick(&pet->animator, POSE_SQUASH, -fminf(speed / 150, 8));
    }
    if (speed >= BODY_HARD_LANDING && senses->now >= pet->mind.reaction_ends) {
        mind_react(pet, REACTION_CRASHED, senses->now);
    }
}

/* Gives it the velocity that a blow has left it with. */
static void knock(Pet *pet, Point velocity) {
    Body *body = &pet->body;
    float slowest = SLOWEST_KNOCK * pet->terrain.scale;
    bool is_on_ledge = is_borne(pet) && terrain_ledge(&pet->terrain, body->perch, body->feet.x);
    if (body->motion == MOTION_FALLING) {
        body->velocity = velocity;
    } else if (body->motion != MOTION_SKIDDING &&
               point_distance(velocity, body->velocity) < slowest) {
        return;
    } else if (is_on_ledge && velocity.y > -slowest) {
        body->motion = MOTION_SKIDDING;
        body->elapsed = 0;
        body->velocity = (Point){velocity.x, 0};
    } else {
        body_fall(body, velocity);
        fall_tumble(body, &pet->terrain);
    }
}

static bool alights(const Pet *pet, const Pet *other) {
    Point velocity = point_scale(pet->body.velocity, 1 / pet->terrain.scale);
    return pet->traits.physics == PHYSICS_FLUTTER && pet->body.motion == MOTION_FALLING &&
           (!other || other->body.motion != MOTION_FALLING) && velocity.y >= 0 &&
           velocity.y < ALIGHTING_SPEED && fabsf(velocity.x) < ALIGHTING_DRIFT + velocity.y / 2;
}

/* For a pet that is falling or skidding. */
static void strike(Pet *pet, Pet *other, Point normal, const Senses *senses) {
    float give = 1 / shape_mass(pet_shape(pet, pet->body.feet));
    Mover own = {pet->body.velocity, {give, is_borne(pet) && normal.y >= 0 ? 0 : give}};
    bool is_gentle = alights(pet, other);
    /* Whoever is not already adrift stands firm against a nudge. */
    bool is_adrift =
        other && (other->body.motion == MOTION_FALLING || other->body.motion == MOTION_SKIDDING);
    bool is_nudge = -point_dot(own.velocity, normal) < COLLISION_SLOWEST_BOUNCE && !is_adrift;
    Mover struck =
        is_gentle || is_nudge ? (Mover){0} : mover_of(other, point_scale(normal, -1), senses->now);
    struck.velocity = struck.give.x > 0 ? struck.velocity : (Point){0, 0};
    float closing =
        collision_exchange(&own, &struck, normal, is_gentle ? 0 : COLLISION_RESTITUTION);
    if (closing == 0) {
        return;
    }
    knock(pet, own.velocity);
    if (!is_gentle) {
        feel(pet, closing, senses);
    }
    if (other && struck.give.x > 0) {
        knock(other, struck.velocity);
        feel(other, closing, senses);
        pet_notice(other, senses);
    }
}

/* A flight goes round: over what is in front of it, and onward along what is above or below. */
static void dodge(Pet *pet, Point normal) {
    Body *body = &pet->body;
    if (body->motion == MOTION_HOPPING) {
        body_fly(body, (Spot){body->perch, body->goal});
    }
    float inward = fminf(point_dot(body->velocity, normal), 0);
    body->velocity = point_subtract(body->velocity, point_scale(normal, inward));
    bool is_near = point_distance(body->feet, body->goal) < pet->terrain.size;
    if (!is_near) {
        Point along = {-normal.y, normal.x};
        Point wished = {body->facing, normal.y < 0.5F ? -2 : 0};
        along = point_scale(along, sign_of(point_dot(along, wished)));
        float lack = DODGING_SPEED * pet->terrain.scale - point_dot(body->velocity, along);
        body->velocity = point_add(body->velocity, point_scale(along, fmaxf(lack, 0)));
    }
    pet->berth.hindered += STEP_SECONDS * (is_near ? 8.0F : 1);
    pet->berth.slips_by = pet->berth.hindered >= FLIGHT_PATIENCE;
}

static void be_barred(Pet *pet, Pet *other, const Senses *senses) {
    bool is_passing = other && other->body.motion != MOTION_RESTING &&
                      other->body.velocity.x * pet->body.facing >= 0;
    pet->berth.hindered += STEP_SECONDS;
    if (!is_passing || pet->berth.hindered >= WALK_PATIENCE) {
        pet->berth.hindered = 0;
        company_meet(pet, other, senses);
    }
}

bool bump_slip_to(Pet *pet, Spot spot, const Senses *senses) {
    if (spot.perch.kind == PERCH_NONE) {
        return false;
    }
    if (point_distance(spot.point, pet->body.feet) <= pet->terrain.size * 1.3F) {
        bool is_grounded = body_is_grounded(&pet->body);
        body_hop(&pet->body, &pet->terrain, spot);
        pet->body.elapsed = is_grounded ? pet->body.elapsed : 0;
    } else {
        body_fly(&pet->body, spot);
    }
    pet->berth.slips_by = true;
    pet_notice(pet, senses);
    return true;
}

/* A fall ends where it cannot slide off. One that gets nowhere flaps to a better place. */
static void land(const Solids *solids, Pet *pet, float speed, const Senses *senses) {
    Body *body = &pet->body;
    Berth *berth = &pet->berth;
    if (point_distance(body->feet, berth->hindered_at) > PROGRESS * pet->terrain.size) {
        berth->hindered_at = body->feet;
        berth->hindered = 0;
    }
    berth->hindered += STEP_SECONDS;
    const Ledge *ground = terrain_ground(&pet->terrain, body->feet);
    Spot below = {ground->perch, {body->feet.x, ground->y}};
    Footing footing = solids_footing(solids, pet, body->feet);
    bool is_on_another = footing.perch.kind != PERCH_NONE;
    bool is_slow = point_length(body->velocity) < ALIGHTING_DRIFT * pet->terrain.scale &&
                   body->velocity.y > -COLLISION_SLOWEST_BOUNCE * COLLISION_RESTITUTION;
    bool is_stuck = berth->hindered >= (is_on_another ? FALL_PATIENCE : 3 * FALL_PATIENCE);
    if (!(footing.is_safe && is_slow) && !is_stuck) {
        return;
    }
    if (!footing.is_safe && bump_slip_to(pet, room_nearby(pet, senses), senses)) {
        return;
    }
    if (is_on_another) {
        body_hover(body, (Spot){footing.perch, body->feet});
        berth->is_wedged = !footing.is_safe;
        animator_kick(&pet->animator, POSE_SQUASH,
                      fminf(1.5F + speed / pet->terrain.scale / 90, 6));
    } else {
        bump_slip_to(pet, below, senses);
    }
}

void bump_along(Solids *solids, int id, const Senses *senses) {
    Pet *pet = pet_at(solids, id);
    Body *body = &pet->body;
    Point way = point_subtract(body->feet, solids->shapes[id].feet);
    Hit hit = first_hit(solids, id, way);
    if (hit.id < 0) {
        solids_put(solids, id, pet_shape(pet, body->feet), body->motion == MOTION_RESTING);
        return;
    }
    /* It has landed or arrived, but someone was in between. */
    if (body->motion <= MOTION_SKIDDING && way.y != 0 && body->perch.kind != PERCH_AIR) {
        body_fall(body, pet->berth.motion == MOTION_FALLING ? pet->berth.velocity : (Point){0, 0});
    }
    float speed = point_length(body->velocity);
    for (int i = 1; hit.id >= 0; i++) {
        Point normal = hit.contact.normal;
        shift(solids, id, point_scale(way, hit.contact.share));
        body->feet = solids->shapes[id].feet;
        if (body->motion == MOTION_WALKING) {
            be_barred(pet, pet_at(solids, hit.id), senses);
        } else if (body->motion == MOTION_HOPPING || body->motion == MOTION_FLYING) {
            dodge(pet, normal);
        } else if (body->motion == MOTION_CLIMBING) {
            body_fall(body, (Point){0, 0});
        } else if (body->motion != MOTION_RESTING) {
            strike(pet, pet_at(solids, hit.id), normal, senses);
        }
        way = point_scale(way, body_is_grounded(body) ? 0 : 1 - hit.contact.share);
        way = point_subtract(way, point_scale(normal, point_dot(way, normal)));
        way = i < MOST_SLIDES ? within_room(pet, body->feet, way) : (Point){0, 0};
        hit = first_hit(solids, id, way);
    }
    shift(solids, id, way);
    body->feet = solids->shapes[id].feet;
    if (body->motion == MOTION_FALLING && pet->traits.physics != PHYSICS_FLOAT) {
        land(solids, pet, speed, senses);
    } else if (body->motion <= MOTION_SKIDDING) {
        body_find_footing(body, &pet->terrain);
    }
    pet_notice(pet, senses);
}

/* Pushes a row along from its far end, so that each has been made room for. */
static void shove(Solids *solids, int id, Point way, int row_left, const Senses *senses) {
    Pet *pet = pet_at(solids, id);
    if (!pet || pet_is_immovable(pet) || row_left == 0) {
        return;
    }
    way = within_room(pet, solids->shapes[id].feet, way);
    Hit hit = first_hit(solids, id, way);
    if (hit.id >= 0) {
        shove(solids, hit.id, point_scale(way, 1 - hit.contact.share), row_left - 1, senses);
        hit = first_hit(solids, id, way);
    }
    shift(solids, id, point_scale(way, hit.contact.share));
    pet->body.feet = solids->shapes[id].feet;
    if (pet->body.motion <= MOTION_SKIDDING) {
        body_find_footing(&pet->body, &pet->terrain);
    }
    pet_notice(pet, senses);
}

void bump_through(Solids *solids, int id, const Senses *senses) {
    Pet *pet = pet_at(solids, id);
    Shape from = solids->shapes[id];
    Point way = point_subtract(pet->body.feet, from.feet);
    GridSet near = solids_near(solids, pet, swept_box(from, way));
    /* Out of the way while the others are pushed. */
    solids_put(solids, id, pet_shape(pet, pet->body.feet), true);
    for (int next; (next = grid_take(&near)) >= 0;) {
        Pet *other = pet_at(solids, next);
        Contact contact = shape_sweep(from, way, solids->shapes[next]);
        if (!other || contact.share == 1 || shapes_are_tangled(from, solids->shapes[next])) {
            continue;
        }
        Point push = point_scale(contact.normal, -1);
        Mover hand = mover_of(pet, contact.normal, senses->now);
        Mover struck = mover_of(other, push, senses->now);
        /* What is pressed into the ground squirts out sideways, but only so fast. */
        float fastest = point_length(hand.velocity) * (1 + COLLISION_RESTITUTION);
        float closing = collision_exchange(&hand, &struck, contact.normal, COLLISION_RESTITUTION);
        if (closing >= COLLISION_SLOWEST_BOUNCE) {
            knock(other, point_limit(struck.velocity,
                                     fminf(fastest, BODY_TOP_SPEED * other->terrain.scale)));
            feel(other, closing, senses);
        }
        float depth = point_dot(way, push) * (1 - contact.share);
        bool is_pinned = is_borne(other) && push.y >= 0;
        Point out = is_pinned ? (Point){sign_of(push.x) / fmaxf(fabsf(push.x), 0.25F), 0} : push;
        shove(solids, next, point_scale(out, depth), LONGEST_SHOVED_ROW, senses);
    }
}
