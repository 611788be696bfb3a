/* The desktop as the pet knows it. A back end fills this in. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "core/geometry.h"

#define DESK_MAX_SCREENS 16
/* Of more, the topmost are kept. */
#define DESK_MAX_WINDOWS 256
#define DESK_MAX_SLOTS 48
#define SCREEN_NAME_BYTES 64

typedef struct Screen {
    char name[SCREEN_NAME_BYTES];
    Box bounds;
    Box work; /* What panels leave. */
    float scale;
    Box logical;      /* `bounds` in a Wayland compositor's own coordinates. */
    bool is_stand_in; /* It never becomes a pet's own. */
} Screen;

typedef enum WindowKind {
    WINDOW_NORMAL,
    WINDOW_PANEL,
    WINDOW_MENU, /* Open for a moment: nothing to stand on, and it covers no perch. */
    WINDOW_KIND_COUNT,
} WindowKind;

typedef struct DeskWindow {
    uint32_t id;
    WindowKind kind;
    Box frame; /* With its title bar, without its shadow. */
    bool is_focused;
    bool is_fullscreen;
    bool wants_attention; /* By the urgency hint, or a new badge on its program's launcher. */
    int pid;              /* Of its program, or 0. */
    uint32_t programs[2]; /* desk_program_key() of each name that its program goes by, or 0. */
    Box trim;             /* How much of each side of the frame is title bar or border. */
} DeskWindow;

/* The id of the island's. */
#define SEAT_SLOT_ID 0x7fffffffU

/* A seat, or an edge, that something offers the pet. */
typedef struct DeskSlot {
    uint32_t id;
    Point seat; /* The left end of an edge. */
    float length;
    uint32_t window; /* The one that it is in, or 0 if nothing can cover it. */
} DeskSlot;

typedef struct Desk {
    Screen screens[DESK_MAX_SCREENS]; /* The primary one first. */
    int screen_count;
    DeskWindow windows[DESK_MAX_WINDOWS]; /* Only those in view, bottom to top. */
    int window_count;
    DeskSlot slots[DESK_MAX_SLOTS];
    int slot_count;
} Desk;

/* Each gives NULL if there is none. */
const Screen *desk_screen_named(const Desk *desk, const char *name);
const Screen *desk_screen_nearest(const Desk *desk, Point point);
const DeskWindow *desk_window(const Desk *desk, uint32_t id);
const DeskWindow *desk_focused_window(const Desk *desk);
const DeskSlot *desk_slot(const Desk *desk, uint32_t id);

/* Screens of unlike scale line up in `logical` alone. Where that is not given, it is `bounds`. */
Box screen_logical(const Screen *screen);
Point screen_to_logical(const Screen *screen, Point point);
/* A point in the pixels of `from`, as those of `to` would have it if they reached so far. */
Point screen_carry(const Screen *from, const Screen *to, Point point);

/* The same for names that differ only in case and punctuation, and never 0. */
uint32_t desk_program_key(const char *name, size_t length);

/* Whether a fullscreen window is what the screen shows. */
bool desk_is_fullscreen(const Desk *desk, const Screen *screen);
/* Whether maximised or tiled windows leave next to none of the work area free. */
bool desk_is_crowded(const Desk *desk, const Screen *screen);
bool desk_has_menu_in(const Desk *desk, Box box);
