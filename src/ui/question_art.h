/* A small card with one question, two answers, and perhaps a box to tick. */
#pragma once

#include <stdbool.h>

#include "core/answer.h"
#include "ui/pen.h"

#define QUESTION_LINES_BYTES 2048

typedef struct Question {
    Style style;
    char title[160];
    char detail[160];
    char facts[QUESTION_LINES_BYTES]; /* Each line ends with a line feed. */
    char warnings[QUESTION_LINES_BYTES];
    char answers[ANSWER_COUNT][48];
    Answer hovered;  /* Or ANSWER_COUNT. */
    char option[96]; /* Empty for none. */
    bool is_ticked;
} Question;

/* In points, from the card's corner. */
Point question_size(const Question *question);
Box question_button(const Question *question, Answer answer);
Box question_option(const Question *question);
cairo_surface_t *question_draw(Typesetter *typesetter, const void *model);
