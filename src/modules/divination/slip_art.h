/* The paper slip that a fortune is written on. */
#pragma once

#include "ui/pen.h"

#define SLIP_WIDTH 340
#define SLIP_HEIGHT 276

typedef struct Slip {
    Style style;
    int number;
} Slip;

cairo_surface_t *slip_draw(Typesetter *typesetter, const void *model);
