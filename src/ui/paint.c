#include "ui/paint.h"

cairo_t *paint_begin(int pixel_width, int pixel_height, double scale) {
    cairo_surface_t *surface =
        cairo_image_surface_create(CAIRO_FORMAT_ARGB32, pixel_width, pixel_height);
    cairo_t *cr = cairo_create(surface);
    cairo_surface_destroy(surface);
    cairo_scale(cr, scale, scale);
    cairo_set_line_cap(cr, CAIRO_LINE_CAP_ROUND);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
    return cr;
}

cairo_surface_t *paint_end(cairo_t *cr) {
    cairo_surface_t *surface = cairo_surface_reference(cairo_get_target(cr));
    cairo_destroy(cr);
    cairo_surface_flush(surface);
    return surface;
}

void paint_colour(cairo_t *cr, uint32_t rgb, double alpha) {
    cairo_set_source_rgba(cr, (rgb >> 16) / 255.0, (rgb >> 8 & 255) / 255.0, (rgb & 255) / 255.0,
                          alpha);
}

void paint_round_box(cairo_t *cr, Box box, double radius) {
    radius = fmin(radius, fminf(box_width(box), box_height(box)) / 2);
    cairo_new_sub_path(cr);
    cairo_arc(cr, box.right - radius, box.top + radius, radius, -PI / 2, 0);
    cairo_arc(cr, box.right - radius, box.bottom - radius, radius, 0, PI / 2);
    cairo_arc(cr, box.left + radius, box.bottom - radius, radius, PI / 2, PI);
    cairo_arc(cr, box.left + radius, box.top + radius, radius, PI, 3 * PI / 2);
    cairo_close_path(cr);
}

void paint_figure(cairo_t *cr, FigureFrame frame, Point at) {
    cairo_surface_t *figure =
        cairo_image_surface_create_for_data((unsigned char *)frame.pixels, CAIRO_FORMAT_ARGB32,
                                            frame.width, frame.height, frame.stride * 4);
    cairo_set_source_surface(cr, figure, at.x - (float)frame.origin_x,
                             at.y - (float)frame.origin_y);
    cairo_paint(cr);
    cairo_surface_finish(figure);
    cairo_surface_destroy(figure);
}

void paint_lines(cairo_t *cr, const Point *points, int count) {
    cairo_new_sub_path(cr);
    for (int i = 0; i < count; i++) {
        cairo_line_to(cr, points[i].x, points[i].y);
    }
}

void paint_badge(cairo_t *cr, Tone tone, uint32_t colour, uint32_t ink) {
    /* Up to three strokes, each from one point to another. */
    static const Point SIGNS[][3][2] = {
        [TONE_QUIET] = {{{-3, 0}, {3, 0}}},
        [TONE_WORKING] = {{{-4.2F, 0}, {-4.1F, 0}}, {{0, 0}, {0.1F, 0}}, {{4.1F, 0}, {4.2F, 0}}},
        [TONE_ATTENTION] = {{{0, -4.4F}, {0, 0.8F}}, {{0, 4.4F}, {0, 4.5F}}},
        [TONE_OK] = {{{-4, 0.4F}, {-1.2F, 3.2F}}, {{-1.2F, 3.2F}, {4, -3}}},
        [TONE_DANGER] = {{{-3, -3}, {3, 3}}, {{3, -3}, {-3, 3}}},
    };
    cairo_new_path(cr);
    cairo_arc(cr, 0, 0, BADGE / 2.0, 0, TURN);
    paint_colour(cr, colour, 1);
    cairo_fill(cr);
    for (int i = 0; i < 3 && point_distance(SIGNS[tone][i][0], SIGNS[tone][i][1]) > 0; i++) {
        paint_lines(cr, SIGNS[tone][i], 2);
    }
    paint_colour(cr, ink, 1);
    cairo_set_line_width(cr, 2.3);
    cairo_stroke(cr);
}

void paint_in_circle(cairo_t *cr, cairo_surface_t *square, double radius) {
    double half = cairo_image_surface_get_width(square) / 2.0;
    cairo_save(cr);
    cairo_scale(cr, radius / half, radius / half);
    cairo_set_source_surface(cr, square, -half, -half);
    cairo_new_path(cr);
    cairo_arc(cr, 0, 0, half, 0, TURN);
    cairo_fill(cr);
    cairo_restore(cr);
}
