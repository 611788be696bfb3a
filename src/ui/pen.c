#include "ui/pen.h"

const Theme THEMES[2] = {
    {0x16161d,
     0x2a2a35,
     0x3a3a48,
     0xf6f6fa,
     0x9d9db0,
     {0x74748a, 0x62a8ff, 0xffb224, 0x3ed488, 0xff6369}},
    {0xfdfdff,
     0xececf3,
     0xd6d6e2,
     0x1d1c28,
     0x6c6b80,
     {0x9d9db0, 0x2874e8, 0xe08600, 0x18a058, 0xe03a44}},
};

float pen_write(const Pen *pen, const char *text, Box box, Words words) {
    float scale = pen->scale;
    PangoLayout *layout = typesetter_lay_out(pen->typesetter, text, words.font, words.size * scale,
                                             box_width(box) * scale);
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
