/* The part of the view that finds the frames of pets that wear packs. Those that are not kept are
 * drawn on a thread, and meanwhile a pet shows its last. */
#include "desktop/view.h"

#include <string.h>

#include "desktop/wardrobe.h"
#include "desktop/worker.h"

#define WADDLE 0.09F
#define MOST_SQUASH 0.5F
/* A pet that has decoded nothing for this long gives up its reel. */
#define REEL_IDLES SECONDS(1)

/* Frames that are drawn together, ahead of their time, cost a third less than one at a time: the
 * decoder's memory stays in the processor's cache. */
#define BATCH_FRAMES 12
#define BATCH_BYTES (3 * 1024 * 1024)
#define LOOK_AHEAD 3

typedef struct Claim {
    int slot;
    Time used_at;
} Claim;

struct Studio {
    Worker *worker;
    Easel *easel; /* The worker's. */
    bool is_in_use;
    bool is_drawing[WORLD_MAX_PETS];
    bool is_waiting[WORLD_MAX_PETS]; /* For the frame that it should show now. */
    Claim claims[EASEL_REELS];
    int condemned_serial;
};

typedef struct Commission {
    View *view;
    Pack *pack;
    FrameKey key;
    int slot;
    int reel;
    Time asked_at;
    Box body;
    bool is_awaited;
    int wanted; /* So many frames from the key's on. */
    int drawn;
    cairo_surface_t *surfaces[BATCH_FRAMES];
    Point origins[BATCH_FRAMES];
    GError *error;
} Commission;

static bool waddles(const Pet *pet) {
    Role role = pet->player.role;
    return pet->body.motion == MOTION_WALKING && role != ROLE_WALK && role != ROLE_RUN;
}

static Pose pose_of(const Pet *pet, Time now) {
    Pose pose = animator_pose(&pet->animator, now);
    Role role = pet->player.role;
    if (waddles(pet)) {
        pose.channel[POSE_ROLL] += sinf(pet->body.stride * TURN) * WADDLE;
        pose.channel[POSE_RISE] += fabsf(sinf(pet->body.stride * TURN)) * WADDLE;
    }
    if (role == ROLE_SWING || role == ROLE_CLIMB || role == ROLE_CEILING) {
        pose.channel[POSE_ROLL] = pose.channel[POSE_SQUASH] = 0;
    }
    return pose;
}

static FrameKey key_of(const Pet *pet, const Pose *pose) {
    const float *channel = pose->channel;
    float width = cosf(channel[POSE_SPIN]) * (pet->player.is_mirrored ? -1.0F : 1.0F);
    return (FrameKey){
        FRAME_CEL,
        .variant = (int16_t)pet->traits.character->serial,
        .fade = (int16_t)pet->traits.fade,
        .cel = {(int16_t)pet->player.clip, (int16_t)pet->player.frame,
                (int16_t)roundf(pet->terrain.size),
                (int16_t)(sign_of(width) * ceilf(fabsf(width) * (CEL_FULL_WIDTH - 1) + 0.5F)),
                (int16_t)roundf(channel[POSE_ROLL] / CEL_ROLL_STEP),
                (int16_t)roundf(clamp(channel[POSE_SQUASH], -MOST_SQUASH, MOST_SQUASH) /
                                CEL_SQUASH_STEP)},
    };
}

static int claim_reel(Studio *studio, int slot, Time now) {
    int reel = EASEL_NO_REEL;
    for (int i = EASEL_REELS - 1; i >= 0; i--) {
        bool has_own = reel != EASEL_NO_REEL && studio->claims[reel].slot == slot;
        if (!has_own &&
            (studio->claims[i].slot == slot || now - studio->claims[i].used_at > REEL_IDLES)) {
            reel = i;
        }
    }
    if (reel != EASEL_NO_REEL) {
        studio->claims[reel] = (Claim){slot, now};
    }
    return reel;
}

static void draw(void *job) {
    Commission *commission = job;
    Cel cel = commission->key.cel;
    for (int bytes = 0; commission->drawn < commission->wanted && bytes < BATCH_BYTES;
         cel.frame++) {
        cairo_surface_t *surface =
            easel_draw(commission->view->studio->easel, commission->pack, cel, commission->reel,
                       &commission->origins[commission->drawn], &commission->error);
        if (!surface) {
            return;
        }
        bytes += cairo_image_surface_get_stride(surface) * cairo_image_surface_get_height(surface);
        commission->surfaces[commission->drawn++] = surface;
    }
}

static const Frame *keep(const Commission *commission, int index) {
    View *view = commission->view;
    FrameKey key = commission->key;
    key.cel.frame = (int16_t)(key.cel.frame + index);
    const Frame *kept = frame_cache_find(view->frames, &key);
    if (kept) {
        cairo_surface_destroy(commission->surfaces[index]);
        return kept;
    }
    view->rendered++;
    Image *image = upload_faded_surface(view->platform, commission->surfaces[index], key.fade);
    return frame_cache_add(view->frames, &key,
                           (Frame){image, commission->origins[index], commission->body});
}

