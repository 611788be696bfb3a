/* Cleans the edges of art that was cut out of a light background. */
#pragma once

#include <stdint.h>

#include "pack/pack.h"

/* The same clean-up that video gets, for premultiplied ARGB in place. */
void edges_clean(uint32_t *pixels, size_t count, Edges edges);
