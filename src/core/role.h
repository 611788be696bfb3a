/* What a character's clip may answer: a mood, a kind of mood, or a motion. */
#pragma once

#include "core/mood.h"

/* Each mood is also the role of its own name, and so MOOD_IDLE is ROLE_IDLE. */
typedef enum Role {
    ROLE_NONE = -1,
    ROLE_IDLE,
    ROLE_WORK = MOOD_COUNT,
    ROLE_NEEDS_YOU,
    ROLE_DONE,
    ROLE_FAILED,
    ROLE_CLICK,
    ROLE_FIDGET,
    ROLE_DANGLE,
    ROLE_LOOK, /* Its frames are directions, clockwise from up. */
    ROLE_WALK,
    ROLE_RUN,
    ROLE_FLY,
    ROLE_HOP,
    ROLE_FALL,
    ROLE_LAND,
    ROLE_DRAG,
    ROLE_SWING, /* Its frames run from feet far to the left of the hand to far to the right. */
    ROLE_CLIMB,
    ROLE_CEILING,
    ROLE_COUNT,
} Role;

const char *role_name(Role role);
/* ROLE_NONE if there is none. */
Role role_from_name(const char *name);
/* The role that stands in for one with no clip. Every chain ends in ROLE_IDLE, or else in ROLE_NONE
 * for what a character then does not do at all. */
Role role_fallback(Role role);
