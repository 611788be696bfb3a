/* Small helpers over cairo. */
#pragma once

#include <cairo.h>
#include <stdint.h>

#include "core/geometry.h"
#include "core/sessions.h"
#include "figure/figure.h"

/* A clear surface for drawing in points, of which there are `scale` pixels to one. */
cairo_t *paint_begin(int pixel_width, int pixel_height, double scale);
/* Ends the drawing. The caller destroys the surface. */
cairo_surface_t *paint_end(cairo_t *cr);

void paint_colour(cairo_t *cr, uint32_t rgb, double alpha);
void paint_round_box(cairo_t *cr, Box box, double radius);
/* With its origin at `at`, a unit to a pixel. */
void paint_figure(cairo_t *cr, FigureFrame frame, Point at);
/* A square picture, cut to a circle about the origin. */
void paint_in_circle(cairo_t *cr, cairo_surface_t *square, double radius);
/* A path through `count` points. */
void paint_lines(cairo_t *cr, const Point *points, int count);

#define BADGE 18
/* A disc of that size about the origin, with a sign, so that a tone is never told by colour alone.
 */
void paint_badge(cairo_t *cr, Tone tone, uint32_t colour, uint32_t ink);
