/* A plain drawing of a desk, for pictures taken with no display. */
#pragma once

#include <cairo.h>

#include "core/desk.h"

void backdrop_draw(cairo_t *cr, const Desk *desk, Box bounds);
