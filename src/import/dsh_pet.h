/* What the parts of the dsh-pet converter share. */
#pragma once

#include "import/format.h"

#define DSH_GRADE 1

/* dsh-pet's own roles. */
typedef enum DshKind {
    DSH_RANDOM,
    DSH_CLICK,
    DSH_DRAG,
    DSH_IDLE,
    DSH_MOVE,
    DSH_TURN,
    DSH_KIND_COUNT,
} DshKind;

typedef struct DshSequence {
    const Entry *folder;
    char *source_sha256; /* Of the video that it was made from, or "". */
    double fps;
    int count; /* As it says, or 0. */
    bool is_unblended;
} DshSequence;

typedef struct DshClip {
    char *stem;        /* By which the pack's side files know it. */
    char *name;        /* In our manifest: the stem, unless another clip has that. */
    char *place;       /* Its folder among the clips, or "". */
    const Entry *file; /* A WebM or GIF; NULL if there are only sequences. */
    GArray *sequences; /* DshSequence */
    DshKind kind;
    json_object *object; /* In the draft. This and the rest are set once it is converted. */
    int width;
    int height;
} DshClip;

/* Each of the side files is NULL if it is not there. */
typedef struct DshPack {
    const Entry *folder;
    Draft *draft;
    GPtrArray *clips; /* DshClip */
    json_object *manifest;
    json_object *strides;
    json_object *text_clips;
    json_object *character; /* Of a pack without video. */
    json_object *config;    /* The ancestor's. */
} DshPack;

/* dsh_pet_files.c */
char *dsh_recognise(const Entry *folder);
/* Finds the clips and reads the side files. */
DshPack dsh_pack_read(const Entry *folder, Draft *draft);
void dsh_pack_clear(DshPack *pack);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(DshPack, dsh_pack_clear)
/* The item that names the clip, of a list or of one alone: a name, with or without the extension,
 * or an object with a `name`. NULL if none does. */
json_object *dsh_mention(json_object *names, const DshClip *clip);
/* A positive number, or else `otherwise`. */
double dsh_number(json_object *value, double otherwise);

/* dsh_pet_art.c: converts each clip, and drops with a warning those that cannot be. */
bool dsh_convert_clips(DshPack *pack, GError **error);

/* dsh_pet_kinds.c */
void dsh_classify(const DshPack *pack);
/* dsh_pet_roles.c */
void dsh_cast(const DshPack *pack);
/* dsh_pet_gaits.c: casts the walks and the run. */
void dsh_cast_gaits(const DshPack *pack);
