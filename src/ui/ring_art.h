/* What the round menu looks like. Its model is plain data, zeroed before it is filled, so that it
 * can be compared by bytes and handed to the text thread. Lengths are points. */
#pragma once

#include "store/settings.h"
#include "ui/knob.h"

#define RING_MAX_KNOBS 16
#define RING_HUB_RADIUS 50.0F

typedef struct RingShape {
    int count;
    int is_nested; /* Its last knob is the way back, which lies at the bottom. */
} RingShape;

typedef struct RingModel {
    Style style;
    char title[SETTING_TEXT_BYTES]; /* In the centre while no knob is lit. */
    Knob knobs[RING_MAX_KNOBS];
    RingShape shape;
    float opened; /* 0 to 1: the disc growing, */
    float dealt;  /* and the knobs moving out to their places. */
} RingModel;

float ring_radius(RingShape shape);
/* From the centre. */
Point ring_knob_place(RingShape shape, int index);
cairo_surface_t *ring_draw(Typesetter *typesetter, const void *model);
