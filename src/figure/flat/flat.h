/* The scene as a sticker: plain colours within an outline, drawn with cairo's paths. */
#pragma once

#include <cairo.h>

#include "figure/figure.h"

Renderer *flat_renderer_new(void);

/* Draws with the feet at the origin and POSE_HEIGHT as `size`, both in user space. Lines and detail
 * suit the pixels that this comes to, so it serves icons of any size. Any thread may call it. */
void flat_draw(cairo_t *cr, const Scene *scene, float size);
/* How far the outline reaches past the solids, in pixels, when `size` is in pixels too. */
float flat_outline_width(float size);
