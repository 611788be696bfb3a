/* The island's state, shared by what shows it (island.c) and what handles it (touch.c). */
#pragma once

#include "modules/dynamic_island/content.h"
#include "modules/dynamic_island/halo.h"
#include "modules/dynamic_island/panel.h"

enum {
    TARGET_CAPSULE = MODULE_FIRST_TARGET,
    TARGET_CARD
};
#define KEPT_RINGS 12

typedef struct KeptRing {
    Ring ring;
    Image *image;
} KeptRing;

typedef struct Island {
    ModuleHost *host;
    Panel capsule;
    Panel card;
    KeptRing rings[KEPT_RINGS];
    int next_ring;
    Halo halo;
    Image *strip;
    Ring strip_key;

    IslandSettings place; /* Ahead of the settings while a drag is being saved. */
    int saves_pending;
    int settings_serial;
    bool is_shown;
    Box box; /* The capsule's, in desktop pixels. */
    Point card_corner;
    float out; /* 0 docked to 1 slid out. */
    Time shown_at;
    Time docks_at; /* TIME_NEVER while the pointer is on it. */

    bool is_open;
    bool opened_itself;
    bool card_is_stale;
    Time card_filled_at;
    int last_ask_id;
    Scroll scroll;
    Time seen_at;
    CardLayout layout; /* Of the card that is on show, */
    Time layout_since; /* and since when its buttons have been where they are. */

    int pressed_target; /* 0 for none. */
    Point pressed_at;
    Point grip;
    bool is_dragged;
    Button pressed_button; /* Its ask_id is 0 for none. */
} Island;

void island_input(void *state, Input input);
