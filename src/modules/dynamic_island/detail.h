/* A request's command, path or question, wrapped for the card. */
#pragma once

#include "modules/module.h"

#define DETAIL_LINES 6
#define LINE_BYTES 256

typedef struct Detail {
    int ask_id;
    int first_line;
    int line_count; /* Of the whole text. */
    char lines[DETAIL_LINES][LINE_BYTES];
} Detail;

/* Does nothing if it already holds these lines, since a text can be 64 KiB long. */
void detail_wrap(Detail *detail, const Ask *ask, int first_line);
