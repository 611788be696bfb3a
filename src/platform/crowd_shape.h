/* Where the sprites of a crowd take clicks. The exact shape of a hundred birds, made anew for each
 * frame, would cost the display more than drawing them. */
#pragma once

#include "platform/platform.h"

typedef struct CrowdShape {
    void (*on_due)(void *owner); /* Should call crowd_shape_follow() again. */
    void *owner;
    GArray *runs; /* Run. NULL while there is no crowd. */
    uint64_t key; /* Of `runs`; 0 while there is no crowd. */
    gint64 made_at;
    guint timer;
} CrowdShape;

/* Whether it takes clicks on all its solid pixels, and so is no part of a crowd's shape. */
static inline bool sprite_is_exact_target(const Sprite *sprite) {
    return sprite->target != TAKES_NO_CLICKS && !sprite->is_in_crowd;
}

/* Returns whether `runs` has changed, which it does at most a few times a second. */
bool crowd_shape_follow(CrowdShape *shape, const GArray *sprites);
void crowd_shape_finish(CrowdShape *shape);
