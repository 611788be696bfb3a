/* The status capsule and its card, on the primary screen. */
#include "modules/dynamic_island/island.h"

#include <gmodule.h>

#include "core/seat.h"
#include "ipc/fields.h"

/* In points. The seated pet's crest needs the headroom. */
#define HEADROOM 25
#define SIDE_GAP 8
#define CARD_GAP 8
#define SLIDE_SECONDS 0.16F

static const Screen *screen_of(const Island *island) {
    return &island->host->world->desk.screens[0];
}

static Style style_of(const Island *island) {
    return (Style){screen_of(island)->scale, island->host->settings->island.theme == ISLAND_LIGHT};
}

static bool is_out(const Island *island) {
    return island->place.dock == DOCK_NONE || island->is_open ||
           island->host->world->senses.now < island->docks_at;
}

/* A docked capsule lies against its edge, where the pointer that called it out is. */
static Box box_when_out(const Island *island) {
    const Screen *screen = screen_of(island);
    Box work = screen->work;
    IslandDock dock = island->place.dock;
    Point size = {ceilf(CAPSULE_WIDTH * screen->scale), ceilf(CAPSULE_HEIGHT * screen->scale)};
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

static void add(GArray *sprites, Image *image, Point corner, int target) {
    Sprite sprite = {image, 0, (int)corner.x, (int)corner.y, target};
    if (image) {
        image_ref(image);
        g_array_append_val(sprites, sprite);
    }
}

static Ring describe_ring(const Island *island, Tone tone, Point centre) {
    const World *world = island->host->world;
    const Pet *pet = &world->pets[0];
    int phase = (int)(world->senses.now / TIME_BREATH_FRAME % (4 * (RING_BREATHS - 1))) / 2;
    Point way = point_limit(point_scale(point_subtract(pet->body.feet, centre), 1 / 200.0F), 1);
    Ring ring = {style_of(island), tone,
                 tone == TONE_WORKING ? abs(phase - (RING_BREATHS - 1)) : 0};
    if (pet_is_visible(pet)) {
        ring.has_portrait = true;
        ring.look = (Look)island->host->pet_settings->look;
        ring.mood = pet->mind.mood;
        ring.toward = (Point){roundf(way.x * 4) / 4, roundf(-way.y * 4) / 4};
    }
    return ring;
}

static bool rings_equal(const Ring *a, const Ring *b) {
    return a->style.scale == b->style.scale && a->style.is_light == b->style.is_light &&
           a->tone == b->tone && a->breath == b->breath && a->has_portrait == b->has_portrait &&
           a->look == b->look && a->mood == b->mood && point_distance(a->toward, b->toward) == 0;
}

static Image *ring_image(Island *island, const Ring *ring) {
    for (int i = 0; i < KEPT_RINGS; i++) {
        if (island->rings[i].image && rings_equal(&island->rings[i].ring, ring)) {
            return island->rings[i].image;
        }
    }
    KeptRing *kept = &island->rings[island->next_ring];
    island->next_ring = (island->next_ring + 1) % KEPT_RINGS;
    island->host->release(kept->image);
    *kept = (KeptRing){*ring, island->host->upload(island->host, ring_draw(ring))};
    return kept->image;
}

static void show_strip(Island *island, Tone tone, GArray *sprites) {
    IslandDock dock = island->place.dock;
    Ring key = {style_of(island), tone, .breath = dock >= DOCK_LEFT};
    if (!island->strip || !rings_equal(&key, &island->strip_key)) {
        island->host->release(island->strip);
        island->strip =
            island->host->upload(island->host, strip_draw(key.style, tone, dock >= DOCK_LEFT));
        island->strip_key = key;
    }
    Box box = island->box;
    Point size = {island->strip->width, island->strip->height};
    Point corner = point_subtract(box_centre(box), point_scale(size, 0.5F));
    corner.x = dock == DOCK_LEFT ? box.left : dock == DOCK_RIGHT ? box.right - size.x : corner.x;
    corner.y = dock == DOCK_TOP ? box.top : dock == DOCK_BOTTOM ? box.bottom - size.y : corner.y;
    add(sprites, island->strip, corner, TARGET_CAPSULE);
}

static void show_capsule(Island *island, const Capsule *capsule, GArray *sprites) {
    static const Point AWAY[] = {
        [DOCK_TOP] = {0, -1}, [DOCK_BOTTOM] = {0, 1}, [DOCK_LEFT] = {-1, 0}, [DOCK_RIGHT] = {1, 0}};
    const Pet *pet = &island->host->world->pets[0];
    float scale = capsule->style.scale;
    float margin = roundf(ART_MARGIN * scale);
    float hidden = (1 - island->out) * (1 - island->out);
    Point away = AWAY[island->place.dock];
    Point corner = {island->box.left + roundf(away.x * hidden * box_width(island->box)),
                    island->box.top + roundf(away.y * hidden * box_height(island->box))};
    panel_want(&island->capsule, capsule);
    add(sprites, island->capsule.image, (Point){corner.x - margin, corner.y - margin},
        TARGET_CAPSULE);

    bool is_seated = seat_holds(pet) && pet->body.motion == MOTION_RESTING && pet_is_visible(pet);
    if (island->capsule.image && !is_seated) {
        Point centre = {corner.x + roundf(SEAT_X * scale),
                        corner.y + roundf(box_height(island->box) / 2)};
        Ring ring = describe_ring(island, capsule->tone, centre);
        Image *image = ring_image(island, &ring);
        add(sprites, image,
            (Point){centre.x - (float)image->width / 2, centre.y - (float)image->height / 2},
            TAKES_NO_CLICKS);
    }
}

static bool has_same_buttons(const CardLayout *a, const CardLayout *b) {
    bool is_same = a->button_count == b->button_count;
    for (int i = 0; is_same && i < a->button_count; i++) {
        is_same = a->buttons[i].ask_id == b->buttons[i].ask_id &&
                  a->buttons[i].box.top == b->buttons[i].box.top;
    }
    return is_same;
}

static void show_card(Island *island, GArray *sprites) {
    const World *world = island->host->world;
    const Screen *screen = screen_of(island);
    Time now = world->senses.now;
    float gap = roundf(CARD_GAP * screen->scale);
    float above = island->box.top - screen->work.top;
    float below = screen->work.bottom - island->box.bottom;
    if (!island->card.drawing && (island->card_is_stale || !island->card.shown ||
                                  now - island->card_filled_at >= SECONDS(1))) {
        g_autofree Card *card = g_new0(Card, 1);
        card->style = style_of(island);
        content_fill_card(card, island->host, island->scroll,
                          (fmaxf(above, below) - 2 * gap) / screen->scale);
        island->card_is_stale = false;
        island->card_filled_at = now;
        panel_want(&island->card, card);
    }
    if (!island->card.image) {
        return;
    }
    CardLayout layout = card_lay_out(island->card.shown);
    float margin = roundf(ART_MARGIN * screen->scale);
    Point corner = {island->box.left,
                    below >= above ? island->box.bottom + gap
                                   : island->box.top - gap - ceilf(layout.height * screen->scale)};
    if (!has_same_buttons(&layout, &island->layout) ||
        point_distance(corner, island->card_corner) > 0) {
        island->layout_since = now;
    }
    island->layout = layout;
    island->card_corner = corner;
    island->seen_at = island->opened_itself ? island->seen_at : now;
    add(sprites, island->card.image, (Point){corner.x - margin, corner.y - margin}, TARGET_CARD);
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
        return;
    }
    const Screen *screen = screen_of(island);
    bool is_covered =
        host->settings->hide_in_fullscreen && desk_is_fullscreen(&world->desk, screen);
    island->is_shown = !world->pets[0].is_hidden && !is_covered;
    island->box = box_when_out(island);
    float step = time_seconds(time_min(now - island->shown_at, TIME_FRAME)) / SLIDE_SECONDS;
    island->out = approach(island->out, is_out(island), step);
    island->shown_at = now;
    Point seat = {island->box.left + roundf(SEAT_X * screen->scale),
                  island->box.bottom - roundf(4 * screen->scale)};
    host->offer_seat(host, island->place.dock == DOCK_NONE ? &seat : NULL);
}

