/* What the renderers have in common. Each one's own struct begins with a Renderer. */
#pragma once

#include <stddef.h>

#include "figure/figure.h"
#include "figure/plan.h"

struct Renderer {
    const char *name;
    const char *device;
    FigureFrame (*draw)(Renderer *renderer, const Scene *scene, int size);
    void (*destroy)(Renderer *renderer);
};

/* Memory that is kept from one frame to the next. Its owner frees it. */
typedef struct Canvas {
    void *memory;
    size_t capacity;
} Canvas;

/* Aborts if it is NULL. */
void *must_have(void *allocated);

/* Aligned for the ray caster's vectors, as `bytes` must be. It is not cleared. */
void *canvas_reserve(Canvas *canvas, size_t bytes);
/* A frame that holds `extent`, still to be drawn. */
FigureFrame canvas_frame(Canvas *canvas, Extent extent, Extent solid);
