#include "ui/page.h"

#include <string.h>

#include "core/speech.h"

static int start_of_line(PangoLayout *layout, int index) {
    const PangoLayoutLine *line = pango_layout_get_line_readonly(layout, index);
    return line ? line->start_index : (int)strlen(pango_layout_get_text(layout));
}

/* In Pango's units: each line's top, then the last one's bottom. The caller frees it. */
static int *line_tops(PangoLayout *layout) {
    int *tops = g_new0(int, pango_layout_get_line_count(layout) + 1);
    int *top = tops;
    g_autoptr(PangoLayoutIter) line = pango_layout_get_iter(layout);
    do {
        pango_layout_iter_get_line_yrange(line, top, top + 1);
        top++;
    } while (pango_layout_iter_next_line(line));
    return tops;
}

static int tallest_page(const int *tops, int lines, int lines_a_page) {
    int tallest = 0;
    for (int first = 0; first < lines; first += lines_a_page) {
        tallest = MAX(tallest, tops[MIN(first + lines_a_page, lines)] - tops[first]);
    }
    return PANGO_PIXELS_CEIL(tallest);
}

/* As a share of `whole`, since escapes and trimming make the text differ from what was timed. */
static Time time_to_reach(PangoLayout *layout, int line, Time whole) {
    const char *text = pango_layout_get_text(layout);
    return whole * reading_time(text, start_of_line(layout, line)) /
           MAX(reading_time(text, strlen(text)), 1);
}

static int divide_up(int total, int parts) {
    return (total + parts - 1) / MAX(parts, 1);
}

Page page_find(PangoLayout *layout, int most_lines, int height, Time read, Time whole) {
    int lines = pango_layout_get_line_count(layout);
    g_autofree int *tops = line_tops(layout);
    int each = MIN(most_lines, lines);
    while (each > 1 && tallest_page(tops, lines, each) > height) {
        each--;
    }
    Page page = {.count = divide_up(lines, each), .from = TIME_LONG_AGO};
    /* Evened out, so that six lines are three and three. */
    each = divide_up(lines, page.count);
    page.height = tallest_page(tops, lines, each);
    for (;; page.index++) {
        int next = (page.index + 1) * each;
        page.until = next < lines ? time_to_reach(layout, next, whole) : TIME_NEVER;
        if (read < page.until) {
            break;
        }
        page.from = page.until;
    }
    page.first_line = page.index * each;
    page.line_count = MIN(each, lines - page.first_line);
    return page;
}

void page_draw(cairo_t *cr, PangoLayout *layout, const Page *page) {
    g_autoptr(PangoLayoutIter) line = pango_layout_get_iter(layout);
    int top = 0;
    for (int i = 0; i < page->first_line; i++) {
        pango_layout_iter_next_line(line);
    }
    pango_layout_iter_get_line_yrange(line, &top, NULL);
    for (int i = 0; i < page->line_count; i++) {
        PangoRectangle extents;
        pango_layout_iter_get_line_extents(line, NULL, &extents);
        cairo_move_to(cr, PANGO_PIXELS(extents.x),
                      PANGO_PIXELS(pango_layout_iter_get_baseline(line) - top));
        pango_cairo_show_layout_line(cr, pango_layout_iter_get_line_readonly(line));
        pango_layout_iter_next_line(line);
    }
}

char *page_text(PangoLayout *layout, const Page *page) {
    int start = start_of_line(layout, page->first_line);
    int end = start_of_line(layout, page->first_line + page->line_count);
    return g_strndup(pango_layout_get_text(layout) + start, end - start);
}
