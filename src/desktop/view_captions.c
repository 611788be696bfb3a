/* The part of the view that shows words beside a pet: its bubble and its label. */
#include "desktop/view.h"

#include "core/seat.h"

#define BUBBLE_RISE_TIME (9 * TIME_FRAME)
#define BUBBLE_RISE 7

typedef struct Sitting {
    View *view;
    const World *world;
    const Pet *pet;
    const PetSettings *settings;
    int screen;
    Box bounds;
} Sitting;

static void add_sprite(const Sitting *sitting, Image *image, Point corner) {
    Sprite sprite = {image_ref(image), sitting->screen, (int)corner.x, (int)corner.y,
                     TAKES_NO_CLICKS};
    g_array_append_val(sitting->view->sprites, sprite);
}

static CaptionStyle style_of(const Sitting *sitting, CaptionKind kind, Tone tone) {
    return (CaptionStyle){kind,
                          tone,
                          sitting->pet->terrain.screen.scale,
                          {box_width(sitting->bounds), box_height(sitting->bounds)}};
}

static CaptionPlace place_of(const Sitting *sitting, const Image *image, float sunk,
                             bool prefers_below) {
    const Pet *pet = sitting->pet;
    Point feet = {roundf(pet->body.feet.x), roundf(pet->body.feet.y)};
    Box body = box_grow(terrain_body_box(&pet->terrain, feet), -sunk);
    return caption_place((Point){image->width, image->height}, body, sitting->bounds,
                         pet->terrain.screen.scale, prefers_below);
}

static void add_tail(const Sitting *sitting, CaptionPlace place, CaptionStyle style) {
    View *view = sitting->view;
    FrameKey key = {FRAME_TAIL, .size = (int16_t)(style.scale * 100), (int16_t)style.tone,
                    place.is_below};
    const Frame *frame = frame_cache_find(view->frames, &key);
    if (!frame) {
        cairo_surface_t *art = bubble_draw_tail(style.tone, style.scale, place.is_below);
        frame = frame_cache_add(view->frames, &key, (Frame){upload_surface(view->platform, art)});
    }
    add_sprite(sitting, frame->image, place.tail_corner);
}

/* Returns whether there is one. */
static bool add_bubble(const Sitting *sitting) {
    View *view = sitting->view;
    Time now = sitting->world->senses.now;
    Tone tone = TONE_QUIET;
    /* From its seat, the island speaks for it. */
    bool is_at_island = seat_holds(sitting->pet) || sitting->pet->mind.is_seat_bound;
    const char *text = is_at_island ? NULL : world_bubble(sitting->world, &tone);
    CaptionStyle style = style_of(sitting, CAPTION_BUBBLE, tone);
    Image *image = captions_get(view->captions, text, style);
    view->bubble_since = image ? time_min(view->bubble_since, now) : TIME_NEVER;
    if (!image) {
        return false;
    }
    float left = fmaxf(1 - (float)(now - view->bubble_since) / BUBBLE_RISE_TIME, 0);
    CaptionPlace place = place_of(sitting, image, left * left * BUBBLE_RISE * style.scale, false);
    add_sprite(sitting, image, place.corner);
    if (place.has_tail) {
        add_tail(sitting, place, style);
    }
    return true;
}

static void add_label(const Sitting *sitting, bool has_bubble) {
    const World *world = sitting->world;
    bool adds_status = world->status.tone != TONE_QUIET && !has_bubble;
    g_autofree char *text = !world_shows_label(world, sitting->pet) || seat_holds(sitting->pet)
                                ? NULL
                                : g_strjoin("\n", sitting->settings->name,
                                            adds_status ? world->status.line : NULL, NULL);
    Image *image =
        captions_get(sitting->view->captions, text, style_of(sitting, CAPTION_LABEL, TONE_QUIET));
    if (image) {
        float sunk = BUBBLE_RISE * sitting->pet->terrain.screen.scale;
        add_sprite(sitting, image, place_of(sitting, image, sunk, has_bubble).corner);
    }
}

void view_add_captions(View *view, const World *world, const Pet *pet, const PetSettings *settings,
                       int screen) {
    Sitting sitting = {view, world, pet, settings, screen, world->desk.screens[screen].bounds};
    add_label(&sitting, add_bubble(&sitting));
}

Time view_next_wake(const View *view, Time now) {
    bool is_rising =
        view->bubble_since != TIME_NEVER && now < view->bubble_since + BUBBLE_RISE_TIME;
    return is_rising ? time_next_multiple(now, TIME_FRAME) : TIME_NEVER;
}
