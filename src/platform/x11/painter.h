/* Paints an overlay's sprites on its window, where something has changed. */
#pragma once

#include "platform/x11/images.h"

typedef struct Painter {
    const Images *images;
    xcb_connection_t *xcb;
    xcb_window_t window;
    const GArray *shown; /* The overlay's sprites. */
    GArray *damage;      /* Box */
    xcb_render_picture_t picture;

    /* Where overlapping sprites are put together, so that no half-drawn state is ever seen. */
    xcb_pixmap_t scratch_pixmap;
    xcb_render_picture_t scratch;
    Point scratch_size;
} Painter;

void painter_init(Painter *painter, const Images *images, xcb_window_t window, bool blends,
                  const GArray *shown);
void painter_finish(Painter *painter);
void painter_add_damage(Painter *painter, Box box);
/* Paints the damage, and forgets it. */
void painter_repair(Painter *painter);
void painter_repaint_all(Painter *painter);
