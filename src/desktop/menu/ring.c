/* The ring that is open: what is in it, and what the pointer and the keys do there. */
#include "desktop/menu/menu.h"

#include <glib/gi18n.h>

#include "ipc/fields.h"

/* A knob takes the pointer from this far, in its own radii. */
#define REACH 1.5F

static const MenuEntry BACK = {"back", NULL, N_("Back"), "back"};

static int index_of(const Ring *ring, const MenuEntry *entry) {
    for (int i = 0; i < ring->count; i++) {
        if (ring->offers[i].entry == entry) {
            return i;
        }
    }
    return NO_KNOB;
}

static const MenuEntry *entry_at(const Ring *ring, int index) {
    return index == NO_KNOB ? NULL : ring->offers[index].entry;
}

/* Entries come and go while it is open. Returns whether there are any. */
static bool refill(Menu *menu) {
    Ring *ring = &menu->ring;
    const MenuEntry *lit = entry_at(ring, ring->lit);
    const MenuEntry *pressed = entry_at(ring, ring->pressed);
    int count = registry_list(menu->app, ring->opener, ring->offers,
                              RING_MAX_KNOBS - (ring->opener != NULL));
    ring->count = count;
    if (ring->opener) {
        ring->offers[ring->count++] = (Offer){&BACK};
    }
    ring->lit = index_of(ring, lit);
    ring->pressed = index_of(ring, pressed);
    return count > 0;
}

static bool turn_to(Menu *menu, const MenuEntry *opener) {
    Ring *ring = &menu->ring;
    ring->opener = opener;
    ring->lit = ring->pressed = NO_KNOB;
    ring->turned_at = menu->app->world.senses.now;
    return refill(menu);
}

bool ring_begin(Menu *menu) {
    return turn_to(menu, NULL);
}

static RingShape shape_of(const Ring *ring) {
    return (RingShape){ring->count, ring->opener != NULL};
}

void ring_update(Menu *menu) {
    Ring *ring = &menu->ring;
    if (!refill(menu)) {
        menu_open(menu, POPUP_NONE);
        return;
    }
    float radius = ring_radius(shape_of(ring));
    menu_place(menu, (Point){2 * radius, 2 * radius});

    g_autofree RingModel *model = g_new0(RingModel, 1);
    model->style = panel_style(ring->panel.host, menu->scale);
    model->shape = shape_of(ring);
    model->opened = menu_progress(menu, menu->shown_at);
    model->dealt = menu_progress(menu, MAX(menu->shown_at, ring->turned_at));
    g_strlcpy(model->title, ring->opener ? _(ring->opener->label) : menu_pet(menu)->traits.name,
              sizeof model->title);
    for (int i = 0; i < ring->count; i++) {
        offer_fill_knob(ring->offers[i], &model->knobs[i]);
        model->knobs[i].is_lit = i == ring->lit;
    }
    panel_want(&ring->panel, model);
}

static Point knob_centre(const Menu *menu, int index) {
    return point_add(box_centre(menu->box),
                     point_scale(ring_knob_place(shape_of(&menu->ring), index), menu->scale));
}

static bool is_within(const Menu *menu, Point pointer, float radius) {
    return point_distance(pointer, box_centre(menu->box)) <= radius * menu->scale;
}

static bool is_on_ring(const Menu *menu, Point pointer) {
    return is_within(menu, pointer, ring_radius(shape_of(&menu->ring)));
}

static int knob_at(const Menu *menu, Point pointer) {
    int nearest = NO_KNOB;
    float least = REACH * KNOB_RADIUS * menu->scale;
    for (int i = 0; i < menu->ring.count; i++) {
        float distance = point_distance(pointer, knob_centre(menu, i));
        if (distance < least) {
            nearest = i;
            least = distance;
        }
    }
    return is_on_ring(menu, pointer) && !is_within(menu, pointer, RING_HUB_RADIUS) ? nearest
                                                                                   : NO_KNOB;
}

