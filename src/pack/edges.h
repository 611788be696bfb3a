/* Cleans the edges of art that was cut out of a light background. */
#pragma once

#include <stdint.h>

#include "pack/pack.h"

/* Encoders leave this much over the whole of a clear background. */
#define EDGES_FLOOR 1
/* The alphas that are unblended. */
#define EDGES_SOFT_FROM 21
#define EDGES_SOFT_TO 249

/* The same clean-up that video gets, for premultiplied ARGB in place. */
void edges_clean(uint32_t *pixels, size_t count, Edges edges);

/* These have no branches and need only 16 bits, so that loops over them are vectorised. */

static inline uint8_t edges_least_alpha(Edges edges) {
    return edges.floors_alpha ? EDGES_FLOOR + 1 : 1;
}

static inline bool edges_is_soft(uint8_t alpha) {
    return (uint8_t)(alpha - EDGES_SOFT_FROM) <= EDGES_SOFT_TO - EDGES_SOFT_FROM;
}

/* A channel as seen over white is its premultiplied self plus the white that shows through. */
static inline uint8_t edges_unblend(uint8_t channel, uint8_t alpha) {
    uint8_t white = 255 - alpha;
    return (uint8_t)((channel > white ? channel : white) - white);
}
