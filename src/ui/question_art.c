#include "ui/question_art.h"

#define HEIGHT 118
#define OPTION_HEIGHT 24
#define TICK_BOX 16
#define WRAP_HEIGHT 32
#define PADDING 16
#define GAP 8
#define BUTTON_HEIGHT 32
#define BLUE 0x2874e8
#define BLUE_LIT 0x4a8cf0
#define WHITE 0xffffff

Point question_size(const Question *question) {
    return (Point){QUESTION_WIDTH, HEIGHT + (*question->option ? WRAP_HEIGHT + OPTION_HEIGHT : 0)};
}

Box question_option(const Question *question) {
    float bottom = question_button(question, ANSWER_NO).top - GAP;
    return *question->option
               ? (Box){PADDING, bottom - OPTION_HEIGHT, QUESTION_WIDTH - PADDING, bottom}
               : (Box){0};
}

Box question_button(const Question *question, Answer answer) {
    float width = (QUESTION_WIDTH - 2 * PADDING + GAP) / 2.0F;
    float left = PADDING + width * (float)answer;
    float bottom = question_size(question).y - PADDING;
    return (Box){left, bottom - BUTTON_HEIGHT, left + width - GAP, bottom};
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

cairo_surface_t *question_draw(Typesetter *typesetter, const void *model) {
    const Question *question = model;
    Pen pen = pen_begin_panel(typesetter, question->style, question_size(question),
                              THEMES[question->style.is_light].edge);
    const Theme *theme = pen.theme;
    pen_write(&pen, question->title, (Box){PADDING, 16, QUESTION_WIDTH - PADDING, 38},
              (Words){"Sans Bold", 12.5F, theme->ink, 0.5F});
    Box detail = {PADDING, 38, QUESTION_WIDTH - PADDING, 58};
    Words faint = {"Sans", 11, theme->faint, 0.5F};
    if (*question->option) {
        detail.bottom += WRAP_HEIGHT;
        pen_write_to_fit(&pen, question->detail, detail, faint);
        draw_option(&pen, question);
    } else {
        pen_write(&pen, question->detail, detail, faint);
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
