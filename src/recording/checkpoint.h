/* The world's state as a few hashes, of nothing that masking changes. */
#pragma once

#include "core/world.h"

typedef enum Aspect {
    ASPECT_CHANCE,
    ASPECT_BODIES,
    ASPECT_MINDS,
    ASPECT_POSES,
    ASPECT_SESSIONS,
    ASPECT_SPEECH,
    ASPECT_GROWTH,
    ASPECT_COUNT,
} Aspect;

extern const char *const ASPECT_NAMES[ASPECT_COUNT];

typedef struct Checkpoint {
    uint32_t of[ASPECT_COUNT];
} Checkpoint;

Checkpoint checkpoint_take(const World *world);
