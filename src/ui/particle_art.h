/* What particles look like. */
#pragma once

#include <cairo.h>

#include "core/look.h"
#include "core/particles.h"

/* A square about `side` pixels across, with the particle in its middle. `tint` is a
 * feather's Look, or below PARTICLE_TINTS for confetti. The caller destroys it. */
cairo_surface_t *particle_draw(ParticleKind kind, int tint, int side, float angle);
