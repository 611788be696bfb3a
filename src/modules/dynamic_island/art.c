#include "modules/dynamic_island/art.h"

#include "figure/figure.h"
#include "ui/paint.h"

#define PADDING 16
#define ASK_TITLE_HEIGHT 24
#define DETAIL_LINE_HEIGHT 16
#define BUTTON_HEIGHT 32
#define SESSION_HEIGHT 50
#define FOOTER_HEIGHT 26
#define PORTRAIT_RADIUS 11.5F
#define PORTRAIT_SIZE 36

typedef struct Theme {
    uint32_t paper;
    uint32_t well;
    uint32_t edge;
    uint32_t ink;
    uint32_t faint;
    uint32_t tones[5];
} Theme;

static const Theme THEMES[] = {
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

/* Draws in points, but sets text in pixels so that it is hinted for the screen. */
typedef struct Pen {
    cairo_t *cr;
    Typesetter *typesetter;
    const Theme *theme;
    float scale;
} Pen;

typedef struct Words {
    const char *font;
    float size;
    uint32_t colour;
    float align; /* 0 left to 1 right. */
} Words;

/* Centres the line on the box's height, and returns its width. */
static float write_line(const Pen *pen, const char *text, Box box, Words words) {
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

static void fill(const Pen *pen, Box box, float radius, uint32_t colour) {
    paint_round_box(pen->cr, box, radius);
    paint_colour(pen->cr, colour, 1);
    cairo_fill(pen->cr);
}

static Box around(Point centre, float radius) {
    return box_grow((Box){centre.x, centre.y, centre.x, centre.y}, radius);
}

static Pen begin_panel(Typesetter *typesetter, Style style, float height, uint32_t edge) {
    float scale = style.scale;
    float margin = roundf(ART_MARGIN * scale);
    Pen pen = {paint_begin((int)(ceilf(CAPSULE_WIDTH * scale) + 2 * margin),
                           (int)(ceilf(height * scale) + 2 * margin), scale),
               typesetter, &THEMES[style.is_light], scale};
    Box box = {0, 0, CAPSULE_WIDTH, height};
    cairo_translate(pen.cr, margin / scale, margin / scale);
    for (int ring = 1; ring < ART_MARGIN - 1; ring++) {
        paint_round_box(pen.cr, box_grow((Box){0, 3, box.right, height + 1}, (float)ring),
                        22 + ring);
        paint_colour(pen.cr, 0x000010, 0.035);
        cairo_fill(pen.cr);
    }
    fill(&pen, box, 22, edge);
    fill(&pen, box_grow(box, -1), 21, pen.theme->paper);
    return pen;
}

/* A sign as well as a colour, so that a tone is never told by colour alone. */
static void draw_sign(const Pen *pen, Point centre, Tone tone) {
    cairo_save(pen->cr);
    cairo_translate(pen->cr, centre.x, centre.y);
    paint_badge(pen->cr, tone, pen->theme->tones[tone], pen->theme->paper);
    cairo_restore(pen->cr);
}

cairo_surface_t *capsule_draw(Typesetter *typesetter, const void *model) {
    const Capsule *capsule = model;
    const Theme *theme = &THEMES[capsule->style.is_light];
    bool is_urgent = capsule->tone == TONE_ATTENTION;
    Pen pen = begin_panel(typesetter, capsule->style, CAPSULE_HEIGHT,
                          is_urgent ? theme->tones[TONE_ATTENTION] : theme->edge);
    Box room = {SEAT_X + 44, 0, CAPSULE_WIDTH - 18, CAPSULE_HEIGHT};
    if (capsule->tone != TONE_QUIET) {
        draw_sign(&pen, (Point){CAPSULE_WIDTH - 22, CAPSULE_HEIGHT / 2.0F}, capsule->tone);
        room.right -= 22;
    }
    if (capsule->others_waiting > 0) {
        g_autofree char *count = g_strdup_printf("+%d", capsule->others_waiting);
        room.right -= write_line(&pen, count, room,
                                 (Words){"Sans Bold", 12, theme->tones[TONE_ATTENTION], 1}) +
                      8;
    }
    if (capsule->time[0]) {
        room.right -=
            write_line(&pen, capsule->time, room, (Words){"Sans", 12, theme->faint, 1}) + 8;
    }
    write_line(&pen, capsule->line, room,
               (Words){"Sans", 13, capsule->tone == TONE_QUIET ? theme->faint : theme->ink});
    return paint_end(pen.cr);
}

static float detail_height(const AskRow *ask) {
    return (float)(MIN(ask->line_count, DETAIL_LINES) + (ask->line_count > DETAIL_LINES)) *
               DETAIL_LINE_HEIGHT +
           16;
}

CardLayout card_lay_out(const Card *card) {
    CardLayout layout = {0};
    float y = PADDING - 4;
    for (int i = 0; i < card->ask_count; i++) {
        const AskRow *ask = &card->asks[i];
        float top = y + ASK_TITLE_HEIGHT + 6 + detail_height(ask) + 10;
        float width = (CAPSULE_WIDTH - 2 * PADDING + 8) / (ask->offers_always ? 3.0F : 2.0F);
        float left = PADDING;
        for (Decision decision = 0; decision < DECISION_COUNT; decision++) {
            if (decision != DECISION_ALWAYS || ask->offers_always) {
                layout.buttons[layout.button_count++] =
                    (Button){ask->id, decision, {left, top, left + width - 8, top + BUTTON_HEIGHT}};
                left += width;
            }
        }
        layout.asks[i] = (Box){PADDING, y, CAPSULE_WIDTH - PADDING, top + BUTTON_HEIGHT};
        y = top + BUTTON_HEIGHT + 12;
    }
    layout.sessions_top = y;
    layout.height = y + (float)card->session_count * SESSION_HEIGHT + FOOTER_HEIGHT + 10;
    return layout;
}

static void draw_ask(const Pen *pen, const AskRow *ask, Box box) {
    const Theme *theme = pen->theme;
    Box title = {box.left + 26, box.top, box.right, box.top + ASK_TITLE_HEIGHT};
    draw_sign(pen, (Point){box.left + 9, box_centre(title).y}, TONE_ATTENTION);
    write_line(pen, ask->title, title, (Words){"Sans Bold", 12.5F, theme->ink});

    Box well = {box.left, title.bottom + 6, box.right, title.bottom + 6 + detail_height(ask)};
    Box line = {well.left + 10, well.top + 8, well.right - 4, well.top + 8 + DETAIL_LINE_HEIGHT};
    fill(pen, well, 10, theme->well);
    for (int i = 0; i < MIN(ask->line_count, DETAIL_LINES); i++) {
        write_line(pen, ask->lines[i], line, (Words){"Monospace", 11.5F, theme->ink});
        line.top += DETAIL_LINE_HEIGHT;
        line.bottom += DETAIL_LINE_HEIGHT;
    }
    if (ask->line_count > DETAIL_LINES) {
        g_autofree char *note =
            g_strdup_printf("Lines %d–%d of %d · scroll to read it all", ask->first_line + 1,
                            ask->first_line + DETAIL_LINES, ask->line_count);
        write_line(pen, note, line, (Words){"Sans", 11, theme->tones[TONE_ATTENTION]});
    }
}

static void draw_button(const Pen *pen, const Button *button) {
    static const char *const LABELS[DECISION_COUNT] = {"Deny", "Always", "Allow"};
    bool is_main = button->decision == DECISION_ALLOW;
    fill(pen, button->box, BUTTON_HEIGHT / 2.0F, is_main ? 0xffb224 : pen->theme->well);
    write_line(pen, LABELS[button->decision], button->box,
               (Words){"Sans Bold", 12.5F, is_main ? 0x241800 : pen->theme->ink, 0.5F});
}

static void draw_helper(const Pen *pen, Point centre) {
    fill(pen, around(centre, 6), 6, 0xffd24d);
    fill(pen, around((Point){centre.x - 2.3F, centre.y - 0.8F}, 0.9F), 1, 0x30201c);
    fill(pen, around((Point){centre.x + 2.3F, centre.y - 0.8F}, 0.9F), 1, 0x30201c);
    fill(pen, around((Point){centre.x, centre.y + 1.5F}, 1.2F), 1, 0xf07c1c);
}

static void draw_session(const Pen *pen, const SessionRow *row, float top) {
    const Theme *theme = pen->theme;
    Box first = {PADDING + 26, top + 7, CAPSULE_WIDTH - PADDING, top + 25};
    Box second = {first.left, first.bottom, first.right, first.bottom + 18};
    draw_sign(pen, (Point){PADDING + 9, first.bottom}, row->tone);
    first.right -= write_line(pen, row->time, first, (Words){"Sans", 11.5F, theme->faint, 1}) + 8;
    for (int i = 0; i < MIN(row->helpers, 4); i++) {
        draw_helper(pen, (Point){first.right - 6, box_centre(first).y});
        first.right -= 15;
    }
    if (row->plan_total > 0) {
        g_autofree char *count = g_strdup_printf("%d/%d", row->plan_done, row->plan_total);
        second.right -= write_line(pen, count, second, (Words){"Sans", 11.5F, theme->faint, 1}) + 6;
        Box bar = {second.right - 48, second.top + 7, second.right, second.top + 11};
        fill(pen, bar, 2, theme->edge);
        second.right = bar.left - 8;
        bar.right = bar.left + 48 * (float)row->plan_done / (float)row->plan_total;
        fill(pen, bar, 2, theme->tones[row->tone]);
    }
    write_line(pen, row->title, first, (Words){"Sans Bold", 12.5F, theme->ink});
    write_line(pen, row->detail, second, (Words){"Sans", 12, theme->faint});
}

static void draw_rule(const Pen *pen, float y) {
    fill(pen, (Box){PADDING, y, CAPSULE_WIDTH - PADDING, y + 1}, 0, pen->theme->well);
}

cairo_surface_t *card_draw(Typesetter *typesetter, const void *model) {
    const Card *card = model;
    CardLayout layout = card_lay_out(card);
    Pen pen =
        begin_panel(typesetter, card->style, layout.height, THEMES[card->style.is_light].edge);
    for (int i = 0; i < card->ask_count; i++) {
        draw_ask(&pen, &card->asks[i], layout.asks[i]);
    }
    for (int i = 0; i < layout.button_count; i++) {
        draw_button(&pen, &layout.buttons[i]);
    }
    float y = layout.sessions_top;
    for (int i = 0; i <= card->session_count; i++) {
        if (i > 0 || card->ask_count > 0) {
            draw_rule(&pen, y);
        }
        if (i < card->session_count) {
            draw_session(&pen, &card->sessions[i], y);
            y += SESSION_HEIGHT;
        }
    }
    write_line(&pen, card->footer,
               (Box){PADDING, y + 2, CAPSULE_WIDTH - PADDING, y + 2 + FOOTER_HEIGHT},
               (Words){"Sans", 11.5F, pen.theme->faint, 0.5F});
    return paint_end(pen.cr);
}

/* The face alone: the stance is left out, so that it stays framed however the pet slumps. */
static void draw_portrait(const Pen *pen, const Ring *ring) {
    Pose pose = mood_posture(ring->mood);
    pose.prop = PROP_NONE;
    pose.channel[POSE_SQUASH] = pose.channel[POSE_BOB] = pose.channel[POSE_ROLL] = 0;
    pose.channel[POSE_YAW] = ring->toward.x * PI / 9;
    pose.channel[POSE_PITCH] = -ring->toward.y * PI / 15;
    pose.channel[POSE_GAZE_X] = ring->toward.x * 0.5F;
    pose.channel[POSE_GAZE_Y] = ring->toward.y * 0.5F;
    Renderer *renderer = renderer_new();
    int size = (int)roundf(PORTRAIT_SIZE * pen->scale);
    FigureFrame frame = figure_draw(renderer, &pose, (FigureStyle){ring->look, size});
    cairo_surface_t *figure =
        cairo_image_surface_create_for_data((unsigned char *)frame.pixels, CAIRO_FORMAT_ARGB32,
                                            frame.width, frame.height, frame.stride * 4);
    cairo_arc(pen->cr, 0, 0, PORTRAIT_RADIUS, 0, TURN);
    cairo_scale(pen->cr, 1 / pen->scale, 1 / pen->scale);
    cairo_set_source_surface(
        pen->cr, figure, -frame.origin_x - roundf(ring->toward.x * (float)size * 0.05F),
        roundf((float)size * (0.47F + ring->toward.y * 0.08F)) - (float)frame.origin_y);
    cairo_fill(pen->cr);
    cairo_surface_finish(figure);
    cairo_surface_destroy(figure);
    renderer_free(renderer);
}

cairo_surface_t *ring_draw(const Ring *ring) {
    float scale = ring->style.scale;
    int half = (int)roundf(RING_SIDE * scale / 2);
    Pen pen = {paint_begin(2 * half, 2 * half, scale), NULL, &THEMES[ring->style.is_light], scale};
    cairo_translate(pen.cr, (float)half / scale, (float)half / scale);
    /* Opaque behind it, since without a compositor nothing can be faint. */
    fill(&pen, around((Point){0, 0}, RING_SIDE / 2.0F), RING_SIDE, pen.theme->paper);
    cairo_arc(pen.cr, 0, 0, ring->has_portrait ? PORTRAIT_RADIUS + 3 : 3, 0, TURN);
    paint_colour(pen.cr, pen.theme->tones[ring->tone],
                 1 - 0.55 * ring->breath / (RING_BREATHS - 1));
    cairo_set_line_width(pen.cr, ring->has_portrait ? 2 : 6);
    cairo_stroke(pen.cr);
    if (ring->has_portrait) {
        draw_portrait(&pen, ring);
    }
    return paint_end(pen.cr);
}

/* Longer when you are needed, so that this is not told by colour alone. */
cairo_surface_t *strip_draw(Style style, Tone tone, bool is_upright) {
    float length = STRIP_LENGTH * (tone == TONE_ATTENTION ? 2 : 1);
    Box box = {0, 0, is_upright ? STRIP_THICKNESS : length, is_upright ? length : STRIP_THICKNESS};
    Pen pen = {
        paint_begin((int)(box.right * style.scale), (int)(box.bottom * style.scale), style.scale),
        NULL, &THEMES[style.is_light]};
    fill(&pen, box, 2, pen.theme->tones[tone]);
    return paint_end(pen.cr);
}
