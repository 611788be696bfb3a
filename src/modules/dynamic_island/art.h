/* What the capsule looks like. Its model, like the card's, is plain data, zeroed before it is
 * filled, so that it can be compared by bytes and handed to the text thread. Lengths are points. */
#pragma once

#include "modules/dynamic_island/gauges.h"
#include "modules/module.h"
#include "ui/pen.h"

#define CAPSULE_WIDTH 400
#define CAPSULE_HEIGHT 44
#define SEAT_X 36
#define STRIP_LENGTH 120
#define STRIP_THICKNESS 6
#define STRIP_SIGN 16
#define TIME_BYTES 24
#define CELLS_END 16

/* A metric. */
typedef struct Cell {
    float width;
    int has_value;
    char value[READING_BYTES];
    char label[READING_BYTES];
} Cell;

typedef struct Capsule {
    Style style;
    Tone tone;
    int others_waiting;
    char line[STATUS_LINE_BYTES];
    char time[TIME_BYTES];
    float cells_width; /* Beyond CAPSULE_WIDTH. */
    int cell_count;
    Cell cells[METRIC_COUNT];
} Capsule;

/* The caller destroys these surfaces. */
cairo_surface_t *capsule_draw(Typesetter *typesetter, const void *model);
cairo_surface_t *strip_draw(Style style, Tone tone, IslandDock dock);
