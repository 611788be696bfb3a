#include "modules/dynamic_island/card_art.h"

#include <glib/gi18n.h>

#include "figure/flat/flat.h"

#define PADDING 16
#define RIGHT (CAPSULE_WIDTH - PADDING)
#define INDENT 26
#define GAP 8
#define ASK_TITLE_HEIGHT 24
#define LINE_HEIGHT 16
#define BUTTON_HEIGHT 32
#define SESSION_HEIGHT 50
#define FOOTER_HEIGHT 26
#define HOTKEYS_HEIGHT 20
#define TAG_WIDTH 44
#define MOST_HELPERS 4
#define HELPER_SIZE 16
#define AMBER 0xffb224
#define AMBER_LIT 0xffc65c
#define INK_ON_AMBER 0x241800

static float detail_height(const AskRow *ask) {
    int lines = MIN(ask->detail.line_count, DETAIL_LINES) + (ask->detail.line_count > DETAIL_LINES);
    return (float)(lines + 1) * LINE_HEIGHT;
}

/* Returns the bottom of the last. Short options go two to a row. */
static float lay_out_buttons(CardLayout *layout, const AskRow *ask, float top) {
    Action actions[ASK_MAX_OPTIONS + 1];
    int count = 0;
    for (Decision decision = 0; ask->option_count == 0 && decision < DECISION_COUNT; decision++) {
        if (decision != DECISION_ALWAYS || ask->offers_always) {
            actions[count++] = (Action){ask->id, BUTTON_DECISION, decision};
        }
    }
    for (int i = 0; i < ask->option_count + ask->picks_many; i++) {
        actions[count++] =
            (Action){ask->id, i < ask->option_count ? BUTTON_OPTION : BUTTON_DONE, i};
    }
    int columns = ask->has_long_options ? 1 : ask->option_count ? 2 : count;
    Box box = {0};
    for (int i = 0; i < count; i++) {
        int row = i / columns;
        float width = (float)(RIGHT - PADDING + GAP) / (float)MIN(columns, count - row * columns);
        box.left = PADDING + width * (float)(i % columns);
        box.top = top + (float)row * (BUTTON_HEIGHT + GAP);
        box = (Box){box.left, box.top, box.left + width - GAP, box.top + BUTTON_HEIGHT};
        layout->buttons[layout->button_count++] = (Button){actions[i], box};
    }
    return box.bottom;
}

CardLayout card_lay_out(const Card *card) {
    CardLayout layout = {0};
    float y = card->ask_count ? 12 : GAP;
    for (int i = 0; i < card->ask_count; i++) {
        const AskRow *ask = &card->asks[i];
        float top = y + ASK_TITLE_HEIGHT + 6 + detail_height(ask) + 10;
        layout.asks[i] = (Box){PADDING, y, RIGHT, lay_out_buttons(&layout, ask, top)};
        layout.asks[i].bottom += ask->hotkeys[0] ? HOTKEYS_HEIGHT : 0;
        y = layout.asks[i].bottom + (i + 1 < card->ask_count ? 20 : 12);
    }
    layout.ask_button_count = layout.button_count;
    for (int i = 0; i < card->session_count; i++) {
        const SessionRow *row = &card->sessions[i];
        Box box = {GAP, y, CAPSULE_WIDTH - GAP,
                   y + SESSION_HEIGHT + (float)row->earlier_count * LINE_HEIGHT};
        layout.buttons[layout.button_count++] = (Button){{row->key, BUTTON_SESSION, 0}, box};
        y = box.bottom;
    }
    y += card->note_count ? (float)card->note_count * LINE_HEIGHT + GAP : 0;
    layout.height = y + FOOTER_HEIGHT + (card->ask_count + card->session_count ? GAP : GAP + 2);
    return layout;
}

static void draw_title(const Pen *pen, const char *title, const char *tag, Box line) {
    Box name = {line.left, line.top, line.right - (*tag ? TAG_WIDTH : 0), line.bottom};
    line.left += pen_write(pen, title, name, (Words){"Sans Bold", 12.5F, pen->theme->ink}) + 6;
    pen_write(pen, tag, line, (Words){"Sans", 11, pen->theme->faint});
}

