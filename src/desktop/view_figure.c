/* The part of the view that finds each pet's frame: kept, shared with its like, or rendered. */
#include "desktop/view.h"

#include <string.h>

#include "core/seat.h"

/* More pets than this are a crowd. */
#define FEW 8
/* A crowd's changes of pose share this many renders a frame. Their movement is never held up. */
#define CROWD_RENDERS 2
#define BETWEEN_CROWD_RENDERS (3 * TIME_FRAME)
/* In a crowd, a pose on its way to another is rounded to so many of a key's steps, about a pixel,
 * so that others who go the same way find its frame kept. */
#define COARSE_STEP 24

Frame view_upload_frame(View *view, FigureFrame drawn, int fade) {
    view->rendered++;
    /* The toes may dip below the ground line. */
    drawn.solid.bottom = 0;
    return (Frame){platform_upload_faded(view->platform,
                                         (Pixels){drawn.pixels, drawn.stride, drawn.height}, fade),
                   {drawn.origin_x, drawn.origin_y},
                   drawn.solid};
}

static Frame render(View *view, const FrameKey *key) {
    Pose pose = pose_from_key(&key->pose);
    FigureStyle style = {(Look)key->look,           key->size,       (LifeStage)key->stage,
                         (Accessory)key->accessory, (Tone)key->aura, (Gear)key->gear};
    return view_upload_frame(view, figure_draw(view->renderer, &pose, style), key->fade);
}

static FrameKey key_of(const Pet *pet, const Senses *senses) {
    Pose pose = animator_pose(&pet->animator, senses->now);
    /* The seat has no room for it. */
    Gear gear = pet->is_lead && !seat_holds(pet) && pet_stage(pet, senses) != STAGE_EGG
                    ? senses->act.gear
                    : GEAR_NONE;
    return (FrameKey){
        FRAME_FIGURE,
        (int16_t)pet->traits.look,
        (int16_t)roundf(pet->terrain.size),
        .stage = (int16_t)pet_stage(pet, senses),
        .accessory = (int16_t)(gear ? ACCESSORY_NONE
                                    : unlocked_accessory(pet->traits.accessory, senses->level)),
        .gear = (int16_t)gear,
        /* In its seat, the island shows the tone. */
        .aura = (int16_t)(seat_holds(pet) ? TONE_QUIET : pet_tone(pet, senses)),
        .fade = (int16_t)pet->traits.fade,
        .pose = pose_key(&pose),
    };
}

static void coarsen(PoseKey *pose) {
    for (int i = 0; i < POSE_CHANNEL_COUNT; i++) {
        int value = pose->channel[i] + (pose->channel[i] < 0 ? -COARSE_STEP : COARSE_STEP) / 2;
        pose->channel[i] = (int16_t)(value - value % COARSE_STEP);
    }
}

bool view_is_in_crowd(const View *view, const Pet *pet) {
    return view->is_crowd && !pet->grip.is_held && pet->hovered_since == TIME_NEVER &&
           !pet->is_waiting;
}

static bool is_passing(const Pet *pet) {
    return pet->animator.is_settling || pet->body.motion == MOTION_DRAGGED;
}

void likeness_show(Likeness *likeness, const FrameKey *key, const Frame *frame, Time now) {
    image_ref(frame->image);
    image_unref(likeness->frame.image);
    *likeness = (Likeness){*key, *frame, now};
}

/* Alone, a pose that is on its way to another is not worth keeping. */
static void render_for(View *view, const Pet *pet, const FrameKey *key, Time now) {
    Likeness *likeness = &view->likenesses[pet->slot];
    const Frame *kept = frame_cache_find(view->frames, key);
    if (kept || !is_passing(pet) || view_is_in_crowd(view, pet)) {
        likeness_show(likeness, key,
                      kept ? kept : frame_cache_add(view->frames, key, render(view, key)), now);
    } else {
        image_unref(likeness->frame.image);
        *likeness = (Likeness){*key, render(view, key), now};
    }
    likeness->revision = pet->revision;
}

typedef struct Wish {
    const Pet *pet;
    FrameKey key;
    Time since;
} Wish;

/* Keeps those that have waited longest, in that order. */
static void queue(Wish wishes[CROWD_RENDERS], Wish wish) {
    for (int i = 0; i < CROWD_RENDERS && wish.pet; i++) {
        if (!wishes[i].pet || wish.since < wishes[i].since) {
            Wish later = wishes[i];
            wishes[i] = wish;
            wish = later;
        }
    }
}

void view_pose_pets(View *view, const World *world) {
    Time now = world->senses.now;
    Wish wishes[CROWD_RENDERS] = {0};
    view->is_behind = false;
    view->is_crowd = world->pet_count > FEW;
    bool shows_pack = false;
    FOR_EACH_PET (pet, world) {
        Likeness *likeness = &view->likenesses[pet->slot];
        if (pet_is_visible(pet) && pet->traits.character) {
            view_pose_pack(view, pet, now);
            shows_pack = true;
            continue;
        }
        bool is_current = likeness->frame.image && likeness->revision == pet->revision;
        if (!pet_is_visible(pet) || (is_current && view_is_in_crowd(view, pet))) {
            continue;
        }
        FrameKey key = key_of(pet, &world->senses);
        bool may_wait = view_is_in_crowd(view, pet) && likeness->frame.image &&
                        likeness->key.look == key.look && likeness->key.size == key.size;
        if (view_is_in_crowd(view, pet) && is_passing(pet)) {
            coarsen(&key.pose);
        }
        if (likeness->frame.image && memcmp(&key, &likeness->key, sizeof key) == 0) {
            likeness->revision = pet->revision;
        } else if (may_wait && !frame_cache_find(view->frames, &key)) {
            bool is_early = now - likeness->since < BETWEEN_CROWD_RENDERS;
            queue(wishes, (Wish){is_early ? NULL : pet, key, likeness->since});
            view->is_behind = true;
        } else {
            render_for(view, pet, &key, now);
        }
    }
    for (int i = 0; i < CROWD_RENDERS && wishes[i].pet; i++) {
        render_for(view, wishes[i].pet, &wishes[i].key, now);
    }
    if (!shows_pack) {
        view_rest_studio(view);
    }
}

const Frame *view_frame_of_size(View *view, const Pet *pet, float size) {
    const Likeness *likeness = &view->likenesses[pet->slot];
    FrameKey key = likeness->key;
    key.size = (int16_t)roundf(size);
    if (key.size == likeness->key.size || key.kind == FRAME_CEL) {
        return &likeness->frame;
    }
    const Frame *kept = frame_cache_find(view->frames, &key);
    return kept ? kept : frame_cache_add(view->frames, &key, render(view, &key));
}

void view_forget_likenesses(View *view) {
    for (int slot = 0; slot < WORLD_MAX_PETS; slot++) {
        if (view->likenesses[slot].frame.image) {
            image_unref(g_steal_pointer(&view->likenesses[slot].frame.image));
        }
    }
}