static void take_drawing(void *job) {
    g_autofree Commission *commission = job;
    g_autoptr(GError) error = commission->error;
    g_autoptr(Pack) pack = commission->pack;
    View *view = commission->view;
    Studio *studio = view->studio;
    Likeness *likeness = &view->likenesses[commission->slot];
    for (int i = 0; i < commission->drawn; i++) {
        const Frame *frame = keep(commission, i);
        /* Late is better than never, but not better than a later one. */
        if (commission->is_awaited &&
            (!likeness->frame.image || likeness->since <= commission->asked_at)) {
            likeness_show(likeness, &commission->key, frame, commission->asked_at);
        }
    }
    if (error) {
        wardrobe_condemn(pack, error->message);
        view->has_spoilt_pack |= studio->condemned_serial != pack->character.serial;
        studio->condemned_serial = pack->character.serial;
    }
    studio->is_drawing[commission->slot] = false;
    if (error || studio->is_waiting[commission->slot]) {
        view->on_drawn(view->user_data);
    }
}

static Studio *studio_of(View *view) {
    if (!view->studio) {
        view->studio = g_new0(Studio, 1);
        view->studio->worker = worker_new(view->is_inline);
        view->studio->easel = easel_new();
        for (int i = 0; i < EASEL_REELS; i++) {
            view->studio->claims[i] = (Claim){NO_SLOT, TIME_LONG_AGO};
        }
    }
    view->studio->is_in_use = true;
    return view->studio;
}

static bool is_video(const Pet *pet, const FrameKey *key) {
    return !costume_of(pet->traits.character)->pack->clips[key->cel.clip].frames;
}

static void order(View *view, const Pet *pet, Commission commission) {
    Studio *studio = view->studio;
    if (!studio->is_drawing[pet->slot] &&
        studio->condemned_serial != pet->traits.character->serial) {
        commission.view = view;
        commission.pack = pack_ref(costume_of(pet->traits.character)->pack);
        commission.slot = pet->slot;
        commission.body = terrain_body_box(&pet->terrain, (Point){0, 0});
        studio->is_drawing[pet->slot] = true;
        worker_run(studio->worker, draw, take_drawing, g_memdup2(&commission, sizeof commission));
    }
}

/* Only a pose that will last is worth it. */
static void order_ahead(View *view, const Pet *pet, FrameKey key, Time now) {
    int count = pet->traits.character->clips[key.cel.clip].frame_count;
    int last = MIN(key.cel.frame + LOOK_AHEAD, count - 1);
    if (pet->player.rate == 0 || pet->animator.is_settling || pet->body.motion == MOTION_DRAGGED ||
        waddles(pet)) {
        return;
    }
    while (key.cel.frame < last) {
        key.cel.frame++;
        if (!frame_cache_find(view->frames, &key)) {
            int reel = is_video(pet, &key) ? claim_reel(view->studio, pet->slot, now) : 0;
            if (reel != EASEL_NO_REEL) {
                order(view, pet,
                      (Commission){.key = key,
                                   .reel = reel,
                                   .wanted = MIN(BATCH_FRAMES, count - key.cel.frame)});
            }
            return;
        }
    }
}

void view_pose_pack(View *view, const Pet *pet, Time now) {
    Studio *studio = studio_of(view);
    Likeness *likeness = &view->likenesses[pet->slot];
    Pose pose = pose_of(pet, now);
    FrameKey key = key_of(pet, &pose);
    int reel = EASEL_NO_REEL;
    if (!frame_cache_find(view->frames, &key) && is_video(pet, &key)) {
        reel = claim_reel(studio, pet->slot, now);
        key.cel.frame = (int16_t)(reel == EASEL_NO_REEL ? 0 : key.cel.frame);
    }
    const Frame *kept = frame_cache_find(view->frames, &key);
    studio->is_waiting[pet->slot] = !kept;
    if (kept) {
        likeness_show(likeness, &key, kept, now);
        order_ahead(view, pet, key, now);
    } else {
        order(view, pet,
              (Commission){
                  .key = key, .reel = reel, .asked_at = now, .is_awaited = true, .wanted = 1});
    }
    likeness->offset = player_anchor_offset(pet);
    likeness->offset.y -= roundf(pose.channel[POSE_RISE] * pet->terrain.size / POSE_HEIGHT);
}

static void clear_easel(void *studio) {
    easel_free(((Studio *)studio)->easel);
    ((Studio *)studio)->easel = easel_new();
}

void view_rest_studio(View *view) {
    if (view->studio && view->studio->is_in_use) {
        view->studio->is_in_use = false;
        worker_run(view->studio->worker, clear_easel, NULL, view->studio);
    }
}

void view_close_studio(View *view) {
    if (view->studio) {
        worker_free(view->studio->worker);
        easel_free(view->studio->easel);
        g_clear_pointer(&view->studio, g_free);
    }
}
