/* Clicks, drags, hovers and scrolls on the island and its card. */
#include "modules/dynamic_island/island.h"

#include "store/config.h"

#define DRAG_DISTANCE 4
#define DOCK_DISTANCE 40
#define DOCK_DELAY MILLISECONDS(700)
/* A click this soon after the buttons appeared or moved was aimed at something else. */
#define BUTTON_GUARD MILLISECONDS(400)
#define SCROLL_LINES 2

typedef struct Save {
    Island *island;
    IslandSettings place;
} Save;

static const Screen *screen_of(const Island *island) {
    return &island->host->world->desk.screens[0];
}

static Point on_card(const Island *island, Point pointer) {
    return point_scale(point_subtract(pointer, island->card_corner), 1 / screen_of(island)->scale);
}

static Button button_at(const Island *island, Point pointer) {
    for (int i = 0; island->is_open && i < island->layout.button_count; i++) {
        if (box_contains(island->layout.buttons[i].box, on_card(island, pointer))) {
            return island->layout.buttons[i];
        }
    }
    return (Button){0};
}

static void write_place(void *job) {
    const Save *save = job;
    GlobalSettings values = {.island = save->place};
    config_set_several((const char *[]){"island.x", "island.y", "island.dock", NULL}, &values,
                       NULL);
}

static void end_save(void *job) {
    g_autofree Save *save = job;
    save->island->saves_pending--;
}

static IslandDock dock_near(const Screen *screen, Point pointer) {
    Box work = screen->work;
    const float gaps[] = {
        [DOCK_NONE] = DOCK_DISTANCE * screen->scale, [DOCK_TOP] = pointer.y - work.top,
        [DOCK_BOTTOM] = work.bottom - pointer.y,     [DOCK_LEFT] = pointer.x - work.left,
        [DOCK_RIGHT] = work.right - pointer.x,
    };
    IslandDock nearest = DOCK_NONE;
    for (IslandDock dock = DOCK_TOP; dock <= DOCK_RIGHT; dock++) {
        nearest = gaps[dock] < gaps[nearest] ? dock : nearest;
    }
    return nearest;
}

static void drag(Island *island, Point pointer) {
    const Screen *screen = screen_of(island);
    island->is_dragged |=
        point_distance(pointer, island->pressed_at) >= DRAG_DISTANCE * screen->scale;
    if (island->is_dragged) {
        Point centre = point_subtract(pointer, island->grip);
        island->place.x = clamp((centre.x - screen->work.left) / box_width(screen->work), 0, 1);
        island->place.y = clamp((centre.y - screen->work.top) / box_height(screen->work), 0, 1);
        island->place.dock = DOCK_NONE;
    }
}

static void release(Island *island, Point pointer, Time now) {
    ModuleHost *host = island->host;
    Button pressed = island->pressed_button;
    Button released = button_at(island, pointer);
    bool was_on_capsule = island->pressed_target == TARGET_CAPSULE;
    island->pressed_target = 0;
    island->pressed_button = (Button){0};
    if (island->is_dragged) {
        island->is_dragged = false;
        island->place.dock = dock_near(screen_of(island), pointer);
        island->docks_at = now + DOCK_DELAY;
        island->saves_pending++;
        host->run_job(host, write_place, end_save,
                      g_memdup2(&(Save){island, island->place}, sizeof(Save)));
    } else if (was_on_capsule) {
        island->is_open = !island->is_open;
        island->opened_itself = false;
        island->seen_at = now;
    } else if (pressed.ask_id && pressed.ask_id == released.ask_id &&
               pressed.decision == released.decision) {
        host->answer(host, pressed.ask_id, pressed.decision);
    }
}

static void scroll(Island *island, Point pointer, int lines) {
    const Card *card = island->card.shown;
    for (int i = 0; card && i < card->ask_count; i++) {
        const AskRow *ask = &card->asks[i];
        if (box_contains(island->layout.asks[i], on_card(island, pointer))) {
            int from = island->scroll.ask_id == ask->id ? island->scroll.line : 0;
            island->scroll =
                (Scroll){ask->id, CLAMP(from + lines, 0, MAX(ask->line_count - DETAIL_LINES, 0))};
        }
    }
}

void island_input(void *state, Input input) {
    Island *island = state;
    Time now = island->host->world->senses.now;
    bool is_ours = input.target == TARGET_CAPSULE || input.target == TARGET_CARD;
    island->card_is_stale |= is_ours || island->pressed_target;
    if (input.kind == INPUT_POINTER && island->pressed_target == TARGET_CAPSULE) {
        drag(island, input.pointer);
    } else if (input.kind == INPUT_RELEASE && island->pressed_target) {
        release(island, input.pointer, now);
    } else if (input.kind == INPUT_LEAVE && island->docks_at == TIME_NEVER) {
        island->docks_at = now + DOCK_DELAY;
    } else if (input.kind == INPUT_ENTER && is_ours) {
        island->docks_at = TIME_NEVER;
    } else if (input.kind == INPUT_PRESS && is_ours) {
        bool is_meant = input.target == TARGET_CARD && now - island->layout_since >= BUTTON_GUARD;
        island->pressed_target = input.target;
        island->pressed_at = input.pointer;
        island->grip = point_subtract(input.pointer, box_centre(island->box));
        island->pressed_button = is_meant ? button_at(island, input.pointer) : (Button){0};
    } else if ((input.kind == INPUT_SCROLL_UP || input.kind == INPUT_SCROLL_DOWN) && is_ours) {
        scroll(island, input.pointer, input.kind == INPUT_SCROLL_UP ? -SCROLL_LINES : SCROLL_LINES);
    }
}
