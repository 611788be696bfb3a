/* The skeleton: where a pose puts each bone. */
#pragma once

#include "figure/scene.h"

/* The body's radii, and the height of its centre at ease. */
#define BODY_RADII                                                                                 \
    { 1, 0.92F, 0.92F }
#define BODY_CENTRE 1.05F
/* Eyes on the body's unit sphere, looking straight ahead. */
#define EYE_X 0.385F
#define EYE_Y 0.13F
/* Lids beyond this turn the solid eye into a painted line. */
#define LIDS_SHUT 0.8F

#define RIG_MAX_COPIES 5

typedef enum BoneId {
    BONE_BODY,
    BONE_CREST,
    BONE_HAT,
    BONE_TAIL,
    BONE_WING,
    BONE_EYE,
    BONE_BEAK,
    BONE_JAW,
    BONE_MOUTH,
    BONE_LEG,
    BONE_FOOT,
    BONE_PROP,
    BONE_MOVER,
    BONE_STAR,
    BONE_COUNT,
} BoneId;

/* Parts are drawn once for each copy. Of a pair, the left one is the right one mirrored. */
typedef struct Bone {
    Transform copies[RIG_MAX_COPIES];
    int count;
} Bone;

typedef struct Rig {
    Bone bones[BONE_COUNT];
} Rig;

void rig_pose(Rig *rig, const Pose *pose, FigureStyle style);
/* Whether that eye is a solid, as opposed to painted. */
bool rig_eye_is_open(const Pose *pose, float side);
/* How far the gaze slides the eyes over the body's unit sphere. */
Vec3 rig_gaze_shift(const Pose *pose);
