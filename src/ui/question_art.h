/* A small card with one question and two answers. */
#pragma once

#include "ui/pen.h"

#define QUESTION_WIDTH 264
#define QUESTION_HEIGHT 118

typedef enum Answer {
    ANSWER_NO,
    ANSWER_YES,
    ANSWER_COUNT,
} Answer;

/* The texts last for ever. */
typedef struct Question {
    Style style;
    const char *title;
    const char *detail;
    const char *answers[ANSWER_COUNT];
    int64_t hovered; /* An Answer, or ANSWER_COUNT. It is this wide to leave no padding. */
} Question;

/* In points, from the card's corner. */
Box question_button(Answer answer);
cairo_surface_t *question_draw(Typesetter *typesetter, const void *model);
