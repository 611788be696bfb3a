#include "ui/pen.h"

#define SMALLEST_SIZE 11
#define WRAPPED_SIZE 14

const Theme THEMES[2] = {
    {.paper = 0x16161d,
     .well = 0x2a2a35,
     .edge = 0x3a3a48,
     .ink = 0xf6f6fa,
     .faint = 0x9d9db0,
     .tones = {0x74748a, 0x62a8ff, 0xffb224, 0x3ed488, 0xff6369}},
    {.paper = 0xfdfdff,
     .well = 0xececf3,
     .edge = 0xd6d6e2,
     .ink = 0x1d1c28,
     .faint = 0x6c6b80,
     .tones = {0x9d9db0, 0x2874e8, 0xe08600, 0x18a058, 0xe03a44}},
};

/* Takes the layout. */
static float place(const Pen *pen, PangoLayout *layout, Box box, Words words) {
    float scale = pen->scale;
    PangoRectangle extents;
    pango_layout_get_pixel_extents(layout, NULL, &extents);
    cairo_save(pen->cr);
    cairo_scale(pen->cr, 1 / scale, 1 / scale);
    cairo_move_to(
        pen->cr,
        roundf(mix(box.left * scale, box.right * scale - (float)extents.width, words.align)) -
            (float)extents.x,
        roundf(box_centre(box).y * scale - (float)extents.height / 2));
    paint_colour(pen->cr, words.colour, 1);
    pango_cairo_show_layout(pen->cr, layout);
    cairo_restore(pen->cr);
    cairo_new_path(pen->cr);
    g_object_unref(layout);
    return (float)extents.width / scale;
}

static PangoLayout *lay_out(const Pen *pen, const char *text, Box box, Words words) {
    return typesetter_lay_out(pen->typesetter, text, words.font, words.size * pen->scale,
                              box_width(box) * pen->scale);
}

float pen_write(const Pen *pen, const char *text, Box box, Words words) {
    return place(pen, lay_out(pen, text, box, words), box, words);
}

void pen_write_to_fit(const Pen *pen, const char *text, Box box, Words words) {
    PangoLayout *layout = lay_out(pen, text, box, words);
    int width = 0;
    bool can_shrink = words.size > SMALLEST_SIZE;
    pango_layout_set_height(layout, (int)(box_height(box) * pen->scale) * PANGO_SCALE);
    pango_layout_set_wrap(layout, can_shrink ? PANGO_WRAP_WORD : PANGO_WRAP_WORD_CHAR);
    pango_layout_set_alignment(layout, words.align > 0 ? PANGO_ALIGN_CENTER : PANGO_ALIGN_LEFT);
    pango_layout_get_size(layout, &width, NULL);
    if (can_shrink &&
        (pango_layout_is_ellipsized(layout) || width > pango_layout_get_width(layout))) {
        g_object_unref(layout);
        /* In few steps, as each size that is tried loads its fonts. */
        words.size = clamp(words.size - 2, SMALLEST_SIZE, WRAPPED_SIZE);
        pen_write_to_fit(pen, text, box, words);
    } else {
        place(pen, layout, box, words);
    }
}

void pen_fill(const Pen *pen, Box box, float radius, uint32_t colour) {
    paint_round_box(pen->cr, box, radius);
    paint_colour(pen->cr, colour, 1);
    cairo_fill(pen->cr);
}

Pen pen_begin_panel(Typesetter *typesetter, Style style, Point size, uint32_t edge) {
    float scale = style.scale;
    float margin = roundf(PANEL_MARGIN * scale);
    Pen pen = {paint_begin((int)(ceilf(size.x * scale) + 2 * margin),
                           (int)(ceilf(size.y * scale) + 2 * margin), scale),
               typesetter, &THEMES[style.is_light], scale};
    Box box = {0, 0, size.x, size.y};
    cairo_translate(pen.cr, margin / scale, margin / scale);
    for (int ring = 1; ring < PANEL_MARGIN - 1; ring++) {
        paint_round_box(pen.cr, box_grow((Box){0, 3, box.right, size.y + 1}, (float)ring),
                        22 + ring);
        paint_colour(pen.cr, 0x000010, 0.035);
        cairo_fill(pen.cr);
    }
    pen_fill(&pen, box, 22, edge);
    pen_fill(&pen, box_grow(box, -1), 21, pen.theme->paper);
    return pen;
}

void pen_sign(const Pen *pen, Point centre, Tone tone) {
    cairo_save(pen->cr);
    cairo_translate(pen->cr, centre.x, centre.y);
    paint_badge(pen->cr, tone, pen->theme->tones[tone], pen->theme->paper);
    cairo_restore(pen->cr);
}
