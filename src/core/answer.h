/* To a question with two buttons. ANSWER_COUNT stands for neither. */
#pragma once

typedef enum Answer {
    ANSWER_NO,
    ANSWER_YES,
    ANSWER_COUNT,
} Answer;