static void go_back(Menu *menu) {
    const MenuEntry *opener = menu->ring.opener;
    if (opener && turn_to(menu, registry_parent(menu->app, opener))) {
        menu->ring.lit = index_of(&menu->ring, opener);
    } else {
        menu_open(menu, POPUP_NONE);
    }
}

static void choose(Menu *menu, int index) {
    if (index == NO_KNOB || menu->ring.offers[index].state == ENTRY_LOCKED) {
        return;
    }
    Offer offer = menu->ring.offers[index];
    if (offer.entry == &BACK) {
        go_back(menu);
    } else if (!offer.entry->run) {
        turn_to(menu, offer.entry);
    } else {
        /* First, so that what it opens can have the keyboard. */
        menu_open(menu, POPUP_NONE);
        menu->app->modules.host.menu_slot = menu->slot;
        offer.entry->run(offer.owner, offer.entry->value);
        TELL(menu->app, STIMULUS_NOTICE);
    }
}

static void step(Ring *ring, int way) {
    int from = ring->lit == NO_KNOB && way < 0 ? 0 : ring->lit;
    ring->lit = (from + way + ring->count) % ring->count;
}

static void press_key(Menu *menu, uint32_t key) {
    Ring *ring = &menu->ring;
    if (key == KEY_RIGHT || key == KEY_DOWN || key == KEY_TAB) {
        step(ring, 1);
    } else if (key == KEY_LEFT || key == KEY_UP) {
        step(ring, -1);
    } else if (key == KEY_ENTER || key == ' ') {
        choose(menu, ring->lit);
        ring->lit = MAX(ring->lit, 0);
    } else if (key == KEY_BACKSPACE) {
        go_back(menu);
    } else if (key == KEY_ESCAPE) {
        menu_open(menu, POPUP_NONE);
    }
}

static void press(Menu *menu, Input input) {
    bool is_right = input.kind == INPUT_RIGHT_PRESS;
    if (!is_on_ring(menu, input.pointer)) {
        menu_open(menu, POPUP_NONE);
    } else if (!is_right && menu->is_second_press) {
        /* A double click on a ring's knob was not aimed at what has taken its place. */
        menu->ring.pressed = NO_KNOB;
    } else if (is_right || is_within(menu, input.pointer, RING_HUB_RADIUS)) {
        go_back(menu);
    } else {
        menu->ring.pressed = knob_at(menu, input.pointer);
    }
}

static void release(Menu *menu, Point pointer) {
    Ring *ring = &menu->ring;
    int pressed = ring->pressed;
    ring->pressed = NO_KNOB;
    if (pressed == knob_at(menu, pointer)) {
        choose(menu, pressed);
        ring->lit = knob_at(menu, pointer);
    }
}

void ring_input(Menu *menu, Input input) {
    if (input.kind == INPUT_POINTER) {
        menu->ring.lit = knob_at(menu, input.pointer);
    } else if (input.kind == INPUT_PRESS || input.kind == INPUT_RIGHT_PRESS) {
        press(menu, input);
    } else if (input.kind == INPUT_RELEASE) {
        release(menu, input.pointer);
    } else if (input.kind == INPUT_CAPTURED_KEY) {
        press_key(menu, input.key.symbol);
    }
}

void ring_report(const Menu *menu, json_object *data) {
    const Ring *ring = &menu->ring;
    put_text(data, "ring", ring->opener ? ring->opener->id : NULL);
    put_text(data, "hovered", ring->lit == NO_KNOB ? NULL : entry_at(ring, ring->lit)->id);
    json_object *items = put_array(data, "items");
    for (int i = 0; i < ring->count; i++) {
        json_object *item = append_object(items);
        offer_report(ring->offers[i], item);
        put_box(item, box_around(knob_centre(menu, i), KNOB_RADIUS * menu->scale));
    }
}
