#include "core/senses.h"

void senses_init(Senses *senses, const Desk *desk, Time now) {
    *senses = (Senses){
        .now = now - now % TIME_STEP,
        .desk = desk,
        .level = 1,
        .verified_at = TIME_LONG_AGO,
        .pointer = box_centre(desk->screens[0].bounds),
        .pointer_moved_at = TIME_LONG_AGO,
        .typed_at = TIME_LONG_AGO,
        .active_at = now,
        .returned_at = TIME_LONG_AGO,
        .presence = {now, TIME_LONG_AGO},
        .act = {.ends = TIME_NEVER},
        .duty = {.turn_began = now, .waits_since = now},
    };
}

void senses_read_session(Senses *senses, const Session *session) {
    senses->agent_window = session ? session->window : 0;
    if (session && session_is_busy(session)) {
        senses->duty = (Duty){session->doing,       session->turn_began,  session->since,
                              session->helpers > 0, session->is_retrying, session->is_presenting};
    }
}

void senses_read_sessions(Senses *senses, const Sessions *sessions) {
    /* The nap's three minutes count from when the agents fall quiet. */
    if (senses->agent_needs_you || senses->agent_works) {
        senses->active_at = senses->now;
    }
    int others = 0;
    senses_read_session(senses, sessions_most_urgent(sessions, senses->now, &others));
    senses->agent_needs_you = senses->agent_works = false;
    for (int i = 0; i < sessions->count; i++) {
        senses->agent_needs_you |= sessions->list[i].state == SESSION_NEEDS_YOU;
        senses->agent_works |= sessions->list[i].state == SESSION_WORKING;
    }
}

void senses_note_user(Senses *senses) {
    if (senses->now - senses->presence.acted_at >= SENSES_AWAY_AFTER) {
        senses->returned_at = senses->now;
    }
    presence_note_input(&senses->presence, senses->now);
    senses->active_at = senses->now;
}
