/* The desktop as the pet knows it. A back end fills this in. */
#pragma once

#include <stdint.h>

#include "core/geometry.h"

#define DESK_MAX_SCREENS 16
/* Of more, the topmost are kept. */
#define DESK_MAX_WINDOWS 256
#define DESK_MAX_SLOTS 16
#define SCREEN_NAME_BYTES 64

typedef struct Screen {
    char name[SCREEN_NAME_BYTES];
    Box bounds;
    Box work; /* What panels leave. */
    float scale;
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
} DeskWindow;

/* The id of the island's. */
#define SEAT_SLOT_ID 0x7fffffffU

/* A seat that something offers the pet. */
typedef struct DeskSlot {
    uint32_t id;
    Point seat;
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

/* Whether a fullscreen window is what the screen shows. */
bool desk_is_fullscreen(const Desk *desk, const Screen *screen);
/* Whether maximised or tiled windows leave next to none of the work area free. */
bool desk_is_crowded(const Desk *desk, const Screen *screen);
bool desk_has_menu_in(const Desk *desk, Box box);
