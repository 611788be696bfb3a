/* One sprite, as a subsurface. */
#pragma once

#include "platform/wayland/client.h"

typedef struct Tile {
    struct wl_surface *surface;
    struct wl_subsurface *role;
    struct wp_viewport *viewport; /* Only at a fractional scale. */
    const Image *image;           /* NULL while it shows nothing. */
    Box part;                     /* Of the image. */
    Box place;                    /* In the parent's logical pixels. */
} Tile;

/* It lies above those made before it. */
Tile tile_new(const Output *output, struct wl_surface *parent);
void tile_free(void *data);
/* Takes effect with the parent's next commit. The sprite is in the screen's own pixels, or NULL
 * for none, and its image has to live until the next call. */
void tile_show(Tile *tile, const Output *output, const Sprite *sprite);