static void show(void *state, GArray *sprites) {
    Island *island = state;
    if (!island->is_shown || !island->is_open) {
        panel_forget(&island->card);
        island->layout = (CardLayout){0};
    }
    if (!island->is_shown) {
        return;
    }
    Capsule capsule = {style_of(island)};
    content_fill_capsule(&capsule, island->host->world, island->seen_at);
    if (island->out < 1 && island->place.dock != DOCK_NONE) {
        show_strip(island, capsule.tone, sprites);
    }
    if (island->out > 0) {
        show_capsule(island, &capsule, sprites);
    }
    if (island->is_open) {
        show_card(island, sprites);
    }
    halo_show(&island->halo, island->host, sprites);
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
    if (world->status.tone == TONE_WORKING && island->out > 0) {
        next = time_min(next, time_next_multiple(now, 2 * TIME_BREATH_FRAME));
    }
    bool will_dock =
        island->place.dock != DOCK_NONE && island->docks_at > now && island->docks_at != TIME_NEVER;
    return will_dock ? time_min(next, time_next_multiple(island->docks_at, TIME_FRAME)) : next;
}

/* A request opens the card, which closes again after the last if the user did not open it. */
static void sessions_changed(void *state) {
    Island *island = state;
    const Ask *ask = NULL;
    int count = 0;
    for (; (ask = island->host->ask_at(island->host, count)); count++) {
        if (ask->id > island->last_ask_id) {
            island->opened_itself |= !island->is_open;
            island->is_open = true;
            island->last_ask_id = ask->id;
        }
    }
    if (count == 0 && island->opened_itself) {
        island->is_open = island->opened_itself = false;
    }
    island->card_is_stale = true;
}

