/* A wrapped text, divided into pages between its lines. */
#pragma once

#include <pango/pangocairo.h>

#include "core/time.h"

typedef struct Page {
    int index;
    int count;
    int first_line;
    int line_count;
    int height; /* In pixels, of the tallest page, so that the paper keeps its size. */
    /* The span of the reading in which the eye is on this page. The ends are open. */
    Time from;
    Time until;
} Page;

/* The page reached after `read` of a reading that lasts `whole`. `height` is the room in pixels. */
Page page_find(PangoLayout *layout, int most_lines, int height, Time read, Time whole);
/* With its top left corner at the origin. */
void page_draw(cairo_t *cr, PangoLayout *layout, const Page *page);
/* The caller frees it. */
char *page_text(PangoLayout *layout, const Page *page);
