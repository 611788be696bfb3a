/* Draws a pack's frames at any size. It reads the disk, and one thread at a time may use it. */
#pragma once

#include <cairo.h>
#include <stdint.h>

#include "pack/pack.h"

/* So many videos are kept open. */
#define EASEL_REELS 3
/* For a single frame of a video, after which it is closed again. */
#define EASEL_NO_REEL EASEL_REELS

/* One step of these, in their own units. */
#define CEL_ROLL_STEP 0.02F
#define CEL_SQUASH_STEP 0.015F
#define CEL_FULL_WIDTH 8

/* All that decides the pixels, but for the pack. It has no padding. */
typedef struct Cel {
    int16_t clip;
    int16_t frame;
    int16_t size;  /* The body's height in pixels. */
    int16_t width; /* Of CEL_FULL_WIDTH; below 0 it is mirrored. */
    int16_t roll;  /* Clockwise, about the body's middle. */
    int16_t squash;
} Cel;

typedef struct Easel Easel;

Easel *easel_new(void);
void easel_free(Easel *easel);

/* A new ARGB32 surface, in which the anchor lies at `origin`. A video is read on that `reel`. */
cairo_surface_t *easel_draw(Easel *easel, const Pack *pack, Cel cel, int reel, Point *origin,
                            GError **error);
/* A square of the head, from the first idle frame. */
cairo_surface_t *easel_draw_portrait(const Pack *pack, int side, GError **error);