static void draw_ask(const Pen *pen, const AskRow *ask, Box box) {
    const Theme *theme = pen->theme;
    Words words = ask->option_count ? (Words){"Sans", 12, theme->ink}
                                    : (Words){"Monospace", 11.5F, theme->ink};
    Box title = {box.left + INDENT, box.top, box.right, box.top + ASK_TITLE_HEIGHT};
    pen_sign(pen, (Point){box.left + 9, box_centre(title).y}, TONE_ATTENTION);
    draw_title(pen, ask->title, ask->tag, title);
    pen_write(pen, ask->hotkeys, (Box){box.left, box.bottom - 12, box.right, box.bottom + 2},
              (Words){"Sans", 11, theme->faint, 0.5F});

    Box well = {box.left, title.bottom + 6, box.right, title.bottom + 6 + detail_height(ask)};
    Box line = {well.left + 10, well.top + GAP, well.right - 4, well.top + GAP + LINE_HEIGHT};
    pen_fill(pen, well, 10, theme->well);
    for (int i = 0; i < MIN(ask->detail.line_count, DETAIL_LINES); i++) {
        pen_write(pen, ask->detail.lines[i], line, words);
        line.top += LINE_HEIGHT;
        line.bottom += LINE_HEIGHT;
    }
    if (ask->detail.line_count > DETAIL_LINES) {
        g_autofree char *note = g_strdup_printf(
            _("Lines %d–%d of %d · scroll to read it all"), ask->detail.first_line + 1,
            ask->detail.first_line + DETAIL_LINES, ask->detail.line_count);
        pen_write(pen, note, line, (Words){"Sans Bold", 10.5F, theme->tones[TONE_ATTENTION]});
    }
}

static void draw_button(const Pen *pen, const AskRow *ask, Button button, bool is_hovered) {
    static const char *const DECISIONS[DECISION_COUNT] = {N_("Deny"), N_("Always"), N_("Allow")};
    const Theme *theme = pen->theme;
    Action action = button.action;
    bool is_ticked = action.kind == BUTTON_OPTION && ask->picks >> action.index & 1;
    bool is_main = action.kind == BUTTON_DONE
                       ? ask->picks != 0
                       : action.kind == BUTTON_DECISION && action.index == DECISION_ALLOW;
    const char *label = action.kind == BUTTON_OPTION ? ask->options[action.index]
                        : action.kind == BUTTON_DONE ? _("Send")
                                                     : _(DECISIONS[action.index]);
    bool is_listed = action.kind == BUTTON_OPTION && ask->has_long_options;
    uint32_t ink = is_main                      ? INK_ON_AMBER
                   : is_ticked                  ? theme->paper
                   : action.kind == BUTTON_DONE ? theme->faint
                                                : theme->ink;
    pen_fill(pen, button.box, BUTTON_HEIGHT,
             is_main      ? (is_hovered ? AMBER_LIT : AMBER)
             : is_ticked  ? theme->ink
             : is_hovered ? theme->edge
                          : theme->well);
    pen_write(pen, label, box_grow(button.box, is_listed ? -14 : -GAP),
              (Words){"Sans Bold", 12.5F, ink, is_listed ? 0 : 0.5F});
}

/* From the right end of the line. Returns their width. */
static float draw_helpers(const Pen *pen, int count, Box line) {
    if (count <= 0) {
        return 0;
    }
    /* One is drawn, and stamped on whole pixels. */
    int side = (int)roundf((HELPER_SIZE + 3) * pen->scale);
    Scene scene;
    scene_build(&scene, &(Pose){0}, (FigureStyle){LOOK_SUNNY, .stage = STAGE_CHICK});
    scene.shadow_opacity = 0;
    cairo_t *cr = paint_begin(side, side, 1);
    cairo_translate(cr, side / 2.0, roundf((HELPER_SIZE + 1) * pen->scale));
    flat_draw(cr, &scene, HELPER_SIZE * pen->scale);
    cairo_surface_t *helper = paint_end(cr);

    double x = line.right;
    double y = line.top;
    cairo_user_to_device(pen->cr, &x, &y);
    cairo_save(pen->cr);
    cairo_identity_matrix(pen->cr);
    for (int i = 1; i <= count; i++) {
        cairo_set_source_surface(pen->cr, helper, round(x) - i * side, round(y));
        cairo_paint(pen->cr);
    }
    cairo_restore(pen->cr);
    cairo_surface_destroy(helper);
    return (float)(count * side) / pen->scale;
}

