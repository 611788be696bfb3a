/* For the parts of an overlay, which share one array of Sprite. */
#pragma once

#include <xcb/xcb.h>

#include "platform/platform.h"

static inline Sprite *sprite_at(const GArray *sprites, guint index) {
    return &g_array_index(sprites, Sprite, index);
}

static inline Box box_of(const Sprite *sprite) {
    return (Box){sprite->x, sprite->y, sprite->x + sprite->image->width,
                 sprite->y + sprite->image->height};
}

static inline xcb_rectangle_t rectangle_of(Box box) {
    return (xcb_rectangle_t){(int16_t)box.left, (int16_t)box.top, (uint16_t)box_width(box),
                             (uint16_t)box_height(box)};
}
