/* The status capsule, on the primary screen. */
#include "modules/dynamic_island/island.h"

#include <glib/gi18n.h>
#include <gmodule.h>
#include <string.h>

#include "core/seat.h"
#include "ipc/fields.h"

/* In points. The seated pet's crest needs the headroom. */
#define HEADROOM 25
#define SIDE_GAP 8
#define SLIDE_SECONDS 0.16F
#define WARNS_FOR SECONDS(4)

Style island_style(const Island *island) {
    return panel_style(island->host, island_screen(island)->scale);
}

static Time out_until(const Island *island) {
    return MAX(island->docks_at, island->warns_until);
}

static bool is_out(const Island *island) {
    return island->place.dock == DOCK_NONE || island->card.is_open ||
           island->host->world->senses.now < out_until(island);
}

/* A docked capsule lies against its edge, where the pointer that called it out is. */
static Box box_when_out(const Island *island) {
    const Screen *screen = island_screen(island);
    Box work = screen->work;
    IslandDock dock = island->place.dock;
    float width = CAPSULE_WIDTH + metrics_width(&island->metrics);
    Point size = {ceilf(width * screen->scale), ceilf(CAPSULE_HEIGHT * screen->scale)};
    Point centre = {mix(work.left, work.right, (float)island->place.x),
                    mix(work.top, work.bottom, (float)island->place.y)};
    Box room = box_grow(work, dock == DOCK_NONE ? -SIDE_GAP * screen->scale : 0);
    room.top = dock == DOCK_NONE ? fmaxf(room.top, screen->bounds.top + HEADROOM * screen->scale)
                                 : room.top;
    centre.x = dock == DOCK_LEFT ? work.left : dock == DOCK_RIGHT ? work.right : centre.x;
    centre.y = dock == DOCK_TOP ? work.top : dock == DOCK_BOTTOM ? work.bottom : centre.y;
    float left = floorf(clamp(centre.x - size.x / 2, room.left, room.right - size.x));
    float top = floorf(clamp(centre.y - size.y / 2, room.top, room.bottom - size.y));
    return (Box){left, top, left + size.x, top + size.y};
}

static void show_strip(Island *island, Tone tone, GArray *sprites) {
    IslandDock dock = island->place.dock;
    Style style = island_style(island);
    const int key[] = {(int)(style.scale * 100), style.is_light, tone, dock};
    if (!island->strip || memcmp(key, island->strip_key, sizeof key) != 0) {
        island->host->release(island->strip);
        island->strip = island->host->upload(island->host, strip_draw(style, tone, dock));
        memcpy(island->strip_key, key, sizeof key);
    }
    Box box = island->box;
    Point size = {island->strip->width, island->strip->height};
    Point corner = point_subtract(box_centre(box), point_scale(size, 0.5F));
    corner.x = dock == DOCK_LEFT ? box.left : dock == DOCK_RIGHT ? box.right - size.x : corner.x;
    corner.y = dock == DOCK_TOP ? box.top : dock == DOCK_BOTTOM ? box.bottom - size.y : corner.y;
    sprites_add(sprites, (Sprite){island->strip, 0, (int)corner.x, (int)corner.y, TARGET_CAPSULE});
}

static void show_capsule(Island *island, const Capsule *capsule, GArray *sprites) {
    static const Point AWAY[] = {
        [DOCK_TOP] = {0, -1}, [DOCK_BOTTOM] = {0, 1}, [DOCK_LEFT] = {-1, 0}, [DOCK_RIGHT] = {1, 0}};
    const Pet *pet = world_lead(island->host->world);
    float scale = capsule->style.scale;
    float hidden = (1 - island->out) * (1 - island->out);
    Point away = AWAY[island->place.dock];
    Point corner = {island->box.left + roundf(away.x * hidden * box_width(island->box)),
                    island->box.top + roundf(away.y * hidden * box_height(island->box))};
    panel_want(&island->capsule, capsule);
    panel_show(&island->capsule, sprites, 0, corner, scale, TARGET_CAPSULE);
    bool is_seated = seat_holds(pet) && pet->body.motion == MOTION_RESTING && pet_is_visible(pet);
    if (!island->capsule.image || is_seated) {
        island->portrait.is_turning = false;
        return;
    }
    Point centre = {corner.x + roundf(SEAT_X * scale),
                    corner.y + roundf(box_height(island->box) / 2)};
    Image *image =
        portrait_get(&island->portrait, island->host, capsule->style, capsule->tone, centre);
    sprites_add(sprites, (Sprite){image, 0, (int)centre.x - image->width / 2,
                                  (int)centre.y - image->height / 2, TAKES_NO_CLICKS});
}

