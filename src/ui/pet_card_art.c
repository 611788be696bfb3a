#include "ui/pet_card_art.h"

#include <glib/gi18n.h>

#include "core/mood.h"

#define PADDING 18
#define RIGHT (PET_CARD_WIDTH - PADDING)
#define COLUMN ((float)(RIGHT - PADDING) / PET_CARD_KNOBS)
#define RING_RADIUS 48
#define RING_WIDTH 6
/* Half the opening at the ring's foot, where the level sits. */
#define RING_GAP 0.46F
#define FIGURE_SIZE 64
#define TEXT_LEFT 138
#define TALLIES_TOP 140
#define TALLIES_HEIGHT 56
#define WEARS_TOP 206
#define TRICKS_TOP 302

static const Point PORTRAIT = {PADDING + RING_RADIUS + 3, PADDING + RING_RADIUS + 3};

static void draw_figure(const Pen *pen, FigureStyle style) {
    Pose pose = mood_posture(MOOD_IDLE);
    pose.channel[POSE_YAW] = 0.25F;
    style.size = (int)roundf(FIGURE_SIZE * pen->scale);
    Renderer *renderer = renderer_new();
    /* Stages and accessories differ in size, so the first drawing only measures. */
    Box solid = figure_draw(renderer, &pose, style).solid;
    style.size =
        (int)((float)(style.size * style.size) / fmaxf(box_width(solid), box_height(solid)));
    FigureFrame frame = figure_draw(renderer, &pose, style);
    Point feet = point_subtract(point_scale(PORTRAIT, pen->scale),
                                (Point){0, box_centre(frame.solid).y + 3 * pen->scale});
    cairo_save(pen->cr);
    cairo_scale(pen->cr, 1 / pen->scale, 1 / pen->scale);
    paint_figure(pen->cr, frame, (Point){roundf(feet.x), roundf(feet.y)});
    cairo_restore(pen->cr);
    renderer_free(renderer);
}

static void draw_pack(const Pen *pen, const uint32_t *pixels) {
    cairo_surface_t *portrait = cairo_image_surface_create_for_data(
        (unsigned char *)pixels, CAIRO_FORMAT_ARGB32, COSTUME_PORTRAIT_SIDE, COSTUME_PORTRAIT_SIDE,
        COSTUME_PORTRAIT_SIDE * 4);
    cairo_translate(pen->cr, PORTRAIT.x, PORTRAIT.y);
    paint_in_circle(pen->cr, portrait, RING_RADIUS - RING_WIDTH - 1);
    cairo_translate(pen->cr, -PORTRAIT.x, -PORTRAIT.y);
    cairo_surface_destroy(portrait);
}

static void draw_arc(const Pen *pen, float share, uint32_t colour) {
    float from = PI / 2 + RING_GAP;
    cairo_arc(pen->cr, PORTRAIT.x, PORTRAIT.y, RING_RADIUS, from,
              from + share * (TURN - 2 * RING_GAP));
    paint_colour(pen->cr, colour, 1);
    cairo_set_line_width(pen->cr, RING_WIDTH);
    cairo_stroke(pen->cr);
}

static void draw_portrait(const Pen *pen, const PetCardModel *card) {
    const Theme *theme = pen->theme;
    uint32_t colour = theme->tones[card->level > 0 ? TONE_WORKING : TONE_QUIET];
    Point foot = {PORTRAIT.x, PORTRAIT.y + RING_RADIUS - 3};
    Box pill = {foot.x - 15, foot.y - 11, foot.x + 15, foot.y + 11};
    g_autofree char *level = g_strdup_printf("%d", card->level);
    pen_fill(pen, box_around(PORTRAIT, RING_RADIUS - RING_WIDTH - 1), RING_RADIUS, theme->well);
    draw_arc(pen, 1, theme->edge);
    draw_arc(pen, card->progress, colour);
    if (card->wears_pack) {
        draw_pack(pen, card->portrait);
    } else {
        draw_figure(pen, card->figure);
    }
    pen_fill(pen, box_grow(pill, 2), 13, theme->paper);
    pen_fill(pen, pill, 11, colour);
    pen_write(pen, level, pill, (Words){"Sans Bold", 13, theme->paper, 0.5F});
}

