#include "core/role.h"

#include <string.h>

#include "core/geometry.h"

static const char *const NAMES[ROLE_COUNT] = {
    [ROLE_WORK] = "work",     [ROLE_NEEDS_YOU] = "needs_you",
    [ROLE_DONE] = "done",     [ROLE_FAILED] = "failed",
    [ROLE_CLICK] = "click",   [ROLE_FIDGET] = "fidget",
    [ROLE_DANGLE] = "dangle", [ROLE_LOOK] = "look",
    [ROLE_WALK] = "walk",     [ROLE_RUN] = "run",
    [ROLE_FLY] = "fly",       [ROLE_HOP] = "hop",
    [ROLE_FALL] = "fall",     [ROLE_LAND] = "land",
    [ROLE_DRAG] = "drag",     [ROLE_SWING] = "swing",
    [ROLE_CLIMB] = "climb",   [ROLE_CEILING] = "ceiling",
};

typedef struct Fallback {
    int first;
    int last;
    int stand_in;
} Fallback;

/* The rest fall back to idle. No mood borrows a clip that would tell another story of the agent. */
static const Fallback FALLBACKS[] = {
    {ROLE_IDLE, ROLE_IDLE, ROLE_NONE},
    {MOOD_THINKING, MOOD_DETERMINED, ROLE_WORK},
    {MOOD_ASKING, MOOD_PRESENTING, ROLE_NEEDS_YOU},
    {MOOD_PROUD, MOOD_CONTENT, ROLE_DONE},
    {MOOD_SAD, MOOD_CONFUSED, ROLE_FAILED},
    {MOOD_LOVE, MOOD_GIGGLE, ROLE_CLICK},
    {MOOD_DANCING, MOOD_SINGING, ROLE_FIDGET},
    {MOOD_ASLEEP, MOOD_ASLEEP, MOOD_SLEEPY},
    {ROLE_NEEDS_YOU, ROLE_NEEDS_YOU, MOOD_GREETING},
    {ROLE_DONE, ROLE_DONE, ROLE_CLICK},
    {ROLE_CLICK, ROLE_CLICK, MOOD_GREETING},
    {ROLE_RUN, ROLE_RUN, ROLE_WALK},
    {ROLE_FLY, ROLE_FLY, ROLE_HOP},
    {ROLE_HOP, ROLE_HOP, ROLE_FALL},
    {ROLE_FALL, ROLE_FALL, ROLE_DRAG},
    {ROLE_SWING, ROLE_SWING, ROLE_DRAG},
    {ROLE_CLIMB, ROLE_CEILING, ROLE_NONE},
};

const char *role_name(Role role) {
    return role < ROLE_WORK ? mood_name((Mood)role) : NAMES[role];
}

Role role_from_name(const char *name) {
    for (Role role = ROLE_IDLE; role < ROLE_COUNT; role++) {
        if (strcmp(role_name(role), name) == 0) {
            return role;
        }
    }
    return ROLE_NONE;
}

Role role_fallback(Role role) {
    for (int i = 0; i < LENGTH_OF(FALLBACKS); i++) {
        if (role >= FALLBACKS[i].first && role <= FALLBACKS[i].last) {
            return (Role)FALLBACKS[i].stand_in;
        }
    }
    return ROLE_IDLE;
}
