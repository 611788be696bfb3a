/* An SVG as a still picture. */
#pragma once

#include "import/draft.h"

typedef struct Svg {
    const Entry *file;
    const Entry *theme;    /* It may use pictures from within this, and can reach nothing else. */
    const char *hidden_id; /* Of an element that is not drawn. */
    Point wrapped; /* Set to the size, in its own units, of its picture if it has just one. */
} Svg;

/* Fitted into that size. A missing picture is a warning; declaring an entity is refused. */
Picture *svg_draw(Draft *draft, Svg *svg, int width, int height, GError **error);
