#include "ui/question_art.h"

#define PADDING 16
#define GAP 8
#define BUTTON_HEIGHT 32
#define BLUE 0x2874e8
#define BLUE_LIT 0x4a8cf0
#define WHITE 0xffffff

Box question_button(Answer answer) {
    float width = (QUESTION_WIDTH - 2 * PADDING + GAP) / 2.0F;
    float left = PADDING + width * (float)answer;
    float bottom = QUESTION_HEIGHT - PADDING;
    return (Box){left, bottom - BUTTON_HEIGHT, left + width - GAP, bottom};
}

cairo_surface_t *question_draw(Typesetter *typesetter, const void *model) {
    const Question *question = model;
    Pen pen = pen_begin_panel(typesetter, question->style, (Point){QUESTION_WIDTH, QUESTION_HEIGHT},
                              THEMES[question->style.is_light].edge);
    const Theme *theme = pen.theme;
    pen_write(&pen, question->title, (Box){PADDING, 16, QUESTION_WIDTH - PADDING, 38},
              (Words){"Sans Bold", 12.5F, theme->ink, 0.5F});
    pen_write(&pen, question->detail, (Box){PADDING, 38, QUESTION_WIDTH - PADDING, 58},
              (Words){"Sans", 11, theme->faint, 0.5F});
    for (Answer answer = 0; answer < ANSWER_COUNT; answer++) {
        const uint32_t fills[ANSWER_COUNT][2] = {{theme->well, theme->edge}, {BLUE, BLUE_LIT}};
        Box box = question_button(answer);
        pen_fill(&pen, box, BUTTON_HEIGHT, fills[answer][question->hovered == answer]);
        pen_write(&pen, question->answers[answer], box_grow(box, -GAP),
                  (Words){"Sans Bold", 12.5F, answer == ANSWER_YES ? WHITE : theme->ink, 0.5F});
    }
    return paint_end(pen.cr);
}
