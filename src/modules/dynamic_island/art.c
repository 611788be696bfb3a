#include "modules/dynamic_island/art.h"

static void draw_cells(const Pen *pen, const Capsule *capsule) {
    const Theme *theme = pen->theme;
    float left = CAPSULE_WIDTH;
    if (capsule->cell_count > 0) {
        pen_fill(pen, (Box){left - 4, 11, left - 3, CAPSULE_HEIGHT - 11}, 0, theme->edge);
    }
    for (const Cell *cell = capsule->cells; cell < capsule->cells + capsule->cell_count; cell++) {
        float right = left + cell->width;
        pen_write(pen, cell->value, (Box){left, 7, right, 23},
                  (Words){"Sans Bold", 11.5F, cell->has_value ? theme->ink : theme->faint, 0.5F});
        pen_write(pen, cell->label, (Box){left, 23, right, 37},
                  (Words){"Sans", 10, theme->faint, 0.5F});
        left = right;
    }
}

cairo_surface_t *capsule_draw(Typesetter *typesetter, const void *model) {
    const Capsule *capsule = model;
    const Theme *theme = &THEMES[capsule->style.is_light];
    bool is_urgent = capsule->tone == TONE_ATTENTION;
    Pen pen = pen_begin_panel(typesetter, capsule->style,
                              (Point){CAPSULE_WIDTH + capsule->cells_width, CAPSULE_HEIGHT},
                              is_urgent ? theme->tones[TONE_ATTENTION] : theme->edge);
    draw_cells(&pen, capsule);
    Box room = {SEAT_X + 44, 0, CAPSULE_WIDTH - 18, CAPSULE_HEIGHT};
    if (capsule->tone != TONE_QUIET) {
        pen_sign(&pen, (Point){CAPSULE_WIDTH - 22, CAPSULE_HEIGHT / 2.0F}, capsule->tone);
        room.right -= 22;
    }
    if (capsule->others_waiting > 0) {
        g_autofree char *count = g_strdup_printf("+%d", capsule->others_waiting);
        room.right -= pen_write(&pen, count, room,
                                (Words){"Sans Bold", 12, theme->tones[TONE_ATTENTION], 1}) +
                      8;
    }
    if (capsule->time[0]) {
        room.right -=
            pen_write(&pen, capsule->time, room, (Words){"Sans", 12, theme->faint, 1}) + 8;
    }
    pen_write(&pen, capsule->line, room,
              (Words){"Sans", 13, capsule->tone == TONE_QUIET ? theme->faint : theme->ink});
    return paint_end(pen.cr);
}

/* It bears the tone's sign like a bead, and is longer when you are needed. */
cairo_surface_t *strip_draw(Style style, Tone tone, IslandDock dock) {
    bool is_upright = dock >= DOCK_LEFT;
    float length = STRIP_LENGTH * (tone == TONE_ATTENTION ? 2 : 1);
    float inset = dock == DOCK_BOTTOM || dock == DOCK_RIGHT ? STRIP_SIGN - STRIP_THICKNESS : 0;
    Box box = {0, 0, is_upright ? STRIP_SIGN : length, is_upright ? length : STRIP_SIGN};
    Box bar = is_upright ? (Box){inset, 0, inset + STRIP_THICKNESS, length}
                         : (Box){0, inset, length, inset + STRIP_THICKNESS};
    Pen pen = {
        paint_begin((int)(box.right * style.scale), (int)(box.bottom * style.scale), style.scale),
        NULL, &THEMES[style.is_light]};
    pen_fill(&pen, bar, 2, pen.theme->tones[tone]);
    if (tone != TONE_QUIET) {
        cairo_translate(pen.cr, box.right / 2, box.bottom / 2);
        cairo_scale(pen.cr, (double)STRIP_SIGN / BADGE, (double)STRIP_SIGN / BADGE);
        pen_sign(&pen, (Point){0}, tone);
    }
    return paint_end(pen.cr);
}
