#include "desktop/view.h"

#include "core/cycles.h"
#include "core/seat.h"
#include "ui/particle_art.h"
#include "ui/pen.h"

/* Particles come in few enough sizes and angles that all can be kept. */
#define PARTICLE_SIDE 0.22F
#define PARTICLE_SIZES 5
#define PARTICLE_ANGLE_STEP 0.2F
#define FOOD_SIZE 1.25F
#define BADGE_SIDE 0.24F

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
    view_forget_likenesses(view);
    frame_cache_free(view->frames);
    view->frames = frame_cache_new();
}

void view_forget_images(View *view) {
    sprites_keep(view->shown, NULL, 0);
    captions_forget(view->captions);
    view_forget_frames(view);
}

void view_finish(View *view) {
    view_close_studio(view);
    view_forget_images(view);
    captions_free(view->captions);
    frame_cache_free(view->frames);
    g_array_unref(view->sprites);
    g_array_unref(view->shown);
}

static void add_sprite(const Sitting *sitting, Image *image, Point corner, int target) {
    Sprite sprite = {image_ref(image),
                     sitting->screen,
                     (int)corner.x,
                     (int)corner.y,
                     target,
                     target != TAKES_NO_CLICKS && view_is_in_crowd(sitting->view, sitting->pet)};
    g_array_append_val(sitting->view->sprites, sprite);
}

/* Spread wings or a squash may reach past the body, so it is the pixels that are kept on screen. */
static void add_frame(const Sitting *sitting, const Frame *frame, Point at, int target) {
    Box screen = sitting->bounds;
    Box solid = frame->solid;
    Box room = {screen.left - solid.left, screen.top - solid.top, screen.right - solid.right,
                screen.bottom - solid.bottom};
    /* A pet that peeks is meant to be cut off. */
    room.left -= sitting->pet->station.hidden < 0 ? box_width(solid) : 0;
    room.right += sitting->pet->station.hidden > 0 ? box_width(solid) : 0;
    at = box_clamp(room, (Point){roundf(at.x), roundf(at.y)});
    add_sprite(sitting, frame->image, point_subtract(at, frame->origin), target);
}

static void add_food(const Sitting *sitting) {
    View *view = sitting->view;
    const Meal *meal = &sitting->pet->meal;
    float share = sitting->pet->traits.reduces_motion
                      ? 1
                      : sqrtf(meal_left(meal, sitting->world->senses.now));
    FrameKey key = {FRAME_FOOD, .size = (int16_t)(sitting->pet->terrain.size * FOOD_SIZE * share),
                    (int16_t)meal->food};
    if (meal->course == COURSE_NONE || key.size == 0) {
        return;
    }
    const Frame *frame = frame_cache_find(view->frames, &key);
    if (!frame) {
        Scene scene;
        scene_build_item(&scene, (Item)meal->food);
        frame = frame_cache_add(
            view->frames, &key,
            view_upload_frame(view, renderer_draw(view->renderer, &scene, key.size), 0));
    }
    add_frame(sitting, frame, meal->at, TAKES_NO_CLICKS);
}

static void add_particle(const Sitting *sitting, const Particle *particle) {
    View *view = sitting->view;
    float share = ceilf(particle->size * PARTICLE_SIZES) / PARTICLE_SIZES;
    float half = roundf(share * sitting->pet->terrain.size * PARTICLE_SIDE / 2);
    int tint = particle->kind == PARTICLE_FEATHER ? (int)sitting->pet->traits.look : particle->tint;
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
        snore.position =
            point_add(station_shown_feet(pet), point_scale(snore.position, pet->terrain.size));
        add_particle(sitting, &snore);
    }
}

/* Each screen shows its part, in its own pixels. One that is flying off stays on its own. */
static void add_across_screens(const Sitting *sitting) {
    const Pet *pet = sitting->pet;
    const Desk *desk = &sitting->world->desk;
    const Screen *own = &pet->terrain.screen;
    Sitting part = *sitting;
    for (part.screen = 0; part.screen < desk->screen_count; part.screen++) {
        const Screen *screen = &desk->screens[part.screen];
        Point feet = screen_carry(own, screen, pet->body.feet);
        Point head = {pet->body.feet.x, pet->body.feet.y - pet->terrain.size};
        float size = feet.y - screen_carry(own, screen, head).y;
        bool is_near = box_overlaps(box_around(feet, 1.5F * size), screen->bounds);
        if (part.screen == sitting->screen || (is_near && !pet->loan.is_leaving)) {
            const Frame *frame = view_frame_of_size(sitting->view, pet, size);
            Point corner = point_subtract((Point){roundf(feet.x), roundf(feet.y)}, frame->origin);
            add_sprite(&part, frame->image, corner, pet->slot);
        }
    }
}

