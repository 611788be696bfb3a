/* The round menu and the pet's card. One of them at most is open, and it has the pointer and keys.
 */
#pragma once

#include "desktop/app.h"
#include "ui/panel.h"
#include "ui/pet_card_art.h"
#include "ui/ring_art.h"

#define TARGET_POPUP (MODULE_FIRST_TARGET + 100)
#define NO_KNOB (-1)

typedef enum Popup {
    POPUP_NONE,
    POPUP_RING,
    POPUP_CARD,
} Popup;

/* An entry as it stands now. */
typedef struct Offer {
    const MenuEntry *entry;
    void *owner; /* The state of the module that lists it. */
    EntryState state;
} Offer;

typedef struct Ring {
    Panel panel;
    const MenuEntry *opener; /* NULL for the first ring. */
    Offer offers[RING_MAX_KNOBS];
    int count;
    int lit;
    int pressed;
    Time turned_at; /* When this ring took the place of another. */
} Ring;

typedef struct Click {
    Time at;
    Point pointer;
} Click;

typedef struct Menu {
    App *app;
    Popup open;
    int slot; /* Of the pet that it is, or was last, for. */
    Ring ring;
    Panel card;

    Box pet_box; /* Where the pet was when it opened. */
    bool pet_was_visible;
    Box box;       /* In desktop pixels, */
    float scale;   /* of which there are this many to its point. */
    Time shown_at; /* TIME_NEVER until it has been drawn. */
    Time closes_at;

    Click last_press;
    bool is_pet_pressed;
    bool is_second_press; /* Of a double click. */
} Menu;

/* One that has been closed gives way to nobody, who has no screen. */
static inline const Pet *menu_pet(const Menu *menu) {
    const Pet *pet = world_pet(&menu->app->world, menu->slot);
    return pet ? pet : &menu->app->world.nobody;
}

/* menu.c: opening, closing and placing. */

void menu_open(Menu *menu, Popup popup);
/* Sets `box` and `scale` for a popup of this size in points. */
void menu_place(Menu *menu, Point size);
/* 0 to 1: how far along an animation is that began at `since`. */
float menu_progress(const Menu *menu, Time since);

/* entries.c: what the pet itself offers. */

extern const MenuEntry MENU_ENTRIES[];

/* registry.c: every active module's entries, through the user's layout. */

/* Fills `offers` with the ring that `opener` opens, or the first, and returns how many it gave. */
int registry_list(const App *app, const MenuEntry *opener, Offer *offers, int room);
/* The entry that opens the ring that `entry` is in. NULL for the first ring. */
const MenuEntry *registry_parent(const App *app, const MenuEntry *entry);
Offer registry_judge(const App *app, const MenuEntry *entry, void *owner);
/* `knob` must be zeroed. */
void offer_fill_knob(Offer offer, Knob *knob);
void offer_report(Offer offer, json_object *item);

/* ring.c and pet_card.c: the two popups. */

/* Returns false if the first ring is empty. */
bool ring_begin(Menu *menu);
void ring_update(Menu *menu);
void ring_input(Menu *menu, Input input);
void ring_report(const Menu *menu, json_object *data);

void pet_card_update(Menu *menu);
void pet_card_input(Menu *menu, Input input);
void pet_card_report(const Menu *menu, json_object *data);
