/* Images as buffers that the compositor keeps. */
#pragma once

#include "platform/solid.h"
#include "platform/wayland/pool.h"

/* Clear pixels around each image. A surface starts on a whole logical pixel, and showing some of
 * these puts the image itself on any device pixel, up to this scale. */
#define IMAGE_MARGIN 4

typedef struct WaylandImage {
    Image image;
    Extent extent; /* Its pixels, then its solid runs. Empty if the pool was full. */
    guint run_count;
    struct wl_buffer *buffer; /* Of the part that was last shown, or NULL. */
    Box part;
    uint64_t serial;
    struct wl_region *region; /* Or NULL. See shape.c. */
    uint64_t region_key;
} WaylandImage;

typedef struct Buffers {
    struct wl_display *display;
    Pool pool;
    struct wl_buffer *clear; /* One pixel. */
    GArray *runs;
    uint64_t upload_count;
    /* What we are done with is kept until the compositor has seen the commit that replaced it. */
    GArray *retired;
    guint awaited_count;
    struct wl_callback *sync;
} Buffers;

bool buffers_init(Buffers *buffers, struct wl_display *display, struct wl_shm *shm, GError **error);
void buffers_finish(Buffers *buffers);
WaylandImage *buffers_upload(Buffers *buffers, Pixels pixels);
void buffers_discard(Buffers *buffers, WaylandImage *image);
/* `part` is in the image's own pixels, and may reach into its margin. */
struct wl_buffer *buffers_cut(Buffers *buffers, WaylandImage *image, Box part);
/* Call when all that has been drawn is committed. */
void buffers_collect(Buffers *buffers);
/* Run, valid until the next call. */
const GArray *buffers_solid_runs(Buffers *buffers, const WaylandImage *image);
bool buffers_is_solid_at(const Buffers *buffers, const WaylandImage *image, Point point);
