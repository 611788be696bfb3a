#include "core/station.h"

#include "core/errands.h"
#include "core/seat.h"

/* In points: a pointer this near to a side is pushed against it. */
#define PUSH_MARGIN 3.0F
/* In half widths. With its lean, this leaves both eyes in view. */
#define PEEK_DEPTH 0.76F
#define CHANGE_PER_SECOND 4.0F

const char *peek_side_name(PeekSide side) {
    return side == PEEK_NONE ? NULL : side == PEEK_LEFT ? "left" : "right";
}

static bool floats(const Pet *pet) {
    return pet->traits.physics == PHYSICS_FLOAT;
}

static Point corner_of(const Pet *pet) {
    return (Point){pet->terrain.screen.bounds.left, pet->terrain.screen.bounds.top};
}

static float edge_of(const Pet *pet, PeekSide side) {
    Box bounds = pet->terrain.screen.bounds;
    return side == PEEK_LEFT ? bounds.left : bounds.right;
}

bool station_holds(const Pet *pet) {
    return pet->traits.is_locked || floats(pet) || pet->station.side != PEEK_NONE;
}

Point station_place(const Pet *pet) {
    const Station *station = &pet->station;
    if (!station->is_away && station->side == PEEK_NONE) {
        return pet->body.feet;
    }
    Point at = point_add(station->at, corner_of(pet));
    at.x = station->side == PEEK_NONE ? at.x : edge_of(pet, station->side);
    return box_clamp(pet->terrain.arena, at);
}

Point station_shown_feet(const Pet *pet) {
    float share = fabsf(pet->station.hidden);
    float eased = pet->station.hidden * share * (3 - 2 * share);
    return (Point){pet->body.feet.x + eased * PEEK_DEPTH * pet->terrain.size * pet->terrain.girth,
                   pet->body.feet.y};
}

/* Not where the half that is out of sight would lie on another screen. */
static bool may_peek(const Pet *pet, const Desk *desk, PeekSide side, float y) {
    float size = pet->terrain.size;
    float edge = edge_of(pet, side);
    Box beyond = {fminf(edge, edge + (float)side * size), y - size,
                  fmaxf(edge, edge + (float)side * size), y};
    for (int i = 0; i < desk->screen_count; i++) {
        if (box_overlaps(desk->screens[i].bounds, beyond)) {
            return false;
        }
    }
    return pet->traits.peeks;
}

static PeekSide nearer_side(const Pet *pet) {
    return pet->body.feet.x < box_centre(pet->terrain.screen.bounds).x ? PEEK_LEFT : PEEK_RIGHT;
}

static PeekSide pushed_side(const Pet *pet, const Senses *senses) {
    PeekSide side = nearer_side(pet);
    float gap = (edge_of(pet, side) - pet->grip.samples[0].point.x) * (float)side;
    bool is_pushed = fabsf(gap) <= PUSH_MARGIN * pet->terrain.screen.scale && !pet->grip.is_aiming;
    return is_pushed && may_peek(pet, senses->desk, side, pet->body.feet.y) ? side : PEEK_NONE;
}

static bool is_in_place(const Pet *pet) {
    return pet->body.motion == MOTION_RESTING &&
           point_distance(pet->body.feet, station_place(pet)) < 1;
}

PeekSide station_hiding_side(const Pet *pet, const Senses *senses) {
    /* In the hand it shows what letting go would do. */
    if (pet->body.motion == MOTION_DRAGGED) {
        return pushed_side(pet, senses);
    }
    bool comes_out = pet->mind.activity == ACTIVITY_CALLING || pet->meal.course != COURSE_NONE ||
                     pet->mind.gesture != GESTURE_NONE;
    return is_in_place(pet) && !comes_out ? pet->station.side : PEEK_NONE;
}