static char *describe_age(const PetCardModel *card) {
    static const char *const STAGES[STAGE_COUNT] = {N_("Egg"), N_("Hatchling"), N_("Chick"),
                                                    N_("Fledgling"), N_("Adult")};
    return card->level > 0
               ? g_strdup_printf(_("%s, level %d"), _(STAGES[card->figure.stage]), card->level)
               : g_strdup(_("Still an egg"));
}

static char *describe_goal(const PetCardModel *card) {
    if (card->level == 0) {
        return g_strdup(_("Click it to hatch"));
    }
    return card->xp_to_go > 0
               ? g_strdup_printf(_("%d XP to level %d"), card->xp_to_go, card->level + 1)
               : g_strdup(_("Top level"));
}

static void draw_heading(const Pen *pen, const PetCardModel *card) {
    const Theme *theme = pen->theme;
    g_autofree char *age = describe_age(card);
    g_autofree char *goal = describe_goal(card);
    pen_write_to_fit(pen, card->name, (Box){TEXT_LEFT, 25, RIGHT, 63},
                     (Words){"Sans Bold", 23, theme->ink});
    pen_write(pen, age, (Box){TEXT_LEFT, 61, RIGHT, 81}, (Words){"Sans", 13, theme->faint});
    pen_write(pen, goal, (Box){TEXT_LEFT, 85, RIGHT, 105},
              (Words){"Sans Bold", 13, theme->tones[TONE_WORKING]});
}

static Box cell(int column, float top, float height) {
    float left = PADDING + COLUMN * (float)column;
    return (Box){left, top, left + COLUMN, top + height};
}

static void draw_tallies(const Pen *pen, const PetCardModel *card) {
    static const char *const LABELS[TALLY_COUNT] = {N_("Day streak"), N_("Turns"), N_("Verified"),
                                                    N_("Applied")};
    const Theme *theme = pen->theme;
    pen_fill(pen, (Box){PADDING, TALLIES_TOP, RIGHT, TALLIES_TOP + TALLIES_HEIGHT}, 14,
             theme->well);
    for (int i = 0; i < TALLY_COUNT; i++) {
        int count = card->tallies[i];
        g_autofree char *number =
            count < 100000 ? g_strdup_printf("%d", count) : g_strdup_printf("%dk", count / 1000);
        Box box = cell(i, TALLIES_TOP + 8, 24);
        bool is_aflame = i == TALLY_STREAK && count > 0;
        if (i > 0) {
            pen_fill(pen, (Box){box.left, box.top + 5, box.left + 1, box.top + TALLIES_HEIGHT - 21},
                     0, theme->edge);
        }
        box.left += is_aflame ? 17 : 0;
        float width = pen_write(pen, number, box, (Words){"Sans Bold", 17, theme->ink, 0.5F});
        if (is_aflame) {
            const Icon *flame = icon_named("streak");
            icon_draw(pen, flame, point_subtract(box_centre(box), (Point){width / 2 + 10, 0}), 16,
                      icon_colour(pen, flame), theme->well);
        }
        pen_write(pen, _(LABELS[i]), cell(i, TALLIES_TOP + 32, 16),
                  (Words){"Sans", 11, theme->faint, 0.5F});
    }
}

static void draw_shelf(const Pen *pen, const char *title, const Knob *knobs, float top) {
    const Theme *theme = pen->theme;
    pen_write(pen, title, (Box){PADDING + 2, top, RIGHT, top + 18},
              (Words){"Sans Bold", 11, theme->faint});
    for (int i = 0; i < PET_CARD_KNOBS; i++) {
        const Knob *knob = &knobs[i];
        knob_draw(pen, knob, box_centre(cell(i, top + 20, 2 * KNOB_RADIUS)), 1);
        pen_write(pen, knob->label, cell(i, top + 73, 16),
                  (Words){"Sans", 11, knob->is_locked ? theme->faint : theme->ink, 0.5F});
    }
}

cairo_surface_t *pet_card_draw(Typesetter *typesetter, const void *model) {
    const PetCardModel *card = model;
    Pen pen = pen_begin_panel(typesetter, card->style, (Point){PET_CARD_WIDTH, PET_CARD_HEIGHT},
                              THEMES[card->style.is_light].edge);
    draw_portrait(&pen, card);
    draw_heading(&pen, card);
    draw_tallies(&pen, card);
    draw_shelf(&pen, _("Wears"), card->wears, WEARS_TOP);
    draw_shelf(&pen, _("Tricks"), card->tricks, TRICKS_TOP);
    return paint_end(pen.cr);
}