/* The seat is offered before the frame is made, so that a seated pet moves with the capsule. */
static void update(void *state) {
    Island *island = state;
    ModuleHost *host = island->host;
    const World *world = host->world;
    Time now = world->senses.now;
    if (!island->is_dragged && island->saves_pending == 0 &&
        host->settings_serial != island->settings_serial) {
        island->place = host->settings->island;
        island->settings_serial = host->settings_serial;
    }
    if (world->desk.screen_count == 0) {
        island->is_shown = false;
        metrics_update(&island->metrics, false);
        return;
    }
    const Screen *screen = island_screen(island);
    island->is_shown = world_shows_island(world, host->settings->hide_in_fullscreen);
    metrics_update(&island->metrics, island->is_shown && (is_out(island) || island->out > 0));
    island->box = box_when_out(island);
    float step = time_seconds(time_min(now - island->shown_at, TIME_FRAME)) / SLIDE_SECONDS;
    island->out = approach(island->out, is_out(island), world->reduces_motion ? 1 : step);
    island->shown_at = now;
    Point seat = {island->box.left + roundf(SEAT_X * screen->scale),
                  island->box.bottom - roundf(4 * screen->scale)};
    host->offer_seat(host, island->place.dock == DOCK_NONE ? &seat : NULL);
    bool is_solid = island->is_shown && (island->place.dock == DOCK_NONE || island->out == 1);
    host->set_solid(host, is_solid ? island->box : (Box){0});
}

static void show(void *state, GArray *sprites) {
    Island *island = state;
    if (!island->is_shown) {
        card_show(island, sprites);
        return;
    }
    Capsule capsule = {island_style(island)};
    content_fill_capsule(&capsule, island->host->world, island->card.is_open);
    metrics_fill_capsule(&island->metrics, &capsule);
    if (island->out < 1 && island->place.dock != DOCK_NONE) {
        show_strip(island, capsule.tone, sprites);
    }
    if (island->out > 0) {
        show_capsule(island, &capsule, sprites);
    }
    card_show(island, sprites);
}

static void show_halo(void *state, GArray *sprites) {
    Island *island = state;
    if (island->is_shown) {
        halo_show(&island->halo, island->host, sprites);
    }
}

static Time next_wake(void *state) {
    const Island *island = state;
    const World *world = island->host->world;
    Time now = world->senses.now;
    if (!island->is_shown) {
        return TIME_NEVER;
    }
    if (island->out != (float)is_out(island)) {
        return time_next_multiple(now, TIME_FRAME);
    }
    Time next = island->out > 0 ? content_next_tick(world) : TIME_NEVER;
    next = time_min(next, metrics_next_wake(&island->metrics));
    if (island->portrait.is_turning && island->out > 0) {
        next = time_min(next, time_next_multiple(now, TIME_LOOP_FRAME));
    }
    if (world->status.tone == TONE_WORKING && island->out > 0 && !world->reduces_motion) {
        next = time_min(next, time_next_multiple(now, 2 * TIME_BREATH_FRAME));
    }
    Time docks_at = out_until(island);
    bool will_dock = island->place.dock != DOCK_NONE && docks_at > now && docks_at != TIME_NEVER;
    return will_dock ? time_min(next, time_next_multiple(docks_at, TIME_FRAME)) : next;
}

static Time next_alarm(void *state) {
    return metrics_next_alarm(&((Island *)state)->metrics);
}

static void sessions_changed(void *state) {
    Island *island = state;
    const Session *session = NULL;
    island->warns_until = TIME_LONG_AGO;
    for (int i = 0; (session = sessions_at(&island->host->world->sessions, i)); i++) {
        Time news_at = session->state == SESSION_NEEDS_YOU ? session->since
                       : session->result == RESULT_FAILED  ? session->result_at
                                                           : TIME_LONG_AGO;
        island->warns_until = MAX(island->warns_until, news_at + WARNS_FOR);
    }
    card_follow_asks(island);
}

static void report(void *state, json_object *status) {
    const Island *island = state;
    Capsule capsule = {0};
    content_fill_capsule(&capsule, island->host->world, island->card.is_open);
    json_object *data = put_object(status, "island");
    put_bool(data, "visible", island->is_shown);
    put_bool(data, "docked", !is_out(island));
    put_text(data, "line", capsule.line);
    put_text(data, "tone", tone_name(capsule.tone));
    put_box(data, island->box);
    metrics_report(&island->metrics, data);
    card_report(island, data);
}

static void forget_images(void *state) {
    Island *island = state;
    halo_forget(&island->halo, island->host);
    panel_forget(&island->capsule);
    panel_forget(&island->card.panel);
    island->host->release(g_steal_pointer(&island->strip));
    portrait_forget(&island->portrait, island->host);
}

static void *start(ModuleHost *host, GError **error) {
    (void)error;
    Island *island = g_new0(Island, 1);
    island->host = host;
    island->capsule = (Panel){host, capsule_draw, sizeof(Capsule)};
    island->card.panel = (Panel){host, card_draw, sizeof(Card)};
    metrics_init(&island->metrics, host);
    island->place = host->settings->island;
    island->shown_at = host->world->senses.now;
    island->docks_at = island->warns_until = TIME_LONG_AGO;
    island->out = (float)is_out(island);
    return island;
}

static void stop(void *state) {
    forget_images(state);
    balance_stop(&((Island *)state)->metrics.balance);
    g_free(state);
}

static void open_card(void *state, int value) {
    (void)value;
    card_set_open(state, true);
}

static const MenuEntry MENU[] = {{"sessions", NULL, N_("Sessions"), "sessions", .run = open_card},
                                 {0}};

G_MODULE_EXPORT const Module PERCH_MODULE = {
    .version = PERCH_VERSION,
    .start = start,
    .stop = stop,
    .sessions_changed = sessions_changed,
    .update = update,
    .show = show,
    .show_moving = show_halo,
    .next_wake = next_wake,
    .next_alarm = next_alarm,
    .input = island_input,
    .forget_images = forget_images,
    .report = report,
    .menu = MENU,
};
