/* Clicks, drags and hovers on the capsule. */
#include "modules/dynamic_island/island.h"

#include "store/config.h"

#define DRAG_DISTANCE 4
#define DOCK_DISTANCE 40
/* It starts out near the top, so being near an edge is not enough: it must be moved there. */
#define DOCK_APPROACH 20
#define DOCK_DELAY MILLISECONDS(700)

typedef struct Save {
    Island *island;
    IslandSettings place;
} Save;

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

/* From the capsule to the edge, were it free to follow the pointer off the screen. */
static float gap_to(const Island *island, IslandDock dock, Point pointer) {
    Box work = island_screen(island)->work;
    Point centre = point_subtract(pointer, island->grip);
    Point half = {box_width(island->box) / 2, box_height(island->box) / 2};
    const float gaps[] = {
        [DOCK_TOP] = centre.y - half.y - work.top,
        [DOCK_BOTTOM] = work.bottom - centre.y - half.y,
        [DOCK_LEFT] = centre.x - half.x - work.left,
        [DOCK_RIGHT] = work.right - centre.x - half.x,
    };
    return gaps[dock];
}

static IslandDock dock_near(const Island *island, Point pointer) {
    float scale = island_screen(island)->scale;
    float least = DOCK_DISTANCE * scale;
    IslandDock nearest = DOCK_NONE;
    for (IslandDock dock = DOCK_TOP; dock <= DOCK_RIGHT; dock++) {
        float gap = gap_to(island, dock, pointer);
        bool is_meant = dock == island->pressed_in ||
                        gap_to(island, dock, island->pressed_at) - gap >= DOCK_APPROACH * scale;
        if (is_meant && gap < least) {
            nearest = dock;
            least = gap;
        }
    }
    return nearest;
}

static void drag(Island *island, Point pointer) {
    const Screen *screen = island_screen(island);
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
    island->is_pressed = false;
    if (!island->is_dragged) {
        card_set_open(island, !island->card.is_open);
        return;
    }
    island->is_dragged = false;
    island->place.dock = dock_near(island, pointer);
    island->docks_at = now + DOCK_DELAY;
    island->saves_pending++;
    host->run_job(host, write_place, end_save,
                  g_memdup2(&(Save){island, island->place}, sizeof(Save)));
}

void island_input(void *state, Input input) {
    Island *island = state;
    Time now = island->host->world->senses.now;
    bool is_ours = input.target == TARGET_CAPSULE || input.target == TARGET_CARD;
    card_input(island, input);
    if (input.kind == INPUT_POINTER && island->is_pressed) {
        drag(island, input.pointer);
    } else if (input.kind == INPUT_RELEASE && island->is_pressed) {
        release(island, input.pointer, now);
    } else if (input.kind == INPUT_LEAVE && island->docks_at == TIME_NEVER) {
        island->docks_at = now + DOCK_DELAY;
    } else if (input.kind == INPUT_ENTER && is_ours) {
        island->docks_at = TIME_NEVER;
    } else if (input.kind == INPUT_PRESS && input.target == TARGET_CAPSULE) {
        island->is_pressed = true;
        island->pressed_at = input.pointer;
        island->pressed_in = (IslandDock)island->place.dock;
        island->grip = point_subtract(input.pointer, box_centre(island->box));
    }
}
