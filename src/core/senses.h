/* What every pet knows of the world. */
#pragma once

#include "core/act.h"
#include "core/desk.h"
#include "core/presence.h"
#include "core/sessions.h"

/* A user who does nothing for this long has been away. */
#define SENSES_AWAY_AFTER SECONDS(5 * 60)

/* What the most urgent busy session is at. */
typedef struct Duty {
    Doing doing;
    Time turn_began;
    Time waits_since;
    bool has_helpers;
    bool is_retrying;
    bool is_presenting;
} Duty;

typedef struct Crowd Crowd;

typedef struct Senses {
    Time now;
    const Desk *desk;
    const char *only_screen; /* The name of the one that all keep to. NULL if they may cross. */
    bool agent_needs_you;
    bool agent_works;
    uint32_t agent_window; /* The terminal of the most urgent session, or 0. */
    Duty duty;
    Tone tone;
    int level; /* As far as it has been celebrated. 0 in the egg. */
    Time verified_at;
    Time speech_ends;
    Point pointer;
    Time pointer_moved_at;
    Time typed_at;  /* That a key was pressed, never which. */
    Time active_at; /* The user, or an agent. */
    Time returned_at;
    Presence presence;
    Act act;
    const Crowd *crowd;
} Senses;

void senses_init(Senses *senses, const Desk *desk, Time now);
/* Takes the terminal and the duty from one session, which may be NULL. */
void senses_read_session(Senses *senses, const Session *session);
void senses_read_sessions(Senses *senses, const Sessions *sessions);
void senses_note_user(Senses *senses);
