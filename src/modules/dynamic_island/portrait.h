/* The round portrait that stands in for the pet in its seat, and the ring about it. */
#pragma once

#include "core/look.h"
#include "modules/dynamic_island/art.h"

#define KEPT_PORTRAITS 12

/* All that decides its pixels. It has no padding, as it is compared by bytes. */
typedef struct Likeness {
    Style style;
    Tone tone;
    int breath;
    int has_face;
    int pack_serial; /* 0 for the bird. */
    int is_flat;
    Look look;
    LifeStage stage;
    Accessory accessory;
    Mood mood;
    int head[2]; /* These two in steps toward the pet, y up. */
    int eyes[2];
} Likeness;

typedef struct Portrait {
    Spring turn[2];
    bool is_turning;
    Time stepped_at;
    Likeness likenesses[KEPT_PORTRAITS];
    Image *images[KEPT_PORTRAITS];
    int next_kept;
} Portrait;

/* The image lives until the next call. */
Image *portrait_get(Portrait *portrait, ModuleHost *host, Style style, Tone tone, Point centre);
void portrait_forget(Portrait *portrait, ModuleHost *host);
