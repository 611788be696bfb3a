/* The ray caster. raycast.c is built once for each instruction set. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "figure/plan.h"

/* Rows of pixels and of scratch space are padded to this many pixels, and aligned to as many. */
#define RAYCAST_PADDING 8
#define RAYCAST_SCRATCH_PER_PIXEL (7 * sizeof(float))

typedef struct Raycaster {
    const char *instruction_set;
    /* Fills plan->extent, top row first. `scratch` is for one row. */
    void (*draw)(const Plan *plan, void *scratch, uint32_t *pixels, int stride);
} Raycaster;

extern const Raycaster RAYCASTER_BASELINE;
extern const Raycaster RAYCASTER_AVX2;