static void report(void *state, json_object *status) {
    static const char *const DECISIONS[DECISION_COUNT] = DECISION_NAMES;
    const Island *island = state;
    const Card *card = island->card.shown;
    float scale = screen_of(island)->scale;
    Capsule capsule = {0};
    content_fill_capsule(&capsule, island->host->world, island->seen_at);
    json_object *data = put_object(status, "island");
    put_bool(data, "visible", island->is_shown);
    put_bool(data, "docked", !is_out(island));
    put_bool(data, "open", island->is_open);
    put_text(data, "line", capsule.line);
    put_text(data, "tone", tone_name(capsule.tone));
    put_box(data, island->box);
    json_object *requests = put_array(data, "requests");
    CardLayout layout = card && island->layout.height > 0 ? card_lay_out(card) : (CardLayout){0};
    for (int i = 0; card && layout.button_count > 0 && i < card->ask_count; i++) {
        json_object *request = append_object(requests);
        put_text(request, "first_line", card->asks[i].lines[0]);
        put_int(request, "lines", card->asks[i].line_count);
        for (int j = 0; j < layout.button_count; j++) {
            const Button *button = &layout.buttons[j];
            Point from = point_add(island->card_corner,
                                   point_scale((Point){button->box.left, button->box.top}, scale));
            if (button->ask_id == card->asks[i].id) {
                put_box(put_object(request, DECISIONS[button->decision]),
                        (Box){from.x, from.y, from.x + box_width(button->box) * scale,
                              from.y + box_height(button->box) * scale});
            }
        }
    }
}

static void forget_images(void *state) {
    Island *island = state;
    halo_forget(&island->halo, island->host);
    panel_forget(&island->capsule);
    panel_forget(&island->card);
    island->host->release(g_steal_pointer(&island->strip));
    for (int i = 0; i < KEPT_RINGS; i++) {
        island->host->release(g_steal_pointer(&island->rings[i].image));
    }
}

static void *start(ModuleHost *host, GError **error) {
    (void)error;
    Island *island = g_new0(Island, 1);
    island->host = host;
    island->capsule = (Panel){host, capsule_draw, sizeof(Capsule)};
    island->card = (Panel){host, card_draw, sizeof(Card)};
    island->place = host->settings->island;
    island->seen_at = island->shown_at = host->world->senses.now;
    island->docks_at = TIME_LONG_AGO;
    island->out = (float)is_out(island);
    return island;
}

static void stop(void *state) {
    forget_images(state);
    g_free(state);
}

G_MODULE_EXPORT const Module PERCH_MODULE = {
    .version = PERCH_VERSION,
    .start = start,
    .stop = stop,
    .sessions_changed = sessions_changed,
    .update = update,
    .show = show,
    .next_wake = next_wake,
    .input = island_input,
    .forget_images = forget_images,
    .report = report,
};
