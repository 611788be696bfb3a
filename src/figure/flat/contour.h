/* Marching squares. */
#pragma once

#include <cairo.h>

#include "core/geometry.h"

typedef float (*Field)(const void *subject, Point at);

/* Adds closed paths round all of `box` where the field is positive, from samples about `step`
 * apart. Going by (x, y) along one, the outside is toward (-y, x). `top` is the lesser y. */
void contour_trace(cairo_t *cr, Box box, float step, Field field, const void *subject);
