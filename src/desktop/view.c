#include "desktop/view.h"

#include <string.h>

#include "core/cycles.h"
#include "core/seat.h"
#include "ui/particle_art.h"

/* Particles come in few enough sizes and angles that all can be kept. */
#define PARTICLE_SIDE 0.22F
#define PARTICLE_SIZES 5
#define PARTICLE_ANGLE_STEP 0.2F
#define BUBBLE_RISE_TIME (9 * TIME_FRAME)
#define BUBBLE_RISE 7

/* One pet being shown. */
typedef struct Sitting {
    View *view;
    const World *world;
    const Pet *pet;
    const PetSettings *settings;
    int screen;
    Box bounds;
} Sitting;

void view_init(View *view, Platform *platform, Captions *captions) {
    *view = (View){
        .platform = platform,
        .frames = frame_cache_new(),
        .captions = captions,
        .sprites = g_array_new(false, false, sizeof(Sprite)),
        .shown = g_array_new(false, false, sizeof(Sprite)),
        .bubble_since = TIME_NEVER,
    };
}

void view_forget_frames(View *view) {
    g_clear_pointer(&view->passing.image, image_unref);
    frame_cache_free(view->frames);
    view->frames = frame_cache_new();
}

void view_forget_images(View *view) {
    sprites_keep(view->shown, NULL, 0);
    captions_forget(view->captions);
    view_forget_frames(view);
}

void view_finish(View *view) {
    view_forget_images(view);
    captions_free(view->captions);
    frame_cache_free(view->frames);
    g_array_unref(view->sprites);
    g_array_unref(view->shown);
}

static void add_sprite(const Sitting *sitting, Image *image, Point corner, int target) {
    Sprite sprite = {image_ref(image), sitting->screen, (int)corner.x, (int)corner.y, target};
    g_array_append_val(sitting->view->sprites, sprite);
}

/* Spread wings or a squash may reach past the body, so it is the pixels that are kept on screen. */
static void add_frame(const Sitting *sitting, const Frame *frame, Point at, int target) {
    Box screen = sitting->bounds;
    Box solid = frame->solid;
    Box room = {screen.left - solid.left, screen.top - solid.top, screen.right - solid.right,
                screen.bottom - solid.bottom};
    at = box_clamp(room, (Point){roundf(at.x), roundf(at.y)});
    add_sprite(sitting, frame->image, point_subtract(at, frame->origin), target);
}

static Frame render(View *view, const FrameKey *key) {
    Pose pose = pose_from_key(&key->pose);
    FigureFrame drawn =
        figure_draw(view->renderer, &pose, (FigureStyle){(Look)key->look, key->size, STAGE_CHICK});
    Point origin = {drawn.origin_x, drawn.origin_y};
    view->rendered++;
    /* The shadow and toes may dip below the ground line. */
    return (Frame){
        platform_upload(view->platform, (Pixels){drawn.pixels, drawn.stride, drawn.height}),
        origin,
        {-origin.x, -origin.y, (float)drawn.width - origin.x, 0}};
}

static const Frame *figure_frame(const Sitting *sitting) {
    View *view = sitting->view;
    const Pet *pet = sitting->pet;
    Pose pose = animator_pose(&pet->animator, sitting->world->senses.now);
    FrameKey key = {FRAME_FIGURE, (int16_t)sitting->settings->look,
                    (int16_t)roundf(pet->terrain.size), .pose = pose_key(&pose)};
    const Frame *kept = frame_cache_find(view->frames, &key);
    if (kept) {
        return kept;
    }
    if (!pet->animator.is_settling && pet->body.motion != MOTION_DRAGGED) {
        return frame_cache_add(view->frames, &key, render(view, &key));
    }
    if (!view->passing.image || memcmp(&key, &view->passing_key, sizeof key) != 0) {
        image_unref(view->passing.image);
        view->passing = render(view, &key);
        view->passing_key = key;
    }
    return &view->passing;
}

