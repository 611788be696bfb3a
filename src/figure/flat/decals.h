/* What is painted on a part: the body's marks, and the glints of an eye. */
#pragma once

#include <cairo.h>

#include "figure/plan.h"

/* Both draw in the plan's pixels, of which `dot` make one of the picture's. */
void decals_draw_marks(cairo_t *cr, const Plan *plan, const PlannedPart *body, float dot);
void decals_draw_glints(cairo_t *cr, const Plan *plan, const PlannedPart *eye, float dot);
