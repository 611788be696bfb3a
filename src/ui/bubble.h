/* The speech bubble and the name label. Text is only ever text, never markup. */
#pragma once

#include <cairo.h>

#include "core/geometry.h"
#include "core/sessions.h"
#include "ui/page.h"
#include "ui/typesetter.h"

typedef enum CaptionKind {
    CAPTION_BUBBLE,
    CAPTION_LABEL,
    CAPTION_KIND_COUNT,
} CaptionKind;

typedef struct CaptionStyle {
    CaptionKind kind;
    Tone tone;
    float scale;
    Point room; /* The screen's size in pixels. A bubble has pages to fit, and a label is cut. */
} CaptionStyle;

/* The caller destroys the surface and frees the words. */
typedef struct CaptionArt {
    cairo_surface_t *surface;
    Page page;
    char *words; /* Those on this page. */
} CaptionArt;

/* Draws the page that is reached after reading for `read`. A label's first line is the name. */
CaptionArt caption_draw(Typesetter *typesetter, const char *text, CaptionStyle style, Time read);
/* The caller destroys it. */
cairo_surface_t *bubble_draw_tail(Tone tone, float scale, bool points_up);

typedef struct CaptionPlace {
    Point corner;
    bool is_below;
    bool has_tail; /* Not if it had to go beside the pet. */
    Point tail_corner;
} CaptionPlace;

/* Above the body if there is room, and wholly on the screen. `size` is the surface's. */
CaptionPlace caption_place(Point size, Box body, Box screen, float scale, bool prefers_below);
