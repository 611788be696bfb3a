/* A pose is everything that decides how the figure looks in one frame.
 *
 * Lengths are in figure units: the body's half width is 1, x is to the viewer's right, y is up and
 * the ground between the feet is the origin. Angles are in radians. "Left" and "right" are the
 * viewer's. All zeros is the figure standing at ease, facing the viewer with its eyes open. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* From the soles to the tip of the crest, at ease. `pet.size` is this height in pixels. */
#define POSE_HEIGHT 2.3F
/* From the middle to the outside of a folded wing. */
#define POSE_HALF_WIDTH 1.15F

typedef enum PoseChannel {
    POSE_YAW,       /* turned toward the right */
    POSE_SPIN,      /* the same for the whole figure, feet and all, up to a full turn */
    POSE_PITCH,     /* nodding forward */
    POSE_ROLL,      /* leaning right, about the body's centre */
    POSE_SQUASH,    /* share of height lost, volume kept; below 0 it stretches */
    POSE_BOB,       /* the body raised on its legs; below 0 it crouches */
    POSE_RISE,      /* the whole figure lifted off its shadow */
    POSE_AIRBORNE,  /* 0 to 1: no shadow, and the feet dangle from the body and roll with it */
    POSE_WING_LEFT, /* raised from the side: about 1.3 is level, 2.4 the highest */
    POSE_WING_RIGHT,
    POSE_REACH_LEFT, /* 0 to 1: the wing swung forward */
    POSE_REACH_RIGHT,
    POSE_COVER_LEFT, /* 0 to 1: the wing brought to the chest, and on to the face */
    POSE_COVER_RIGHT,
    POSE_CREST_SWAY,  /* bent to the right */
    POSE_CREST_DROOP, /* 0 to 1: wilted; below 0 it stands on end */
    POSE_TAIL,        /* 0 to 1: swept from the left to the right */
    POSE_FOOT_LEFT_X, /* shift along the screen, whatever the yaw, so that a foot can stay put */
    POSE_FOOT_RIGHT_X,
    POSE_FOOT_LEFT_Y,
    POSE_FOOT_RIGHT_Y,
    POSE_GAZE_X,     /* -1 to 1: looking right */
    POSE_GAZE_Y,     /* -1 to 1: looking up */
    POSE_LIDS,       /* 0 open to 1 shut; below 0 wide open */
    POSE_BEAK,       /* 0 shut to 1 open */
    POSE_BROWS,      /* 0 to 1: how much the brows show */
    POSE_BROW_TILT,  /* -1 to 1: inner ends raised */
    POSE_BROW_SKEW,  /* -1 to 1: the right one raised */
    POSE_SMILE,      /* -1 to 1 */
    POSE_TEARS,      /* 0 to 1: welling up, then running */
    POSE_CRACKS,     /* 0 to 1: how far an egg has cracked */
    POSE_BLUSH,      /* 0 to 1: cheeks beyond their usual colour */
    POSE_PROP_SIZE,  /* 0 to 1: the prop growing into view */
    POSE_PROP_SWING, /* -1 to 1: its moving part, to and fro */
    POSE_PROP_PHASE, /* 0 to 1: where a moving prop or drawn eye is in its cycle */
    POSE_CHANNEL_COUNT,
} PoseChannel;

typedef enum PoseEyes {
    EYES_OPEN,
    EYES_HEAVY, /* Open, under straight lids. */
    EYES_WINK,
    EYES_HAPPY,
    EYES_SQUEEZED,
    EYES_STARRY,
    EYES_ASLEEP,
    EYES_DIZZY,
    EYES_LOVE,
} PoseEyes;

typedef enum PoseProp {
    PROP_NONE,
    PROP_LAPTOP,
    PROP_STARS,
    PROP_THOUGHT,
    PROP_BOOK,
    PROP_MAGNIFIER,
    PROP_SPEECH,
    PROP_GEARS,
    PROP_CLIPBOARD,
    PROP_BROOM,
    PROP_HEADBAND,
    PROP_QUESTION,
    PROP_BELL,
    PROP_CHART,
    PROP_MEDAL,
    PROP_SIGH,
    PROP_NOTE,
    PROP_SWEAT,
    PROP_MUDDLE,
    PROP_SOUND,
    PROP_SPECTACLES,
    PROP_DOTS,
    PROP_SNUFFLE,
    PROP_HOURGLASS,
    PROP_LOTS,
    PROP_COUNT,
} PoseProp;

typedef struct Pose {
    float channel[POSE_CHANNEL_COUNT];
    PoseEyes eyes;
    PoseProp prop;
} Pose;

/* A pose rounded to steps too small to see. Equal keys (by memcmp) draw equal frames. */
typedef struct PoseKey {
    int16_t channel[POSE_CHANNEL_COUNT];
    uint8_t eyes;
    uint8_t prop;
} PoseKey;

PoseKey pose_key(const Pose *pose);
Pose pose_from_key(const PoseKey *key);

/* Whether it is held or stood before the pet, and so is put away to travel. */
static inline bool prop_needs_wings(PoseProp prop) {
    return prop == PROP_LAPTOP || prop == PROP_BOOK || prop == PROP_MAGNIFIER ||
           prop == PROP_CLIPBOARD || prop == PROP_BROOM || prop == PROP_BELL ||
           prop == PROP_CHART || prop == PROP_HOURGLASS || prop == PROP_LOTS;
}
