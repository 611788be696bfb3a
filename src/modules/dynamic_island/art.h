/* What the island and its card look like. Each model is plain data, zeroed before it is filled, so
 * that it can be compared by bytes and handed to the text thread. Lengths are in points. */
#pragma once

#include "core/look.h"
#include "core/mood.h"
#include "core/sessions.h"
#include "modules/module.h"
#include "ui/typesetter.h"

#define ART_MARGIN 8 /* For the shadow, on every side. */
#define CAPSULE_WIDTH 400
#define CAPSULE_HEIGHT 44
#define SEAT_X 36
#define RING_SIDE 34
#define RING_BREATHS 5
#define STRIP_LENGTH 120
#define STRIP_THICKNESS 6

#define CARD_MAX_ASKS 3
#define CARD_MAX_SESSIONS 6
#define CARD_MAX_BUTTONS (CARD_MAX_ASKS * DECISION_COUNT)
#define DETAIL_LINES 5
#define DETAIL_COLUMNS 46
#define LINE_BYTES 256

typedef struct Style {
    float scale;
    int is_light;
} Style;

typedef struct Capsule {
    Style style;
    Tone tone;
    int others_waiting;
    char line[STATUS_LINE_BYTES];
    char time[16];
} Capsule;

typedef struct AskRow {
    int id;
    int offers_always;
    int first_line;
    int line_count; /* Of the whole detail. */
    char title[STATUS_LINE_BYTES];
    char lines[DETAIL_LINES][LINE_BYTES];
} AskRow;

typedef struct SessionRow {
    Tone tone;
    int helpers;
    int plan_done;
    int plan_total;
    char title[LINE_BYTES];
    char detail[LINE_BYTES];
    char time[16];
} SessionRow;

typedef struct Card {
    Style style;
    int ask_count;
    int session_count;
    AskRow asks[CARD_MAX_ASKS];
    SessionRow sessions[CARD_MAX_SESSIONS];
    char footer[LINE_BYTES];
} Card;

typedef struct Button {
    int ask_id;
    Decision decision;
    Box box;
} Button;

/* From the card's top left corner. */
typedef struct CardLayout {
    Box asks[CARD_MAX_ASKS];
    Button buttons[CARD_MAX_BUTTONS];
    int button_count;
    float sessions_top;
    float height;
} CardLayout;

typedef struct Ring {
    Style style;
    Tone tone;
    int breath;
    int has_portrait;
    Look look;
    Mood mood;
    Point toward; /* Where the pet is, from -1 to 1, y up. */
} Ring;

CardLayout card_lay_out(const Card *card);

/* The caller destroys these surfaces. */
cairo_surface_t *capsule_draw(Typesetter *typesetter, const void *model);
cairo_surface_t *card_draw(Typesetter *typesetter, const void *model);
cairo_surface_t *ring_draw(const Ring *ring);
cairo_surface_t *strip_draw(Style style, Tone tone, bool is_upright);
