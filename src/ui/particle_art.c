#include "ui/particle_art.h"

#include "figure/palette.h"
#include "ui/paint.h"

/* Each draws within the circle of radius 1. */

static void fill_and_outline(cairo_t *cr, uint32_t fill, uint32_t outline) {
    paint_colour(cr, fill, 1);
    cairo_fill_preserve(cr);
    paint_colour(cr, outline, 1);
    cairo_set_line_width(cr, 0.1);
    cairo_stroke(cr);
}

static void draw_feather(cairo_t *cr, int tint) {
    Paint paint = palette_paint((Look)tint, MATERIAL_FEATHER);
    cairo_move_to(cr, -0.7, 0.05);
    cairo_curve_to(cr, -0.3, -0.35, 0.4, -0.1, 0.92, -0.35);
    cairo_curve_to(cr, 0.7, 0.45, -0.2, 0.65, -0.7, 0.05);
    cairo_set_source_rgb(cr, paint.lit.r, paint.lit.g, paint.lit.b);
    cairo_fill_preserve(cr);
    cairo_move_to(cr, -0.92, -0.05);
    cairo_curve_to(cr, -0.5, 0.2, 0, 0.25, 0.45, 0.05);
    cairo_set_source_rgb(cr, paint.shade.r, paint.shade.g, paint.shade.b);
    cairo_set_line_width(cr, 0.09);
    cairo_stroke(cr);
}

static void draw_heart(cairo_t *cr, int tint) {
    (void)tint;
    cairo_move_to(cr, 0, -0.38);
    cairo_curve_to(cr, 0.4, -1.05, 1.5, -0.2, 0, 0.75);
    cairo_curve_to(cr, -1.5, -0.2, -0.4, -1.05, 0, -0.38);
    fill_and_outline(cr, 0xff5c80, 0xe83464);
    cairo_arc(cr, -0.36, -0.28, 0.13, 0, TURN);
    paint_colour(cr, 0xffffff, 0.85);
    cairo_fill(cr);
}

static void draw_sparkle(cairo_t *cr, int tint) {
    (void)tint;
    cairo_move_to(cr, 0, -0.92);
    for (int i = 0; i < 4; i++) {
        cairo_curve_to(cr, 0.14, -0.25, 0.25, -0.14, 0.92, 0);
        cairo_rotate(cr, PI / 2);
    }
    fill_and_outline(cr, 0xfff3a8, 0xf5b41e);
}

static void draw_confetti(cairo_t *cr, int tint) {
    static const uint32_t COLOURS[PARTICLE_TINTS] = {0xff5c80, 0x4cc9f0, 0xffc93c, 0x4fd68c,
                                                     0xa47cf8};
    paint_round_box(cr, (Box){-0.42F, -0.22F, 0.42F, 0.22F}, 0.08);
    paint_colour(cr, COLOURS[tint], 1);
    cairo_fill(cr);
}

static void draw_shell(cairo_t *cr, int tint) {
    (void)tint;
    static const Point EDGE[] = {
        {-0.7F, -0.1F}, {-0.35F, -0.5F}, {-0.1F, -0.15F}, {0.25F, -0.55F}, {0.7F, -0.05F}};
    paint_lines(cr, EDGE, LENGTH_OF(EDGE));
    cairo_curve_to(cr, 0.5, 0.65, -0.45, 0.65, -0.7, -0.1);
    fill_and_outline(cr, 0xfffdf2, 0xdcc4a8);
}

static void draw_snore(cairo_t *cr, int tint) {
    (void)tint;
    static const Point LETTER[] = {
        {-0.42F, -0.45F}, {0.42F, -0.45F}, {-0.42F, 0.45F}, {0.42F, 0.45F}};
    paint_lines(cr, LETTER, LENGTH_OF(LETTER));
    paint_colour(cr, 0xffffff, 1);
    cairo_set_line_width(cr, 0.56);
    cairo_stroke_preserve(cr);
    paint_colour(cr, 0x6470d8, 1);
    cairo_set_line_width(cr, 0.27);
    cairo_stroke(cr);
}

cairo_surface_t *particle_draw(ParticleKind kind, int tint, int side, float angle) {
    static void (*const ARTISTS[])(cairo_t *, int) = {
        [PARTICLE_FEATHER] = draw_feather, [PARTICLE_HEART] = draw_heart,
        [PARTICLE_SPARKLE] = draw_sparkle, [PARTICLE_CONFETTI] = draw_confetti,
        [PARTICLE_SHELL] = draw_shell,     [PARTICLE_SNORE] = draw_snore,
    };
    cairo_t *cr = paint_begin(side, side, side / 2.0);
    cairo_translate(cr, 1, 1);
    cairo_rotate(cr, angle);
    ARTISTS[kind](cr, tint);
    return paint_end(cr);
}
