/* A pack as the core sees it: timing, travel and roles, and no pixels. Lengths are the canvas's. */
#pragma once

#include "core/geometry.h"
#include "core/role.h"
#include "core/time.h"

typedef struct Clip {
    int frame_count;
    const Time *ends;       /* Of each frame, from the clip's start. */
    const float *travelled; /* By the end of each frame. NULL if it does not say. */
    bool is_uneven;         /* Its speed varies. */
    int facing;             /* -1 or 1 as drawn, or 0 for neither way. */
    bool mirrors;
    bool loops;
    bool turns; /* It ends facing the other way. */
} Clip;

typedef struct Choice {
    int clip;
    float weight;
} Choice;

typedef struct Casting {
    const Choice *choices;
    int count;
} Casting;

typedef struct Character {
    int serial; /* No two that one program has loaded share it. From 1. */
    const Clip *clips;
    int clip_count;
    Casting roles[ROLE_COUNT]; /* ROLE_IDLE is never empty. */
    float half_width;          /* Of the body, from the anchor. */
    float height;
    int dot; /* The side of one dot of pixel art, or 0 if it is none. */
} Character;

static inline Time clip_lasts(const Clip *clip) {
    return clip->ends[clip->frame_count - 1];
}

/* How far one play of it goes. */
static inline float clip_stride(const Clip *clip) {
    return clip->travelled ? clip->travelled[clip->frame_count - 1] : 0;
}

/* The first of the role's chain that has a clip, or ROLE_NONE. */
Role character_resolve(const Character *character, Role role);
/* The body's height nearest to `wanted` at which pixel art has whole dots. */
float character_fit(const Character *character, float wanted);

/* Past the end, the last. */
int clip_frame_at(const Clip *clip, Time elapsed);
