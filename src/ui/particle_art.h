/* What particles look like. */
#pragma once

#include <cairo.h>

#include "core/look.h"
#include "core/particles.h"

/* A square about `side` pixels across, with the particle in its middle. The caller destroys it. */
cairo_surface_t *particle_draw(ParticleKind kind, Look look, int side, float angle);
