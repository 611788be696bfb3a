/* The speech bubble and the name label. Text is only ever text, never markup. */
#pragma once

#include <cairo.h>

#include "core/geometry.h"
#include "core/sessions.h"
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
    Point room; /* The screen's size in pixels. The text is cut short to fit. */
} CaptionStyle;

/* The caller destroys these. A label's first line is the name. */
cairo_surface_t *caption_draw(Typesetter *typesetter, const char *text, CaptionStyle style);
cairo_surface_t *bubble_draw_tail(Tone tone, float scale, bool points_up);

typedef struct CaptionPlace {
    Point corner;
    bool is_below;
    bool has_tail; /* Not if it had to go beside the pet. */
    Point tail_corner;
} CaptionPlace;

/* Above the body if there is room, and wholly on the screen. `size` is the surface's. */
CaptionPlace caption_place(Point size, Box body, Box screen, float scale, bool prefers_below);
