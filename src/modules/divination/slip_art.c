#include "modules/divination/slip_art.h"

#include <glib/gi18n.h>

#include "modules/divination/fortunes.h"

#define INSET 9
#define MIDDLE (SLIP_WIDTH / 2.0F)

typedef struct Inks {
    uint32_t paper;
    uint32_t wash;
    uint32_t ink;
    uint32_t faint;
    uint32_t tiers[TIER_COUNT];
} Inks;

/* Lacquer, then rice paper. */
static const Inks INKS[2] = {
    {0x231b1c, 0x322728, 0xf8efdf, 0xb9a898, {0xff7f6e, 0xf2bd55, 0x6fd0a4, 0x92b4f4}},
    {0xfff9ec, 0xf6ebd3, 0x33261f, 0x7d6a58, {0xcc3328, 0xa86a08, 0x23805a, 0x4666ac}},
};

static Box line_at(float top, float height) {
    return (Box){22, top, SLIP_WIDTH - 22, top + height};
}

static void trace_diamond(cairo_t *cr, Point centre, float radius) {
    const Point corners[] = {{centre.x, centre.y - radius},
                             {centre.x + radius, centre.y},
                             {centre.x, centre.y + radius},
                             {centre.x - radius, centre.y}};
    paint_lines(cr, corners, LENGTH_OF(corners));
    cairo_close_path(cr);
}

/* A rule, broken by a diamond for each tier. The better the fortune, the more are filled. */
static void draw_rule(cairo_t *cr, float y, Tier tier, uint32_t colour) {
    paint_colour(cr, colour, 0.45);
    for (int side = -1; side <= 1; side += 2) {
        cairo_move_to(cr, MIDDLE + (float)side * 38, y);
        cairo_line_to(cr, MIDDLE + (float)side * 110, y);
    }
    cairo_stroke(cr);
    paint_colour(cr, colour, 1);
    for (int i = 0; i < TIER_COUNT; i++) {
        trace_diamond(cr, (Point){MIDDLE + ((float)i - 1.5F) * 15, y}, 4);
        if (i < TIER_COUNT - (int)tier) {
            cairo_fill_preserve(cr);
        }
        cairo_stroke(cr);
    }
}

cairo_surface_t *slip_draw(Typesetter *typesetter, const void *model) {
    const Slip *slip = model;
    const Fortune *fortune = &FORTUNES[slip->number - 1];
    const Inks *inks = &INKS[slip->style.is_light];
    uint32_t colour = inks->tiers[fortune->tier];
    Box sheet = {0, 0, SLIP_WIDTH, SLIP_HEIGHT};
    Pen pen = pen_begin_panel(typesetter, slip->style, (Point){SLIP_WIDTH, SLIP_HEIGHT}, colour);
    pen_fill(&pen, box_grow(sheet, -1), 21, inks->paper);
    cairo_set_line_width(pen.cr, 1);
    paint_round_box(pen.cr, box_grow(sheet, -INSET + 0.5F), 14);
    paint_colour(pen.cr, colour, 0.45);
    cairo_stroke(pen.cr);

    Box seal = {MIDDLE - 70, 22, MIDDLE + 70, 48};
    g_autofree char *number = g_strdup_printf(_("No. %d"), slip->number);
    pen_fill(&pen, seal, 13, colour);
    pen_write(&pen, _(TIERS[fortune->tier].name), seal,
              (Words){"Sans Bold", 13, inks->paper, 0.5F});
    pen_write(&pen, number, (Box){24, seal.top, seal.left, seal.bottom},
              (Words){"Serif", 12, inks->faint, 0});
    pen_write_to_fit(&pen, _(fortune->title), line_at(58, 34),
                     (Words){"Serif Bold", 20, inks->ink, 0.5F});
    draw_rule(pen.cr, 104.5F, fortune->tier, colour);

    g_auto(GStrv) lines = g_strsplit(_(fortune->verse), "\n", 2);
    float size = g_unichar_iswide(g_utf8_get_char(lines[0])) ? 17 : 13;
    for (int i = 0; lines[i]; i++) {
        pen_write_to_fit(&pen, lines[i], line_at(122 + 25 * (float)i, 25),
                         (Words){"Serif", size, inks->ink, 0.5F});
    }
    Box well = line_at(186, 68);
    pen_fill(&pen, well, 10, inks->wash);
    pen_write_to_fit(&pen, _(fortune->reading), box_grow(well, -9),
                     (Words){"Sans", 13, inks->ink, 0.5F});
    return paint_end(pen.cr);
}
