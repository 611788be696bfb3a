/* The island's state, shared by what shows the capsule (island.c), what moves it (touch.c) and its
 * card (card.c). */
#pragma once

#include "modules/dynamic_island/content.h"
#include "modules/dynamic_island/halo.h"
#include "modules/dynamic_island/metrics.h"
#include "modules/dynamic_island/portrait.h"
#include "ui/panel.h"

enum {
    TARGET_CAPSULE = MODULE_FIRST_TARGET,
    TARGET_CARD
};

typedef struct CardState {
    Panel panel;
    bool is_open;
    bool opened_itself;
    bool is_stale;
    Time filled_at;
    int last_ask_id;
    Browsing browsing;
    Time touched_at;     /* When the user last opened, clicked or scrolled it. */
    IdSet shown_results; /* To count as seen once it closes. */
    Point corner;
    CardLayout layout;  /* Of the one that is on show. */
    Time guarded_until; /* Its asks' buttons do nothing before this. */
    Action pressed;
    unsigned held_for_hotkeys; /* The modifiers of those that are taken, or 0. */
} CardState;

typedef struct Island {
    ModuleHost *host;
    Panel capsule;
    CardState card;
    Portrait portrait;
    Halo halo;
    Metrics metrics;
    Image *strip;
    int strip_key[4];

    IslandSettings place; /* Ahead of the settings while a drag is being saved. */
    int saves_pending;
    int settings_serial;
    bool is_shown;
    Box box;   /* The capsule's, in desktop pixels. */
    float out; /* 0 docked to 1 slid out. */
    Time shown_at;
    Time docks_at;    /* TIME_NEVER while the pointer is on it. */
    Time warns_until; /* News of a need or a failure keeps it out. */

    bool is_pressed;
    Point pressed_at;
    IslandDock pressed_in;
    Point grip;
    bool is_dragged;
} Island;

static inline const Screen *island_screen(const Island *island) {
    return &island->host->world->desk.screens[0];
}

Style island_style(const Island *island);
void island_input(void *state, Input input);

void card_set_open(Island *island, bool is_open);
void card_follow_asks(Island *island);
/* Also when it is closed, to let go of what it held. */
void card_show(Island *island, GArray *sprites);
void card_input(Island *island, Input input);
void card_report(const Island *island, json_object *data);
