#include "ui/question_art.h"

#include <string.h>

#define WIDTH 264
#define WIDE_WIDTH 360
#define HEIGHT 118
#define LINES_TOP 66
#define ROW_COLUMNS 48
#define ROW_HEIGHT 16
#define LINE_GAP 3
#define OPTION_HEIGHT 28
#define TICK_BOX 16
#define PADDING 16
#define GAP 8
#define BUTTON_HEIGHT 32
#define BLUE 0x2874e8
#define BLUE_LIT 0x4a8cf0
#define WHITE 0xffffff

/* With room to spare, as the card is placed before any font is at hand. */
static float line_height(const char *line) {
    int columns = 0;
    for (; *line != '\n'; line = g_utf8_next_char(line)) {
        gunichar c = g_utf8_get_char(line);
        columns += g_unichar_iswide(c) ? 2 : 1;
    }
    int rows = 1 + columns / ROW_COLUMNS;
    return (float)rows * ROW_HEIGHT + LINE_GAP;
}

/* They stand in a well, if there are any. */
static float lines_height(const char *lines) {
    float height = *lines ? 3 * GAP : 0;
    for (; *lines; lines = strchr(lines, '\n') + 1) {
        height += line_height(lines);
    }
    return height;
}

Point question_size(const Question *question) {
    float more = lines_height(question->facts) + lines_height(question->warnings);
    return (Point){more > 0 ? WIDE_WIDTH : WIDTH,
                   HEIGHT + more + (*question->option ? OPTION_HEIGHT : 0)};
}

Box question_button(const Question *question, Answer answer) {
    Point size = question_size(question);
    float width = (size.x - 2 * PADDING + GAP) / 2.0F;
    float left = PADDING + width * (float)answer;
    float bottom = size.y - PADDING;
    return (Box){left, bottom - BUTTON_HEIGHT, left + width - GAP, bottom};
}

Box question_option(const Question *question) {
    Box yes = question_button(question, ANSWER_YES);
    float bottom = yes.top - GAP;
    return *question->option ? (Box){PADDING, bottom - OPTION_HEIGHT, yes.right, bottom} : (Box){0};
}

static void draw_option(const Pen *pen, const Question *question) {
    Box row = question_option(question);
    Point middle = {row.left + TICK_BOX / 2.0F, box_centre(row).y};
    Box box = box_around(middle, TICK_BOX / 2.0F);
    pen_fill(pen, box, 4, question->is_ticked ? BLUE : pen->theme->faint);
    if (question->is_ticked) {
        const Point tick[] = {point_add(middle, (Point){-4, 0}), point_add(middle, (Point){-1, 3}),
                              point_add(middle, (Point){4, -3})};
        paint_lines(pen->cr, tick, LENGTH_OF(tick));
        paint_colour(pen->cr, WHITE, 1);
        cairo_set_line_width(pen->cr, 2);
        cairo_stroke(pen->cr);
    } else {
        pen_fill(pen, box_grow(box, -1), 3, pen->theme->paper);
    }
    row.left = box.right + GAP;
    pen_write(pen, question->option, row, (Words){"Sans", 11, pen->theme->ink});
}

static void draw_lines(const Pen *pen, const char *lines, float top, uint32_t ground) {
    Box well = {PADDING, top, WIDE_WIDTH - PADDING, top + lines_height(lines) - GAP};
    if (*lines) {
        pen_fill(pen, well, 12, ground);
    }
    Box box = {well.left + 12, .right = well.right - 12, .bottom = top + GAP};
    for (; *lines; lines = strchr(lines, '\n') + 1) {
        g_autofree char *line = g_strndup(lines, strcspn(lines, "\n"));
        box.top = box.bottom;
        box.bottom += line_height(lines);
        pen_write_to_fit(pen, line, box, (Words){"Sans", 11, pen->theme->ink});
    }
}

cairo_surface_t *question_draw(Typesetter *typesetter, const void *model) {
    static const uint32_t AMBER[] = {0x45361a, 0xfdefd0};
    const Question *question = model;
    Point size = question_size(question);
    Pen pen =
        pen_begin_panel(typesetter, question->style, size, THEMES[question->style.is_light].edge);
    const Theme *theme = pen.theme;
    pen_write(&pen, question->title, (Box){PADDING, 16, size.x - PADDING, 38},
              (Words){"Sans Bold", 12.5F, theme->ink, 0.5F});
    pen_write(&pen, question->detail, (Box){PADDING, 38, size.x - PADDING, 58},
              (Words){"Sans", 11, theme->faint, 0.5F});
    draw_lines(&pen, question->facts, LINES_TOP, theme->well);
    draw_lines(&pen, question->warnings, LINES_TOP + lines_height(question->facts),
               AMBER[question->style.is_light]);
    if (*question->option) {
        draw_option(&pen, question);
    }
    for (Answer answer = 0; answer < ANSWER_COUNT; answer++) {
        const uint32_t fills[ANSWER_COUNT][2] = {{theme->well, theme->edge}, {BLUE, BLUE_LIT}};
        Box box = question_button(question, answer);
        pen_fill(&pen, box, BUTTON_HEIGHT, fills[answer][question->hovered == answer]);
        pen_write(&pen, question->answers[answer], box_grow(box, -GAP),
                  (Words){"Sans Bold", 12.5F, answer == ANSWER_YES ? WHITE : theme->ink, 0.5F});
    }
    return paint_end(pen.cr);
}
