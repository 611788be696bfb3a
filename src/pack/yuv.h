/* Turns decoded video into premultiplied ARGB. */
#pragma once

#include <cairo.h>
#include <stdint.h>

#include "pack/pack.h"

typedef struct Plane {
    const uint8_t *samples;
    int stride;
} Plane;

/* 8 bits, 4:2:0. */
typedef struct Yuv {
    int width;
    int height;
    Plane y, u, v;
    Plane alpha; /* Without samples if it is opaque. */
} Yuv;

typedef struct YuvColours {
    bool is_bt601;
    bool is_full_range;
} YuvColours;

/* Round what is drawn, or one pixel if nothing is. */
cairo_rectangle_int_t yuv_drawn_part(const Yuv *yuv, Edges edges);
/* `pixels` takes the part's rows with no gap between them. */
void yuv_convert(const Yuv *yuv, YuvColours colours, Edges edges, cairo_rectangle_int_t part,
                 uint32_t *pixels);
