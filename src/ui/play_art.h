/* The slingshot's pieces, and the cloud that a floating pet sits on. Sizes are in pixels. Each is
 * drawn about the middle of a surface that the caller destroys. */
#pragma once

#include <cairo.h>

/* A stretch of the band. Laid end to end, they make one of any length. */
cairo_surface_t *play_draw_band(float length, float width, float angle);
cairo_surface_t *play_draw_pouch(float radius);
cairo_surface_t *play_draw_dot(float radius);
cairo_surface_t *play_draw_cloud(float width);
