#include "ui/knob.h"

#include <string.h>

#define ICON_SIZE 25
#define INITIALS_SIZE 16
#define TAG_HEIGHT 15
#define CHARACTER_WIDTH 7.5F
#define IDEOGRAPH_WIDTH 9.5F
#define MOST_DIGITS 3
#define MOST_IDEOGRAPHS 2

static float width_of(const char *text) {
    float width = 0;
    for (; *text; text = g_utf8_next_char(text)) {
        width += g_unichar_iswide(g_utf8_get_char(text)) ? IDEOGRAPH_WIDTH : CHARACTER_WIDTH;
    }
    return width;
}

/* A number on the lower rim: a locked one's level, or what tells "15 min" from "30 min". */
static void draw_tag(const Pen *pen, const char *text, bool has_lock, Point centre) {
    const Theme *theme = pen->theme;
    float half = (width_of(text) + (has_lock ? 10 : 0)) / 2 + 4.5F;
    Box box = {centre.x - half, centre.y - TAG_HEIGHT / 2.0F, centre.x + half,
               centre.y + TAG_HEIGHT / 2.0F};
    pen_fill(pen, box_grow(box, 1.5F), TAG_HEIGHT, theme->paper);
    pen_fill(pen, box, TAG_HEIGHT, theme->edge);
    if (has_lock) {
        icon_draw(pen, icon_named("lock"), (Point){box.left + 9, centre.y}, 9, theme->ink,
                  theme->edge);
        box.left += 10;
    }
    pen_write(pen, text, box, (Words){"Sans Bold", 9.5F, theme->ink, 0.5F});
}

static void draw_tick(const Pen *pen, Point centre) {
    const Theme *theme = pen->theme;
    pen_fill(pen, box_around(centre, 10), 10, theme->paper);
    pen_fill(pen, box_around(centre, 8), 8, theme->tones[TONE_OK]);
    icon_draw(pen, icon_named("tick"), centre, 12, theme->paper, theme->tones[TONE_OK]);
}

/* "15m" for "15 minutes", "1小时" for "1 小时", and "" for a label that starts with no number. */
static char *abridge(const char *label) {
    int digits = (int)strspn(label, "0123456789");
    const char *unit = label + digits + (label[digits] == ' ');
    gunichar first = g_utf8_get_char(unit);
    long kept = g_unichar_iswide(first) ? MIN(g_utf8_strlen(unit, -1), MOST_IDEOGRAPHS)
                                        : g_unichar_isalpha(first);
    g_autofree char *short_unit = g_utf8_substring(unit, 0, kept);
    return digits > 0 && digits <= MOST_DIGITS
               ? g_strdup_printf("%.*s%s", digits, label, short_unit)
               : g_strdup("");
}

static void draw_marks(const Pen *pen, const Knob *knob, Point centre, float radius) {
    g_autofree char *tag = knob->is_locked && knob->level > 0 ? g_strdup_printf("%d", knob->level)
                                                              : abridge(knob->label);
    if (knob->is_locked || *tag) {
        draw_tag(pen, tag, knob->is_locked, (Point){centre.x, centre.y + radius - 2});
    }
    if (knob->is_ticked) {
        draw_tick(pen, (Point){centre.x + radius * 0.72F, centre.y - radius * 0.72F});
    }
}

void knob_draw(const Pen *pen, const Knob *knob, Point centre, float size) {
    const Theme *theme = pen->theme;
    float radius = KNOB_RADIUS * size;
    uint32_t ink = knob->is_locked ? theme->tones[TONE_QUIET] : icon_colour(pen, knob->icon);
    uint32_t ground = knob->is_lit ? theme->edge : theme->well;
    if (knob->is_lit && !knob->is_locked) {
        ground = ink;
        ink = theme->paper;
        paint_round_box(pen->cr, box_around(centre, radius + 3.5F), radius * 2);
        paint_colour(pen->cr, ground, 0.25);
        cairo_fill(pen->cr);
    }
    pen_fill(pen, box_around(centre, radius), radius, ground);
    if (knob->initials[0]) {
        pen_write(pen, knob->initials, box_around(centre, radius),
                  (Words){"Sans Bold", INITIALS_SIZE * fmaxf(size, 0.1F), ink, 0.5F});
    } else {
        icon_draw(pen, knob->icon, centre, ICON_SIZE * size, ink, ground);
    }
    if (size >= 1 && !knob->initials[0]) {
        draw_marks(pen, knob, centre, radius);
    }
}
