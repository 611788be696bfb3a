/* Makes clips of a Clawd theme's files, so that the character keeps one size and stays on the
 * ground. The first clip's picture is the canvas. */
#pragma once

#include "import/draft.h"

typedef struct ClawdArt {
    Draft *draft;
    const Entry *folder;
    json_object *theme;
    float pixels_a_unit; /* The canvas's, to one of the viewBox's. 0 before the first clip. */
    Point raster_size;   /* Of the first picture that is no SVG. */
    float raster_pixels_a_unit;
} ClawdArt;

/* It leaves no clip behind if it fails. */
json_object *clawd_add_clip(ClawdArt *art, const char *name, const Entry *file, double still_ms,
                            GError **error);
