#include "ui/play_art.h"

#include "ui/paint.h"

#define RUBBER 0xf0654f
#define LEATHER 0x8a4b32
#define INK 0x2a2838

/* With the origin in the middle, and `unit` pixels to a unit. */
static cairo_t *begin(float half_width, float half_height, float unit) {
    Point half = {ceilf(half_width) + 1, ceilf(half_height) + 1};
    cairo_t *cr = paint_begin(2 * (int)half.x, 2 * (int)half.y, 1);
    cairo_translate(cr, half.x, half.y);
    cairo_scale(cr, unit, unit);
    return cr;
}

static void fill_disc(cairo_t *cr, float radius, uint32_t colour, double alpha) {
    paint_colour(cr, colour, alpha);
    cairo_arc(cr, 0, 0, radius, 0, TURN);
    cairo_fill(cr);
}

cairo_surface_t *play_draw_band(float length, float width, float angle) {
    Point end = {cosf(angle) * length / 2, sinf(angle) * length / 2};
    cairo_t *cr = begin(fabsf(end.x) + width / 2, fabsf(end.y) + width / 2, 1);
    paint_colour(cr, RUBBER, 1);
    paint_lines(cr, (Point[]){point_scale(end, -1), end}, 2);
    cairo_set_line_width(cr, width);
    cairo_stroke(cr);
    return paint_end(cr);
}

cairo_surface_t *play_draw_pouch(float radius) {
    cairo_t *cr = begin(radius, radius, radius);
    fill_disc(cr, 1, RUBBER, 1);
    fill_disc(cr, 0.68F, LEATHER, 1);
    return paint_end(cr);
}

/* Light with a dark rim, so that it shows on anything. */
cairo_surface_t *play_draw_dot(float radius) {
    cairo_t *cr = begin(radius, radius, 1);
    fill_disc(cr, radius, INK, 0.7);
    fill_disc(cr, radius * 0.72F, 0xffffff, 1);
    return paint_end(cr);
}

static void trace_cloud(cairo_t *cr, float margin) {
    /* x, y and radius, in half widths. */
    static const float PUFFS[][3] = {
        {-0.74F, 0.04F, 0.22F}, {-0.45F, -0.08F, 0.27F}, {0, -0.06F, 0.3F},
        {0.47F, -0.09F, 0.26F}, {0.76F, 0.05F, 0.2F},    {-0.42F, 0.14F, 0.23F},
        {-0.02F, 0.15F, 0.27F}, {0.41F, 0.14F, 0.23F},
    };
    for (int i = 0; i < LENGTH_OF(PUFFS); i++) {
        cairo_new_sub_path(cr);
        cairo_arc(cr, PUFFS[i][0], PUFFS[i][1], PUFFS[i][2] + margin, 0, TURN);
    }
}

cairo_surface_t *play_draw_cloud(float width) {
    cairo_t *cr = begin(width / 2, width / 4, width / 2);
    trace_cloud(cr, 0.02F);
    paint_colour(cr, 0xa9b8dc, 1);
    cairo_fill(cr);
    cairo_pattern_t *shade = cairo_pattern_create_linear(0, -0.1, 0, 0.45);
    cairo_pattern_add_color_stop_rgb(shade, 0, 1, 1, 1);
    cairo_pattern_add_color_stop_rgb(shade, 1, 0.8, 0.86, 0.98);
    trace_cloud(cr, 0);
    cairo_set_source(cr, shade);
    cairo_fill(cr);
    cairo_pattern_destroy(shade);
    return paint_end(cr);
}
