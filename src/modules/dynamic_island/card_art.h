/* What the island's card looks like, and where its buttons are. */
#pragma once

#include "modules/dynamic_island/art.h"
#include "modules/dynamic_island/detail.h"

#define CARD_MAX_ASKS 3
#define CARD_MAX_SESSIONS 6
#define CARD_MAX_BUTTONS (CARD_MAX_ASKS * (ASK_MAX_OPTIONS + 1) + CARD_MAX_SESSIONS)
#define EARLIER_STEPS (SESSION_LATEST_STEPS - 1)
#define TAG_BYTES 8

typedef enum ButtonKind {
    BUTTON_NONE,
    BUTTON_DECISION,
    BUTTON_OPTION,
    BUTTON_DONE, /* Sends the options that are ticked. */
    BUTTON_SESSION,
} ButtonKind;

typedef struct Action {
    uint64_t owner; /* An ask's id, or a session_key(). */
    ButtonKind kind;
    int index; /* A Decision, or an option's. */
} Action;

typedef struct AskRow {
    int id;
    int offers_always;
    int option_count;
    int picks_many;
    unsigned picks;
    int has_long_options;
    Detail detail;
    char title[STATUS_LINE_BYTES];
    char tag[TAG_BYTES];
    char options[ASK_MAX_OPTIONS][LINE_BYTES];
    char hotkeys[LINE_BYTES]; /* Empty but for the request that they answer. */
} AskRow;

typedef struct SessionRow {
    uint64_t key;
    Tone tone;
    int is_unseen;
    int helpers;
    int plan_done;
    int plan_total;
    int earlier_count;
    char title[LINE_BYTES];
    char tag[TAG_BYTES];
    char detail[LINE_BYTES];
    char earlier[EARLIER_STEPS][LINE_BYTES];
    char time[TIME_BYTES];
} SessionRow;

typedef struct Card {
    Style style;
    Action hovered;
    int ask_count;
    int session_count;
    int first_session;
    int footer_is_notice;
    AskRow asks[CARD_MAX_ASKS];
    SessionRow sessions[CARD_MAX_SESSIONS];
    int note_count;
    char notes[METRIC_COUNT][LINE_BYTES]; /* Why metrics have no reading. */
    char footer[LINE_BYTES];
} Card;

typedef struct Button {
    Action action;
    Box box;
} Button;

/* From the card's top left corner. */
typedef struct CardLayout {
    Box asks[CARD_MAX_ASKS];
    Button buttons[CARD_MAX_BUTTONS]; /* The asks' come first. */
    int button_count;
    int ask_button_count;
    float height;
} CardLayout;

static inline bool actions_equal(Action a, Action b) {
    return a.owner == b.owner && a.kind == b.kind && a.index == b.index;
}

CardLayout card_lay_out(const Card *card);
/* The caller destroys the surface. */
cairo_surface_t *card_draw(Typesetter *typesetter, const void *model);