static void add_particle(const Sitting *sitting, const Particle *particle) {
    View *view = sitting->view;
    float share = ceilf(particle->size * PARTICLE_SIZES) / PARTICLE_SIZES;
    float half = roundf(share * sitting->pet->terrain.size * PARTICLE_SIDE / 2);
    int tint = particle->kind == PARTICLE_FEATHER ? sitting->settings->look : particle->tint;
    FrameKey key = {FRAME_PARTICLE, (int16_t)tint, (int16_t)(2 * half), (int16_t)particle->kind,
                    (int16_t)roundf(particle->angle / PARTICLE_ANGLE_STEP)};
    if (half < 1) {
        return;
    }
    const Frame *frame = frame_cache_find(view->frames, &key);
    if (!frame) {
        cairo_surface_t *art =
            particle_draw(particle->kind, tint, key.size, (float)key.angle * PARTICLE_ANGLE_STEP);
        Frame drawn = {
            upload_surface(view->platform, art), {half, half}, {-half, -half, half, half}};
        frame = frame_cache_add(view->frames, &key, drawn);
    }
    add_frame(sitting, frame, particle->position, TAKES_NO_CLICKS);
}

/* They come one by one with the breath, and stay once the sleeper lies still. */
static void add_snores(const Sitting *sitting) {
    static const Particle SNORES[] = {
        {PARTICLE_SNORE, {0.42F, -0.74F}, .angle = 0.2F, .size = 0.6F},
        {PARTICLE_SNORE, {0.54F, -0.89F}, .angle = -0.2F, .size = 0.8F},
        {PARTICLE_SNORE, {0.7F, -1.06F}, .angle = 0.2F, .size = 1},
    };
    const Pet *pet = sitting->pet;
    bool breathes = pet->animator.cycle == CYCLE_BREATH;
    int count = breathes ? pet->animator.cycle_frame * 4 / BREATH_FRAMES : LENGTH_OF(SNORES);
    float side = pet->body.feet.x + pet->terrain.size > sitting->bounds.right ? -1 : 1;
    for (int i = 0; i < count; i++) {
        Particle snore = SNORES[i];
        snore.position.x *= side;
        snore.position = point_add(pet->body.feet, point_scale(snore.position, pet->terrain.size));
        add_particle(sitting, &snore);
    }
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
    add_sprite(sitting, frame->image, place.tail_corner, TAKES_NO_CLICKS);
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
    add_sprite(sitting, image, place.corner, TAKES_NO_CLICKS);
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
        add_sprite(sitting, image, place_of(sitting, image, sunk, has_bubble).corner,
                   TAKES_NO_CLICKS);
    }
}

static void add_pet(const Sitting *sitting) {
    const Pet *pet = sitting->pet;
    for (int i = 0; i < pet->particles.count; i++) {
        add_particle(sitting, &pet->particles.list[i]);
    }
    add_frame(sitting, figure_frame(sitting), pet->body.feet, pet->slot);
    add_label(sitting, add_bubble(sitting));
    if (pet->mind.mood == MOOD_ASLEEP) {
        add_snores(sitting);
    }
}

static bool is_already_shown(const View *view) {
    bool is_same = view->sprites->len == view->shown->len;
    for (guint i = 0; is_same && i < view->sprites->len; i++) {
        is_same = sprites_equal(&g_array_index(view->sprites, Sprite, i),
                                &g_array_index(view->shown, Sprite, i));
    }
    return is_same;
}

void view_add_pets(View *view, const World *world, const PetSettings *settings) {
    for (const Pet *pet = world->pets; pet < world->pets + world->pet_count; pet++) {
        const Screen *screen = desk_screen_named(&world->desk, pet->terrain.screen.name);
        if (screen && pet_is_visible(pet)) {
            int index = (int)(screen - world->desk.screens);
            add_pet(&(Sitting){view, world, pet, settings, index, screen->bounds});
        }
    }
}

void view_present(View *view) {
    if (!is_already_shown(view)) {
        const Sprite *sprites = (const void *)view->sprites->data;
        view->platform->ops->present(view->platform, sprites, (int)view->sprites->len);
        view->platform->ops->follow_user(view->platform, view->sprites->len > 0);
        view->presented++;
        sprites_keep(view->shown, sprites, (int)view->sprites->len);
    }
    sprites_keep(view->sprites, NULL, 0);
}

Time view_next_wake(const View *view, Time now) {
    bool is_rising =
        view->bubble_since != TIME_NEVER && now < view->bubble_since + BUBBLE_RISE_TIME;
    return is_rising ? time_next_multiple(now, TIME_FRAME) : TIME_NEVER;
}