static void add_what_is_behind(const Sitting *sitting) {
    for (int i = 0; i < sitting->pet->particles.count; i++) {
        add_particle(sitting, &sitting->pet->particles.list[i]);
    }
    view_add_playthings(sitting);
}

static void add_figure(const Sitting *sitting) {
    const Pet *pet = sitting->pet;
    const Likeness *likeness = &sitting->view->likenesses[pet->slot];
    Frame frame = likeness->frame;
    frame.origin = point_subtract(frame.origin, likeness->offset);
    if (!frame.image) {
        return;
    }
    if (pet_is_at_large(pet, &sitting->world->senses)) {
        add_across_screens(sitting);
    } else {
        add_frame(sitting, &frame, station_shown_feet(pet),
                  pet->traits.lets_clicks_through ? TAKES_NO_CLICKS : pet->slot);
    }
}

/* A pack has no aura, and may have no clip for what the agent does. */
static void add_badge(const Sitting *sitting) {
    View *view = sitting->view;
    const Pet *pet = sitting->pet;
    Tone tone = pet_tone(pet, &sitting->world->senses);
    if (!pet->traits.character || tone == TONE_QUIET || seat_holds(pet)) {
        return;
    }
    float half = roundf(clamp(pet->terrain.size * BADGE_SIDE, BADGE * pet->terrain.screen.scale,
                              1.6F * BADGE * pet->terrain.screen.scale) /
                        2);
    FrameKey key = {FRAME_BADGE, .size = (int16_t)(2 * half), (int16_t)tone};
    const Frame *frame = frame_cache_find(view->frames, &key);
    if (!frame) {
        cairo_t *cr = paint_begin(key.size, key.size, (float)key.size / BADGE);
        cairo_translate(cr, BADGE / 2.0, BADGE / 2.0);
        paint_badge(cr, tone, THEMES[1].tones[tone], 0xffffff);
        Frame drawn = {upload_surface(view->platform, paint_end(cr)),
                       {half, half},
                       {-half, -half, half, half}};
        frame = frame_cache_add(view->frames, &key, drawn);
    }
    Box body = terrain_body_box(&pet->terrain, station_shown_feet(pet));
    add_frame(sitting, frame, (Point){body.right - half / 2, body.top + half}, TAKES_NO_CLICKS);
}

static void add_what_is_in_front(const Sitting *sitting) {
    add_badge(sitting);
    add_food(sitting);
    if (sitting->pet->mind.mood == MOOD_ASLEEP && !sitting->pet->berth.is_burdened) {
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

Sitting view_sitting(View *view, const World *world, const Pet *pet) {
    const Screen *screen = desk_screen_named(&world->desk, pet->terrain.screen.name);
    return screen && pet_is_visible(pet)
               ? (Sitting){view, world, pet, (int)(screen - world->desk.screens), screen->bounds}
               : (Sitting){view, world};
}

static void add_layer(const Sitting *sittings, int count, void (*add)(const Sitting *sitting)) {
    for (int i = 0; i < count; i++) {
        add(&sittings[i]);
    }
}

/* Back ends compare sprites by their order, so in a crowd what comes and goes is listed last. */
void view_add_pets(View *view, const World *world) {
    Sitting sittings[WORLD_MAX_PETS];
    Sitting held = {0};
    int count = 0;
    FOR_EACH_PET (pet, world) {
        Sitting sitting = view_sitting(view, world, pet);
        if (sitting.pet && pet->body.motion == MOTION_DRAGGED && !held.pet) {
            held = sitting;
        } else if (sitting.pet) {
            sittings[count++] = sitting;
        }
    }
    view_pose_pets(view, world);
    add_layer(sittings, count, view->is_crowd ? add_figure : add_what_is_behind);
    add_layer(sittings, count, view->is_crowd ? add_what_is_behind : add_figure);
    add_layer(sittings, count, add_what_is_in_front);
    if (held.pet) {
        add_what_is_behind(&held);
        add_figure(&held);
    }
    view_add_captions(view, world);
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
