/* From the world to sprites on the platform. */
#pragma once

#include <json.h>

#include "core/world.h"
#include "desktop/captions.h"
#include "desktop/frame_cache.h"
#include "figure/figure.h"

/* The frame that a pet shows. It holds its image. */
typedef struct Likeness {
    FrameKey key;
    Frame frame;
    Time since;
    unsigned revision; /* Of the pet, when this was last the right one. */
    Point offset;      /* From the feet to the frame's origin. */
} Likeness;

typedef struct Studio Studio;

typedef struct View {
    Platform *platform;
    Renderer *renderer; /* Lent by renderers.c. */
    FrameCache *frames;
    Captions *captions;
    GArray *sprites; /* Being gathered. Both lists hold their images. */
    GArray *shown;
    Likeness likenesses[WORLD_MAX_PETS]; /* By slot. */
    bool is_crowd;
    bool is_behind;    /* Some of the crowd wait for their frames. */
    Time bubble_since; /* TIME_NEVER while there is none. */
    Time page_turns_at;
    int64_t rendered;
    int64_t presented;

    Studio *studio; /* NULL until a pack is worn. */
    bool is_inline; /* As for a Worker. */
    void (*on_drawn)(void *user_data);
    void *user_data;
    bool has_spoilt_pack; /* The host should read the profiles again, and clear this. */
} View;

/* One pet being shown. */
typedef struct Sitting {
    View *view;
    const World *world;
    const Pet *pet;
    int screen;
    Box bounds;
} Sitting;

/* Its `pet` is NULL if the pet cannot be seen. */
Sitting view_sitting(View *view, const World *world, const Pet *pet);

void view_init(View *view, Platform *platform, Captions *captions);
void view_finish(View *view);
void view_forget_frames(View *view);
void view_forget_images(View *view);

void view_add_pets(View *view, const World *world);
/* Presents what has been gathered, if something changed. */
void view_present(View *view);

/* view_play.c: the cloud and the slingshot. */
void view_add_playthings(const Sitting *sitting);

/* view_figure.c: which frame each pet shows. */

/* Brings every pet's likeness up to date, or in a crowd as many as the budget allows. */
void view_pose_pets(View *view, const World *world);
/* Whether it is one of many, and not the one that the user is busy with. */
bool view_is_in_crowd(const View *view, const Pet *pet);
/* Its likeness at this size. The result lives until the next frame is added to the cache. */
const Frame *view_frame_of_size(View *view, const Pet *pet, float size);
void view_forget_likenesses(View *view);
Frame view_upload_frame(View *view, FigureFrame drawn, int fade);
void likeness_show(Likeness *likeness, const FrameKey *key, const Frame *frame, Time now);

/* view_pack.c: the same for a pet that wears a pack, whose likeness may have no image at first. */

void view_pose_pack(View *view, const Pet *pet, Time now);
/* Lets go of decoders and pictures. */
void view_rest_studio(View *view);
void view_close_studio(View *view);

/* view_captions.c: the bubble and the label. */

/* Call it once a frame, after the pets have been added. */
void view_add_captions(View *view, const World *world);
/* Adds `bubble_page`. */
void view_report_page(const View *view, const World *world, json_object *status);
/* When the view moves of its own accord. */
Time view_next_wake(const View *view, Time now);
