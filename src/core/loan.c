#include "core/loan.h"

#include <stddef.h>

#include "core/errands.h"

#define CLIMB 620.0F
#define DRIFT 380.0F
#define THRUST 1100.0F

void loan_read_session(Loan *loan, const Session *session, Time now) {
    loan->is_over = !session;
    loan->told.now = now;
    senses_read_session(&loan->told, session);
    loan->told.agent_works = session && session->state == SESSION_WORKING;
    loan->told.agent_needs_you = session && session->state == SESSION_NEEDS_YOU;
    loan->told.tone = session ? session_status(session, now).tone : TONE_QUIET;
}

const Senses *loan_senses(const Loan *loan, const Senses *shared, Senses *room) {
    if (!loan->session) {
        return shared;
    }
    *room = *shared;
    room->agent_needs_you = loan->told.agent_needs_you;
    room->agent_works = loan->told.agent_works;
    room->agent_window = loan->told.agent_window;
    room->duty = loan->told.duty;
    room->tone = loan->told.tone;
    room->verified_at = loan->told.verified_at;
    return room;
}

static void take_off(Pet *pet) {
    Body *body = &pet->body;
    body->facing = sign_of(body->feet.x - box_centre(pet->terrain.screen.bounds).x);
    body_fly(body, (Spot){.point = body->feet});
    pet->loan.is_leaving = true;
}

/* A tiled or maximised terminal has no top to stand on, so the bird waits as near as it may. */
static void seek_terminal(Pet *pet, const Senses *senses, const DeskWindow *window) {
    const Screen *screen = residence_screen_at(senses, box_centre(window->frame));
    bool is_new = window->id != pet->loan.sought_window;
    if (!box_equals(screen->bounds, pet->terrain.screen.bounds)) {
        pet_place(pet, (Point){box_centre(window->frame).x, screen->bounds.top + 2}, senses);
    } else if (!errand_go_onto(pet, senses, window) && is_new) {
        errand_go_near(pet, senses, (Point){window->frame.right, window->frame.bottom});
    }
    pet->loan.sought_window = window->id;
}

bool loan_errand(Pet *pet, const Senses *senses) {
    const DeskWindow *window = desk_window(senses->desk, senses->agent_window);
    /* Its last result has its moment first. */
    if (pet->loan.is_over && senses->now >= pet->mind.reaction_ends) {
        take_off(pet);
    } else if (pet->loan.session && window && errand_may_leave(&pet->mind, senses->now)) {
        seek_terminal(pet, senses, window);
    }
    return pet->body.motion != MOTION_RESTING;
}

void loan_step_away(Pet *pet) {
    Body *body = &pet->body;
    float scale = pet->terrain.scale;
    body->elapsed += STEP_SECONDS;
    if (body->elapsed >= 0) {
        Point wanted = point_scale((Point){body->facing * DRIFT, -CLIMB}, scale);
        Point push =
            point_limit(point_subtract(wanted, body->velocity), THRUST * scale * STEP_SECONDS);
        body->velocity = point_add(body->velocity, push);
        body->feet = point_add(body->feet, point_scale(body->velocity, STEP_SECONDS));
    }
}

bool loan_has_left(const Pet *pet) {
    Box body = box_grow(terrain_body_box(&pet->terrain, pet->body.feet), pet->terrain.size / 2);
    bool is_away = !pet_is_visible(pet) || !box_overlaps(body, pet->terrain.screen.bounds);
    return (pet->loan.is_over && is_away) || (pet->loan.is_leaving && pet->traits.reduces_motion);
}
