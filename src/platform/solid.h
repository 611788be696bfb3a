/* The pixels of an image that take clicks. */
#pragma once

#include "platform/platform.h"

static inline bool is_solid(uint32_t pixel) {
    return pixel >> 24 >= SOLID_ALPHA;
}

/* Fills `runs` a row at a time, top to bottom, and stops after the row that makes `most`. */
void solid_trace(GArray *runs, Pixels pixels, guint most);
/* A copy in which each pixel is opaque or clear. The caller frees it. */
uint32_t *solid_harden(Pixels pixels);
void solid_find_core(Run core[IMAGE_CORE_BANDS], Pixels pixels);
/* From a point in the image's own pixels. Without a core, it is farther than any that has one. */
float solid_distance_to_core(const Image *image, Point point);