bool station_peek(Pet *pet, const Senses *senses) {
    PeekSide side = nearer_side(pet);
    if (!may_peek(pet, senses->desk, side, pet->body.feet.y)) {
        return false;
    }
    pet->station.side = side;
    pet->station.at = point_subtract(pet->body.feet, corner_of(pet));
    body_hover(&pet->body, (Spot){{PERCH_AIR}, station_place(pet)});
    return true;
}

bool station_peek_if_pushed(Pet *pet, const Senses *senses) {
    return pushed_side(pet, senses) != PEEK_NONE && station_peek(pet, senses);
}

void station_leave(Pet *pet) {
    pet->station.side = PEEK_NONE;
    pet->station.is_away = false;
}

void station_review(Pet *pet, const Senses *senses) {
    Station *station = &pet->station;
    Body *body = &pet->body;
    body->physics = pet->traits.physics;
    body->extra_speed = pet->traits.extra_speed;
    if (station->side != PEEK_NONE &&
        !may_peek(pet, senses->desk, station->side, station_place(pet).y)) {
        station_leave(pet);
    }
    if (station->side == PEEK_NONE && !floats(pet)) {
        station->is_away = false;
        if (body->perch.kind == PERCH_AIR) {
            body_fall(body, body->velocity);
        }
    }
    if (station_holds(pet) && body->motion == MOTION_WALKING) {
        body_hover(body, (Spot){body->perch, body->feet});
    }
}

static float cloud_wanted(const Pet *pet, const Senses *senses) {
    const Body *body = &pet->body;
    return body->motion == MOTION_RESTING && body->feet.y < pet->terrain.arena.bottom &&
           body->perch.kind == PERCH_AIR && station_hiding_side(pet, senses) == PEEK_NONE;
}

void station_notice(Pet *pet, const Senses *senses) {
    Station *station = &pet->station;
    float hidden = (float)station_hiding_side(pet, senses);
    float cloud = cloud_wanted(pet, senses);
    if (pet->traits.reduces_motion) {
        station->hidden = hidden;
        station->cloud = cloud;
    }
    station->is_changing = station->hidden != hidden || station->cloud != cloud;
}

void station_step(Pet *pet, const Senses *senses) {
    Station *station = &pet->station;
    float step = CHANGE_PER_SECOND * STEP_SECONDS;
    station->hidden = approach(station->hidden, (float)station_hiding_side(pet, senses), step);
    station->cloud = approach(station->cloud, cloud_wanted(pet, senses), 2 * step);
    station_notice(pet, senses);
}

/* Returns whether it is in the island's seat, or bound for it. */
static bool visit_seat(Pet *pet, const Senses *senses) {
    Station *station = &pet->station;
    Point place = station_place(pet);
    bool was_seated = seat_holds(pet);
    bool may_go = !pet->traits.is_locked &&
                  (station->side == PEEK_NONE || pet->mind.activity == ACTIVITY_CALLING);
    pet->mind.is_seat_bound = false;
    if (was_seated || may_go) {
        seat_errand(pet, senses, errand_may_leave(&pet->mind, senses->now));
    }
    if (!was_seated && pet->mind.is_seat_bound) {
        station->at = point_subtract(place, corner_of(pet));
        station->is_away = true;
    }
    return pet->mind.is_seat_bound || seat_holds(pet);
}

bool station_errand(Pet *pet, const Senses *senses) {
    if (!station_holds(pet)) {
        return false;
    }
    Station *station = &pet->station;
    if (visit_seat(pet, senses)) {
        return true;
    }
    if (is_in_place(pet)) {
        station->is_away = false;
        if (station->side == PEEK_NONE && pet->mind.activity == ACTIVITY_RESTING) {
            errand_pass_time(pet, senses);
        }
    } else if (station->side != PEEK_NONE) {
        body_fly(&pet->body, (Spot){{PERCH_AIR}, station_place(pet)});
    } else if (station->is_away) {
        body_fly(&pet->body, terrain_spot_at(&pet->terrain, station_place(pet)));
    }
    return true;
}
