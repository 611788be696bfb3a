#include "modules/dynamic_island/art.h"

cairo_surface_t *capsule_draw(Typesetter *typesetter, const void *model) {
    const Capsule *capsule = model;
    const Theme *theme = &THEMES[capsule->style.is_light];
    bool is_urgent = capsule->tone == TONE_ATTENTION;
    Pen pen = pen_begin_panel(typesetter, capsule->style, (Point){CAPSULE_WIDTH, CAPSULE_HEIGHT},
                              is_urgent ? theme->tones[TONE_ATTENTION] : theme->edge);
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

/* Longer when you are needed, so that this is not told by colour alone. */
cairo_surface_t *strip_draw(Style style, Tone tone, bool is_upright) {
    float length = STRIP_LENGTH * (tone == TONE_ATTENTION ? 2 : 1);
    Box box = {0, 0, is_upright ? STRIP_THICKNESS : length, is_upright ? length : STRIP_THICKNESS};
    Pen pen = {
        paint_begin((int)(box.right * style.scale), (int)(box.bottom * style.scale), style.scale),
        NULL, &THEMES[style.is_light]};
    pen_fill(&pen, box, 2, pen.theme->tones[tone]);
    return paint_end(pen.cr);
}
