/* Panels in the manner of a system UI. A pen draws in points, but sets text in pixels so that it is
 * hinted for the screen. */
#pragma once

#include "ui/paint.h"
#include "ui/typesetter.h"

#define PANEL_MARGIN 8 /* For the shadow, on every side. */

typedef struct Style {
    float scale;
    int is_light;
} Style;

typedef struct Theme {
    uint32_t paper;
    uint32_t well;
    uint32_t edge;
    uint32_t ink;
    uint32_t faint;
    uint32_t tones[5];
} Theme;

/* Dark, then light. */
extern const Theme THEMES[2];

typedef struct Pen {
    cairo_t *cr;
    Typesetter *typesetter;
    const Theme *theme;
    float scale;
} Pen;

typedef struct Words {
    const char *font;
    float size;
    uint32_t colour;
    float align; /* 0 left to 1 right. */
} Words;

/* The origin is the panel's top left corner. paint_end() finishes it. */
Pen pen_begin_panel(Typesetter *typesetter, Style style, Point size, uint32_t edge);
/* Centres the line on the box's height, and returns its width. */
float pen_write(const Pen *pen, const char *text, Box box, Words words);
/* On as many lines as the box has room for, and smaller if that is what it takes. */
void pen_write_to_fit(const Pen *pen, const char *text, Box box, Words words);
void pen_fill(const Pen *pen, Box box, float radius, uint32_t colour);
void pen_sign(const Pen *pen, Point centre, Tone tone);
