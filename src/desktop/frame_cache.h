/* Frames that are kept on the display's side. The least recently shown go first. */
#pragma once

#include <cairo.h>

#include "core/pose.h"
#include "pack/easel.h"
#include "platform/platform.h"

/* The pixels are the display server's memory, not ours. */
#define FRAME_CACHE_MAX_BYTES ((size_t)48 * 1024 * 1024)
#define FRAME_CACHE_MAX_FRAMES 1024

typedef enum FrameKind {
    FRAME_FIGURE,
    FRAME_PARTICLE,
    FRAME_TAIL,
    FRAME_FOOD,
    FRAME_PLAY,
    FRAME_CEL, /* Its variant is the pack's serial. */
    FRAME_BADGE,
} FrameKind;

/* All that decides a frame's pixels. It has no padding, as it is compared by bytes. */
typedef struct FrameKey {
    int16_t kind;
    int16_t look;
    int16_t size;
    int16_t variant;
    int16_t angle;
    int16_t stage;
    int16_t accessory;
    int16_t gear;
    int16_t aura;
    int16_t fade; /* In percent. */
    PoseKey pose;
    Cel cel;
} FrameKey;

typedef struct Frame {
    Image *image;
    Point origin; /* From the top left corner. */
    Box solid;    /* From the origin. */
} Frame;

typedef struct FrameCache FrameCache;

FrameCache *frame_cache_new(void);
void frame_cache_free(FrameCache *cache);
int frame_cache_count(const FrameCache *cache);

/* NULL if it is not kept. The result lives until the next frame is added. */
const Frame *frame_cache_find(FrameCache *cache, const FrameKey *key);
/* Takes the frame's reference to its image. */
const Frame *frame_cache_add(FrameCache *cache, const FrameKey *key, Frame frame);

/* Takes an ARGB32 surface. */
Image *upload_surface(Platform *platform, cairo_surface_t *surface);
Image *upload_faded_surface(Platform *platform, cairo_surface_t *surface, int fade);