/* Returns its width. */
static float draw_plan(const Pen *pen, const SessionRow *row, Box line) {
    g_autofree char *count = g_strdup_printf("%d/%d", row->plan_done, row->plan_total);
    float right =
        line.right - pen_write(pen, count, line, (Words){"Sans", 11.5F, pen->theme->faint, 1}) - 6;
    Box bar = {right - 48, line.top + 7, right, line.top + 11};
    pen_fill(pen, bar, 2, pen->theme->edge);
    bar.right = mix(bar.left, right, (float)row->plan_done / (float)row->plan_total);
    pen_fill(pen, bar, 2, pen->theme->tones[row->tone]);
    return line.right - bar.left + GAP;
}

static void draw_heading(const Pen *pen, const SessionRow *row, Box line) {
    const Theme *theme = pen->theme;
    if (row->is_unseen) {
        Box pill = {line.right - 40, line.top + 1, line.right, line.bottom - 1};
        pen_fill(pen, pill, GAP, theme->tones[row->tone]);
        pen_write(pen, _("New"), pill, (Words){"Sans Bold", 10, theme->paper, 0.5F});
        line.right = pill.left - GAP;
    }
    line.right -= pen_write(pen, row->time, line, (Words){"Sans", 11.5F, theme->faint, 1}) + GAP;
    line.right -= draw_helpers(pen, MIN(row->helpers, MOST_HELPERS), line);
    draw_title(pen, row->title, row->tag, line);
}

static void draw_session(const Pen *pen, const SessionRow *row, float top) {
    const Theme *theme = pen->theme;
    Box line = {PADDING + INDENT, top + 7, RIGHT, top + 25};
    pen_sign(pen, (Point){PADDING + 9, line.bottom}, row->tone);
    draw_heading(pen, row, line);
    line = (Box){line.left, line.bottom, RIGHT, line.bottom + 18};
    line.right -= row->plan_total > 0 ? draw_plan(pen, row, line) : 0;
    pen_write(pen, row->detail, line,
              (Words){"Sans", 12, row->tone == TONE_QUIET ? theme->faint : theme->ink});
    for (int i = 0; i < row->earlier_count; i++) {
        line = (Box){line.left, line.bottom, RIGHT, line.bottom + LINE_HEIGHT};
        pen_fill(pen, box_around((Point){PADDING + 9, box_centre(line).y}, 2), 2, theme->edge);
        pen_write(pen, row->earlier[i], line, (Words){"Sans", 11, theme->faint});
    }
}

static void draw_rule(const Pen *pen, float y) {
    pen_fill(pen, (Box){PADDING, y, RIGHT, y + 1}, 0, pen->theme->well);
}

cairo_surface_t *card_draw(Typesetter *typesetter, const void *model) {
    const Card *card = model;
    const Theme *theme = &THEMES[card->style.is_light];
    CardLayout layout = card_lay_out(card);
    Pen pen = pen_begin_panel(typesetter, card->style, (Point){CAPSULE_WIDTH, layout.height},
                              theme->edge);
    const Button *button = layout.buttons;
    for (const AskRow *ask = card->asks; ask < card->asks + card->ask_count; ask++) {
        draw_ask(&pen, ask, layout.asks[ask - card->asks]);
        for (; button < layout.buttons + layout.ask_button_count &&
               button->action.owner == (uint64_t)ask->id;
             button++) {
            draw_button(&pen, ask, *button, actions_equal(button->action, card->hovered));
        }
        draw_rule(&pen, layout.asks[ask - card->asks].bottom + 11);
    }
    for (int i = 0; i < card->session_count; i++, button++) {
        if (actions_equal(button->action, card->hovered)) {
            pen_fill(&pen,
                     (Box){GAP, button->box.top + 1, button->box.right, button->box.bottom - 2}, 14,
                     theme->well);
        }
        draw_session(&pen, &card->sessions[i], button->box.top);
        draw_rule(&pen, button->box.bottom - 1);
    }
    Box footer = {PADDING, layout.height - GAP - FOOTER_HEIGHT, RIGHT, layout.height - GAP + 2};
    for (int i = 0; i < card->note_count; i++) {
        float top = footer.top - (float)(card->note_count - i) * LINE_HEIGHT;
        pen_write(&pen, card->notes[i], (Box){PADDING, top, RIGHT, top + LINE_HEIGHT},
                  (Words){"Sans", 11, theme->faint, 0.5F});
    }
    pen_write(&pen, card->footer, footer,
              (Words){card->footer_is_notice ? "Sans Bold" : "Sans", 11.5F,
                      card->footer_is_notice ? theme->ink : theme->faint, 0.5F});
    return paint_end(pen.cr);
}
