/* A small card with one question and two answers. */
#pragma once

#include "core/answer.h"
#include "ui/pen.h"

#define QUESTION_WIDTH 264
#define QUESTION_HEIGHT 118

typedef struct Question {
    Style style;
    char title[160];
    char detail[160];
    char answers[ANSWER_COUNT][48];
    Answer hovered; /* Or ANSWER_COUNT. */
} Question;

/* In points, from the card's corner. */
Box question_button(Answer answer);
cairo_surface_t *question_draw(Typesetter *typesetter, const void *model);
