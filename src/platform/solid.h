/* The pixels of an image that take clicks. */
#pragma once

#include "platform/platform.h"

/* Laid out as X11's rectangle. */
typedef struct Run {
    int16_t x;
    int16_t y;
    uint16_t width;
    uint16_t height;
} Run;

static inline bool is_solid(uint32_t pixel) {
    return pixel >> 24 >= SOLID_ALPHA;
}

/* Fills `runs` a row at a time, top to bottom, and stops after the row that makes `most`. */
void solid_trace(GArray *runs, Pixels pixels, guint most);
/* A copy in which each pixel is opaque or clear. The caller frees it. */
uint32_t *solid_harden(Pixels pixels);
