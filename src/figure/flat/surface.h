/* The near side of a planned part, as smooth functions whose contours can be traced. */
#pragma once

#include "core/geometry.h"
#include "figure/plan.h"

typedef struct Surface {
    float inside; /* About how many pixels from the outline; negative outside. */
    float depth;  /* It carries on past the outline. */
} Surface;

Surface surface_at(const PlannedPart *part, float unit, Point at);
/* Where a point of a blob's unit sphere is seen. One on the far side goes to the outline, and
 * `is_near` tells which it was. */
Point surface_project(const PlannedPart *part, float unit, Vec3 local, bool *is_near);
