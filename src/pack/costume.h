/* A pack as a pet wears it. Modules may use this header, as it needs nothing linked. */
#pragma once

#include <cairo.h>
#include <stddef.h>

#include "pack/pack.h"

#define COSTUME_PORTRAIT_SIDE 128

typedef struct Costume {
    Character character; /* A copy of the pack's, to which a pet's traits point. */
    Pack *pack;
    cairo_surface_t *portrait; /* It never changes, so a job may draw from a reference to it. */
} Costume;

/* NULL for the bird. */
static inline const Costume *costume_of(const Character *worn) {
    return (const Costume *)worn;
}
