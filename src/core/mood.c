#include "core/mood.h"

#include <string.h>

#include "core/geometry.h"

#define MAX_WAVES 8

typedef enum WaveShape {
    WAVE_SINE,
    WAVE_BOUNCE, /* The upper half of a sine, and rest between. */
    WAVE_RAMP,
} WaveShape;

typedef struct Wave {
    PoseChannel channel;
    WaveShape shape;
    float size;
    int cycles;  /* In one loop. */
    float delay; /* In cycles. */
} Wave;

typedef struct MoodRow {
    const char *name;
    Pose posture;
    int loop_frames;
    Wave waves[MAX_WAVES];
} MoodRow;

// clang-format off
static const MoodRow MOODS[MOOD_COUNT] = {
    [MOOD_IDLE] = {"idle"},
    [MOOD_THINKING] = {
        "thinking",
        {{[POSE_ROLL] = -0.08F, [POSE_PITCH] = -0.08F, [POSE_GAZE_X] = 0.8F, [POSE_GAZE_Y] = 0.9F,
          [POSE_COVER_LEFT] = 0.72F, [POSE_BROWS] = 0.9F, [POSE_BROW_SKEW] = 0.7F,
          [POSE_PROP_SIZE] = 1}, EYES_OPEN, PROP_THOUGHT},
        48,
        {{POSE_COVER_LEFT, WAVE_SINE, 0.04F, 2, 0}, {POSE_ROLL, WAVE_SINE, 0.025F, 1, 0},
         {POSE_PROP_SWING, WAVE_SINE, 1, 1, 0}, {POSE_CREST_SWAY, WAVE_SINE, 0.15F, 1, 0.2F}},
    },
    [MOOD_READING] = {
        "reading",
        {{[POSE_PITCH] = 0.07F, [POSE_GAZE_Y] = -0.7F, [POSE_LIDS] = 0.14F,
          [POSE_REACH_LEFT] = 0.95F, [POSE_REACH_RIGHT] = 0.95F, [POSE_WING_LEFT] = 0.2F,
          [POSE_WING_RIGHT] = 0.2F, [POSE_PROP_SIZE] = 1}, EYES_OPEN, PROP_BOOK},
        48,
        {{POSE_GAZE_X, WAVE_SINE, 0.6F, 2, 0}, {POSE_YAW, WAVE_SINE, 0.05F, 2, 0.05F},
         {POSE_PROP_SWING, WAVE_SINE, 1, 1, 0}, {POSE_CREST_SWAY, WAVE_SINE, 0.1F, 2, 0.25F}},
    },
    [MOOD_SEARCHING] = {
        "searching",
        {{[POSE_PITCH] = 0.04F, [POSE_REACH_RIGHT] = 0.8F, [POSE_WING_RIGHT] = 0.45F,
          [POSE_WING_LEFT] = 0.2F, [POSE_LIDS] = 0.3F, [POSE_BROWS] = 1, [POSE_BROW_SKEW] = 1,
          [POSE_BROW_TILT] = -0.3F, [POSE_PROP_SIZE] = 1}, EYES_OPEN, PROP_MAGNIFIER},
        48,
        {{POSE_YAW, WAVE_SINE, 0.26F, 1, 0}, {POSE_ROLL, WAVE_SINE, 0.05F, 1, 0},
         {POSE_PROP_SWING, WAVE_SINE, 1, 2, 0}, {POSE_CREST_SWAY, WAVE_SINE, -0.25F, 1, 0.15F}},
    },
    [MOOD_CODING] = {
        "coding",
        {{[POSE_PITCH] = 0.04F, [POSE_GAZE_Y] = -0.35F, [POSE_LIDS] = 0.08F,
          [POSE_REACH_LEFT] = 0.9F, [POSE_REACH_RIGHT] = 0.9F, [POSE_WING_LEFT] = 0.2F,
          [POSE_WING_RIGHT] = 0.2F, [POSE_BROWS] = 0.7F, [POSE_BROW_TILT] = 0.1F,
          [POSE_PROP_SIZE] = 1}, EYES_OPEN, PROP_LAPTOP},
        30,
        {{POSE_WING_LEFT, WAVE_BOUNCE, 0.38F, 3, 0},
         {POSE_WING_RIGHT, WAVE_BOUNCE, 0.38F, 3, 0.5F},
         {POSE_GAZE_X, WAVE_SINE, 0.3F, 1, 0},
         {POSE_ROLL, WAVE_SINE, 0.018F, 1, 0.1F},
         {POSE_SQUASH, WAVE_SINE, 0.008F, 3, 0},
         {POSE_CREST_SWAY, WAVE_SINE, 0.14F, 1, 0.25F}},
    },
    [MOOD_TALKING] = {
        "talking",
        {{[POSE_BEAK] = 0.5F, [POSE_WING_RIGHT] = 0.8F, [POSE_REACH_RIGHT] = 0.3F,
          [POSE_WING_LEFT] = 0.15F, [POSE_BROWS] = 0.7F, [POSE_BROW_TILT] = 0.2F,
          [POSE_PROP_SIZE] = 1}, EYES_OPEN, PROP_SPEECH},
        36,
        {{POSE_BEAK, WAVE_SINE, 0.5F, 4, 0}, {POSE_WING_RIGHT, WAVE_SINE, 0.3F, 2, 0},
         {POSE_PITCH, WAVE_SINE, 0.04F, 2, 0.1F}, {POSE_ROLL, WAVE_SINE, 0.03F, 1, 0},
         {POSE_PROP_SWING, WAVE_SINE, 1, 2, 0}},
    },
    [MOOD_BUSY] = {
        "busy",
        {{[POSE_WING_LEFT] = 0.75F, [POSE_WING_RIGHT] = 0.75F, [POSE_REACH_LEFT] = 0.3F,
          [POSE_REACH_RIGHT] = 0.3F, [POSE_BOB] = 0.05F, [POSE_BROWS] = 0.9F,
          [POSE_BROW_TILT] = 0.3F, [POSE_BEAK] = 0.2F, [POSE_PROP_SIZE] = 1}, EYES_OPEN,
          PROP_GEARS},
        24,
        {{POSE_PROP_PHASE, WAVE_RAMP, 1, 1, 0}, {POSE_WING_LEFT, WAVE_SINE, 0.5F, 2, 0},
         {POSE_WING_RIGHT, WAVE_SINE, -0.5F, 2, 0}, {POSE_FOOT_LEFT_Y, WAVE_BOUNCE, 0.13F, 2, 0},
         {POSE_FOOT_RIGHT_Y, WAVE_BOUNCE, 0.13F, 2, 0.5F}, {POSE_GAZE_X, WAVE_SINE, 0.6F, 1, 0},
         {POSE_ROLL, WAVE_SINE, 0.035F, 2, 0}},
    },
    [MOOD_PLANNING] = {
        "planning",
        {{[POSE_YAW] = -0.16F, [POSE_PITCH] = 0.06F, [POSE_GAZE_X] = -0.7F, [POSE_GAZE_Y] = -0.6F,
          [POSE_REACH_LEFT] = 0.85F, [POSE_REACH_RIGHT] = 0.85F, [POSE_WING_LEFT] = 0.25F,
          [POSE_WING_RIGHT] = 0.25F, [POSE_BROWS] = 0.8F, [POSE_BROW_SKEW] = -0.4F,
          [POSE_PROP_SIZE] = 1}, EYES_OPEN, PROP_CLIPBOARD},
        36,
        {{POSE_PROP_SWING, WAVE_SINE, 1, 3, 0}, {POSE_WING_RIGHT, WAVE_SINE, 0.1F, 3, 0},
         {POSE_PITCH, WAVE_SINE, 0.035F, 1, 0}, {POSE_CREST_SWAY, WAVE_SINE, 0.12F, 1, 0.2F}},
    },
    [MOOD_TIDYING] = {
        "tidying",
        {{[POSE_YAW] = 0.2F, [POSE_ROLL] = 0.04F, [POSE_GAZE_X] = 0.6F, [POSE_GAZE_Y] = -0.7F,
          [POSE_REACH_RIGHT] = 0.75F, [POSE_WING_RIGHT] = 0.3F, [POSE_COVER_LEFT] = 0.45F,
          [POSE_SMILE] = 0.7F, [POSE_PROP_SIZE] = 1}, EYES_OPEN, PROP_BROOM},
        28,
        {{POSE_PROP_SWING, WAVE_SINE, 1, 1, 0}, {POSE_ROLL, WAVE_SINE, -0.06F, 1, 0},
         {POSE_WING_RIGHT, WAVE_SINE, 0.15F, 1, 0}, {POSE_CREST_SWAY, WAVE_SINE, 0.3F, 1, 0.15F}},
    },
    [MOOD_DETERMINED] = {
        "determined",
        {{[POSE_PITCH] = 0.05F, [POSE_SQUASH] = 0.03F, [POSE_LIDS] = 0.2F, [POSE_BROWS] = 1,
          [POSE_BROW_TILT] = -0.9F, [POSE_REACH_LEFT] = 0.6F, [POSE_REACH_RIGHT] = 0.6F,
          [POSE_WING_LEFT] = 0.95F, [POSE_WING_RIGHT] = 0.95F, [POSE_SMILE] = 0.5F,
          [POSE_CREST_DROOP] = -0.6F, [POSE_PROP_SIZE] = 1}, EYES_HEAVY, PROP_HEADBAND},
        28,
        {{POSE_WING_LEFT, WAVE_SINE, 0.45F, 1, 0}, {POSE_WING_RIGHT, WAVE_SINE, -0.45F, 1, 0},
         {POSE_SQUASH, WAVE_SINE, 0.018F, 2, 0}, {POSE_YAW, WAVE_SINE, 0.06F, 1, 0},
         {POSE_PROP_SWING, WAVE_SINE, 1, 2, 0}},
    },
    [MOOD_ASKING] = {
        "asking",
        {{[POSE_ROLL] = 0.07F, [POSE_WING_LEFT] = 2.05F, [POSE_WING_RIGHT] = 0.25F,
          [POSE_BEAK] = 0.6F, [POSE_LIDS] = -0.15F, [POSE_BROWS] = 1, [POSE_BROW_TILT] = 0.45F,
          [POSE_CREST_DROOP] = -0.4F, [POSE_SQUASH] = -0.02F, [POSE_PROP_SIZE] = 1}, EYES_OPEN,
          PROP_QUESTION},
        26,
        {{POSE_WING_LEFT, WAVE_SINE, 0.42F, 2, 0}, {POSE_ROLL, WAVE_SINE, 0.035F, 2, 0.1F},
         {POSE_BOB, WAVE_BOUNCE, 0.07F, 1, 0}, {POSE_SQUASH, WAVE_SINE, -0.025F, 1, 0},
         {POSE_BEAK, WAVE_SINE, 0.35F, 1, 0}, {POSE_CREST_SWAY, WAVE_SINE, 0.2F, 2, 0.3F},
         {POSE_PROP_SWING, WAVE_SINE, 1, 1, 0}},
    },
    [MOOD_PLEADING] = {
        "pleading",
        {{[POSE_PITCH] = -0.06F, [POSE_LIDS] = -0.6F, [POSE_BROWS] = 1, [POSE_BROW_TILT] = 1,
          [POSE_TEARS] = 0.4F, [POSE_COVER_LEFT] = 0.55F, [POSE_WING_RIGHT] = 1.35F,
          [POSE_SMILE] = -0.6F, [POSE_BLUSH] = 0.4F, [POSE_CREST_DROOP] = 0.3F,
          [POSE_PROP_SIZE] = 1}, EYES_OPEN, PROP_BELL},
        24,
        {{POSE_PROP_SWING, WAVE_SINE, 1, 3, 0}, {POSE_WING_RIGHT, WAVE_SINE, 0.08F, 3, 0},
         {POSE_ROLL, WAVE_SINE, 0.04F, 1, 0}, {POSE_BOB, WAVE_BOUNCE, 0.05F, 2, 0}},
    },
    [MOOD_PRESENTING] = {
        "presenting",
        {{[POSE_YAW] = 0.12F, [POSE_ROLL] = -0.07F, [POSE_WING_RIGHT] = 1.2F,
          [POSE_REACH_RIGHT] = 0.25F, [POSE_COVER_LEFT] = 0.35F, [POSE_BEAK] = 0.55F,
          [POSE_BROWS] = 0.8F, [POSE_BROW_TILT] = 0.2F, [POSE_GAZE_X] = -0.3F,
          [POSE_PROP_SIZE] = 1}, EYES_OPEN, PROP_CHART},
        36,
        {{POSE_WING_RIGHT, WAVE_SINE, 0.12F, 2, 0}, {POSE_PROP_SWING, WAVE_SINE, 1, 2, 0},
         {POSE_BOB, WAVE_BOUNCE, 0.05F, 2, 0}, {POSE_BEAK, WAVE_SINE, 0.25F, 2, 0}},
    },
    [MOOD_PROUD] = {
        "proud",
        {{[POSE_PITCH] = -0.14F, [POSE_WING_LEFT] = 1.6F, [POSE_WING_RIGHT] = 1.6F,
          [POSE_BEAK] = 0.85F, [POSE_BLUSH] = 0.4F, [POSE_CREST_DROOP] = -0.3F,
          [POSE_PROP_SIZE] = 1}, EYES_HAPPY, PROP_MEDAL},
        20,
        {{POSE_RISE, WAVE_BOUNCE, 0.32F, 1, 0}, {POSE_SQUASH, WAVE_BOUNCE, 0.13F, 1, 0.5F},
         {POSE_SQUASH, WAVE_BOUNCE, -0.06F, 1, 0.93F}, {POSE_WING_LEFT, WAVE_SINE, 0.55F, 1, 0.05F},
         {POSE_WING_RIGHT, WAVE_SINE, 0.55F, 1, 0.05F},
         {POSE_CREST_DROOP, WAVE_SINE, 0.35F, 1, 0.8F}, {POSE_PROP_SWING, WAVE_SINE, 1, 1, 0.2F}},
    },
    [MOOD_RELIEVED] = {
        "relieved",
        {{[POSE_SQUASH] = 0.07F, [POSE_ROLL] = -0.06F, [POSE_WING_LEFT] = 2.3F,
          [POSE_REACH_LEFT] = 0.55F, [POSE_WING_RIGHT] = -0.1F, [POSE_BEAK] = 0.45F,
          [POSE_BROWS] = 1, [POSE_BROW_TILT] = 0.8F, [POSE_BLUSH] = 0.3F, [POSE_CREST_DROOP] = 0.3F,
          [POSE_PROP_SIZE] = 1}, EYES_ASLEEP, PROP_SIGH},
        45,
        {{POSE_SQUASH, WAVE_SINE, 0.04F, 1, 0}, {POSE_WING_LEFT, WAVE_SINE, 0.2F, 1, 0},
         {POSE_PROP_SWING, WAVE_SINE, 1, 1, 0}},
    },
    [MOOD_EXCITED] = {
        "excited",
        {{[POSE_WING_LEFT] = 1.9F, [POSE_WING_RIGHT] = 1.9F, [POSE_BEAK] = 1, [POSE_BLUSH] = 0.7F,
          [POSE_CREST_DROOP] = -0.8F, [POSE_SQUASH] = -0.03F}, EYES_STARRY},
        24,
        {{POSE_RISE, WAVE_BOUNCE, 0.22F, 2, 0}, {POSE_SQUASH, WAVE_BOUNCE, 0.11F, 2, 0.5F},
         {POSE_WING_LEFT, WAVE_SINE, 0.5F, 4, 0}, {POSE_WING_RIGHT, WAVE_SINE, 0.5F, 4, 0},
         {POSE_ROLL, WAVE_SINE, 0.08F, 1, 0}, {POSE_PROP_PHASE, WAVE_RAMP, 1, 2, 0}},
    },
    [MOOD_HAPPY] = {
        "happy",
        {{[POSE_WING_LEFT] = 0.6F, [POSE_WING_RIGHT] = 0.6F, [POSE_BEAK] = 0.6F,
          [POSE_BLUSH] = 0.4F, [POSE_PROP_SIZE] = 1}, EYES_HAPPY, PROP_NOTE},
        32,
        {{POSE_ROLL, WAVE_SINE, 0.12F, 1, 0}, {POSE_BOB, WAVE_SINE, 0.03F, 2, 0},
         {POSE_WING_LEFT, WAVE_SINE, 0.4F, 1, 0}, {POSE_WING_RIGHT, WAVE_SINE, -0.4F, 1, 0},
         {POSE_CREST_SWAY, WAVE_SINE, 0.35F, 1, 0.15F}, {POSE_PROP_SWING, WAVE_SINE, 1, 1, 0}},
    },
    [MOOD_CONTENT] = {
        "content",
        {{[POSE_SQUASH] = 0.05F, [POSE_ROLL] = 0.07F, [POSE_COVER_LEFT] = 0.4F,
          [POSE_COVER_RIGHT] = 0.4F, [POSE_SMILE] = 1, [POSE_BLUSH] = 0.5F, [POSE_PITCH] = -0.04F},
          EYES_HAPPY},
    },
    [MOOD_SAD] = {
        "sad",
        {{[POSE_PITCH] = 0.13F, [POSE_SQUASH] = 0.07F, [POSE_BOB] = -0.05F, [POSE_ROLL] = 0.04F,
          [POSE_WING_LEFT] = -0.14F, [POSE_WING_RIGHT] = -0.14F, [POSE_CREST_DROOP] = 0.9F,
          [POSE_LIDS] = 0.12F, [POSE_GAZE_Y] = -0.3F, [POSE_BROWS] = 1, [POSE_BROW_TILT] = 1,
          [POSE_BLUSH] = -0.5F, [POSE_TEARS] = 1, [POSE_SMILE] = -1}},
    },
    [MOOD_WORRIED] = {
        "worried",
        {{[POSE_SQUASH] = 0.03F, [POSE_COVER_LEFT] = 0.55F, [POSE_COVER_RIGHT] = 0.55F,
          [POSE_LIDS] = -0.1F, [POSE_BROWS] = 1, [POSE_BROW_TILT] = 0.95F, [POSE_SMILE] = -0.7F,
          [POSE_BLUSH] = -0.6F, [POSE_CREST_DROOP] = 0.4F, [POSE_PROP_SIZE] = 1}, EYES_OPEN,
          PROP_SWEAT},
        40,
        {{POSE_GAZE_X, WAVE_SINE, 0.7F, 1, 0}, {POSE_ROLL, WAVE_SINE, 0.012F, 8, 0},
         {POSE_COVER_LEFT, WAVE_SINE, 0.05F, 4, 0}, {POSE_COVER_RIGHT, WAVE_SINE, -0.05F, 4, 0},
         {POSE_PROP_SWING, WAVE_SINE, 1, 1, 0}},
    },
    [MOOD_CONFUSED] = {
        "confused",
        {{[POSE_ROLL] = -0.22F, [POSE_WING_LEFT] = 2.4F, [POSE_REACH_LEFT] = 0.2F,
          [POSE_WING_RIGHT] = 0.7F, [POSE_BROWS] = 1, [POSE_BROW_SKEW] = 1, [POSE_BROW_TILT] = 0.2F,
          [POSE_SMILE] = -0.4F, [POSE_GAZE_X] = 0.5F, [POSE_GAZE_Y] = 0.4F,
          [POSE_CREST_SWAY] = -0.3F, [POSE_PROP_SIZE] = 1}, EYES_OPEN, PROP_MUDDLE},
        36,
        {{POSE_WING_LEFT, WAVE_SINE, 0.16F, 4, 0}, {POSE_ROLL, WAVE_SINE, 0.04F, 1, 0},
         {POSE_PROP_PHASE, WAVE_RAMP, 1, 1, 0}},
    },
    [MOOD_GREETING] = {
        "greeting",
        {{[POSE_ROLL] = -0.1F, [POSE_WING_RIGHT] = 2.1F, [POSE_WING_LEFT] = 0.2F,
          [POSE_BEAK] = 0.7F, [POSE_BLUSH] = 0.5F, [POSE_CREST_DROOP] = -0.3F}, EYES_WINK},
        24,
        {{POSE_WING_RIGHT, WAVE_SINE, 0.45F, 2, 0}, {POSE_ROLL, WAVE_SINE, -0.04F, 2, 0.1F},
         {POSE_BOB, WAVE_BOUNCE, 0.06F, 1, 0}, {POSE_CREST_SWAY, WAVE_SINE, 0.25F, 2, 0.3F}},
    },
    [MOOD_LISTENING] = {
        "listening",
        {{[POSE_ROLL] = 0.13F, [POSE_YAW] = -0.15F, [POSE_WING_RIGHT] = 2.45F, [POSE_BROWS] = 0.7F,
          [POSE_BROW_TILT] = 0.2F, [POSE_CREST_DROOP] = -0.4F, [POSE_PROP_SIZE] = 1}, EYES_OPEN,
          PROP_SOUND},
    },
    [MOOD_WATCHING] = {
        "watching",
        {{[POSE_PITCH] = 0.13F, [POSE_REACH_LEFT] = 0.5F, [POSE_REACH_RIGHT] = 0.5F,
          [POSE_WING_LEFT] = 0.1F, [POSE_WING_RIGHT] = 0.1F, [POSE_SQUASH] = 0.02F,
          [POSE_PROP_SIZE] = 1}, EYES_OPEN, PROP_SPECTACLES},
    },
    [MOOD_CURIOUS] = {
        "curious",
        {{[POSE_ROLL] = -0.24F, [POSE_BOB] = 0.08F, [POSE_SQUASH] = -0.04F, [POSE_LIDS] = -0.35F,
          [POSE_BROWS] = 1, [POSE_BROW_SKEW] = 0.6F, [POSE_BEAK] = 0.2F, [POSE_WING_LEFT] = 0.3F,
          [POSE_WING_RIGHT] = 0.3F, [POSE_CREST_DROOP] = -0.6F, [POSE_CREST_SWAY] = -0.2F,
          [POSE_FOOT_RIGHT_Y] = 0.12F}},
    },
    [MOOD_SURPRISED] = {
        "surprised",
        {{[POSE_PITCH] = -0.08F, [POSE_SQUASH] = -0.07F, [POSE_BOB] = 0.05F,
          [POSE_WING_LEFT] = 0.85F, [POSE_WING_RIGHT] = 0.85F, [POSE_CREST_DROOP] = -1,
          [POSE_LIDS] = -0.45F, [POSE_BEAK] = 1, [POSE_BROWS] = 1, [POSE_BROW_TILT] = 0.25F}},
    },
    [MOOD_DIZZY] = {
        "dizzy",
        {{[POSE_SQUASH] = 0.06F, [POSE_WING_LEFT] = 0.55F, [POSE_WING_RIGHT] = 0.55F,
          [POSE_BEAK] = 0.4F, [POSE_CREST_DROOP] = 0.5F, [POSE_PROP_SIZE] = 1},
         EYES_DIZZY, PROP_STARS},
        30,
        {{POSE_PROP_PHASE, WAVE_RAMP, 1, 1, 0},
         {POSE_ROLL, WAVE_SINE, 0.13F, 1, 0},
         {POSE_PITCH, WAVE_SINE, 0.08F, 1, 0.25F},
         {POSE_WING_LEFT, WAVE_SINE, 0.25F, 1, 0.1F},
         {POSE_WING_RIGHT, WAVE_SINE, -0.25F, 1, 0.1F},
         {POSE_CREST_SWAY, WAVE_SINE, 0.4F, 1, 0.15F}},
    },
    [MOOD_LOVE] = {
        "love",
        {{[POSE_BLUSH] = 1, [POSE_BEAK] = 0.4F, [POSE_REACH_LEFT] = 0.65F,
          [POSE_REACH_RIGHT] = 0.65F, [POSE_WING_LEFT] = 0.3F, [POSE_WING_RIGHT] = 0.3F,
          [POSE_PITCH] = -0.05F}, EYES_LOVE},
        28,
        {{POSE_PROP_PHASE, WAVE_RAMP, 1, 2, 0},
         {POSE_ROLL, WAVE_SINE, 0.1F, 1, 0},
         {POSE_SQUASH, WAVE_SINE, 0.025F, 2, 0},
         {POSE_CREST_SWAY, WAVE_SINE, 0.35F, 1, 0.15F}},
    },
    [MOOD_GIGGLE] = {
        "giggle",
        {{[POSE_COVER_LEFT] = 0.74F, [POSE_COVER_RIGHT] = 0.74F, [POSE_BLUSH] = 1,
          [POSE_BEAK] = 0.5F, [POSE_ROLL] = 0.06F, [POSE_PITCH] = 0.03F}, EYES_SQUEEZED},
        24,
        {{POSE_SQUASH, WAVE_SINE, 0.04F, 4, 0}, {POSE_ROLL, WAVE_SINE, 0.07F, 1, 0},
         {POSE_CREST_SWAY, WAVE_SINE, 0.25F, 4, 0.2F}},
    },
    [MOOD_PEEKING] = {
        "peeking",
        {{[POSE_SQUASH] = 0.12F, [POSE_BOB] = -0.08F, [POSE_COVER_LEFT] = 1,
          [POSE_COVER_RIGHT] = 0.7F, [POSE_GAZE_X] = 0.5F, [POSE_GAZE_Y] = 0.5F,
          [POSE_LIDS] = -0.2F, [POSE_CREST_DROOP] = 0.4F}},
    },
    [MOOD_DANCING] = {
        "dancing",
        {{[POSE_WING_LEFT] = 1, [POSE_WING_RIGHT] = 1, [POSE_SMILE] = 1, [POSE_BLUSH] = 0.4F,
          [POSE_PROP_SIZE] = 1}, EYES_HAPPY, PROP_NOTE},
        32,
        {{POSE_ROLL, WAVE_SINE, 0.16F, 1, 0}, {POSE_SQUASH, WAVE_SINE, 0.06F, 2, 0.25F},
         {POSE_WING_LEFT, WAVE_SINE, 0.7F, 1, 0}, {POSE_WING_RIGHT, WAVE_SINE, -0.7F, 1, 0},
         {POSE_FOOT_LEFT_Y, WAVE_BOUNCE, 0.14F, 1, 0}, {POSE_FOOT_RIGHT_Y, WAVE_BOUNCE, 0.14F, 1, 0.5F},
         {POSE_CREST_SWAY, WAVE_SINE, 0.45F, 1, 0.15F}, {POSE_PROP_SWING, WAVE_SINE, 1, 1, 0}},
    },
    [MOOD_SINGING] = {
        "singing",
        {{[POSE_BEAK] = 0.6F, [POSE_PITCH] = -0.12F, [POSE_COVER_LEFT] = 0.45F,
          [POSE_WING_RIGHT] = 1.2F, [POSE_BLUSH] = 0.5F, [POSE_PROP_SIZE] = 1}, EYES_ASLEEP, PROP_NOTE},
        32,
        {{POSE_BEAK, WAVE_SINE, 0.4F, 3, 0}, {POSE_ROLL, WAVE_SINE, 0.1F, 1, 0},
         {POSE_WING_RIGHT, WAVE_SINE, 0.3F, 1, 0.1F}, {POSE_SQUASH, WAVE_SINE, 0.03F, 2, 0.25F},
         {POSE_CREST_SWAY, WAVE_SINE, 0.3F, 1, 0.15F}, {POSE_PROP_SWING, WAVE_SINE, 1, 1, 0}},
    },
    [MOOD_SHIVERING] = {
        "shivering",
        {{[POSE_COVER_LEFT] = 0.5F, [POSE_COVER_RIGHT] = 0.5F, [POSE_SQUASH] = 0.08F,
          [POSE_BOB] = -0.05F, [POSE_BEAK] = 0.2F, [POSE_BLUSH] = 1, [POSE_BROWS] = 1,
          [POSE_BROW_TILT] = 1, [POSE_CREST_DROOP] = 0.4F}, EYES_SQUEEZED},
        12,
        {{POSE_ROLL, WAVE_SINE, 0.03F, 3, 0}, {POSE_BEAK, WAVE_SINE, 0.2F, 3, 0},
         {POSE_CREST_SWAY, WAVE_SINE, 0.2F, 3, 0.25F}},
    },
    /* It only breathes, since this lasts for long and should not catch the eye. */
    [MOOD_FOCUSED] = {
        "focused",
        {{[POSE_SQUASH] = 0.05F, [POSE_BOB] = -0.06F, [POSE_COVER_LEFT] = 0.3F,
          [POSE_COVER_RIGHT] = 0.3F, [POSE_LIDS] = 0.4F, [POSE_SMILE] = 0.4F,
          [POSE_PROP_SIZE] = 1}, EYES_HEAVY, PROP_HOURGLASS},
    },
    [MOOD_DIVINING] = {
        "divining",
        {{[POSE_REACH_LEFT] = 0.95F, [POSE_REACH_RIGHT] = 0.95F, [POSE_WING_LEFT] = 0.2F,
          [POSE_WING_RIGHT] = 0.2F, [POSE_BROWS] = 0.8F, [POSE_BROW_TILT] = 0.5F,
          [POSE_PROP_SIZE] = 1}, EYES_SQUEEZED, PROP_LOTS},
        16,
        {{POSE_PROP_SWING, WAVE_SINE, 1, 2, 0}, {POSE_ROLL, WAVE_SINE, 0.04F, 2, 0.1F},
         {POSE_SQUASH, WAVE_SINE, 0.02F, 4, 0}, {POSE_CREST_SWAY, WAVE_SINE, 0.3F, 2, 0.3F}},
    },
    [MOOD_SPEAKING] = {
        "speaking",
        {{[POSE_BEAK] = 0.45F, [POSE_PITCH] = -0.05F, [POSE_WING_LEFT] = 0.5F,
          [POSE_WING_RIGHT] = 0.2F, [POSE_SMILE] = 0.6F}},
        24,
        {{POSE_BEAK, WAVE_SINE, 0.45F, 3, 0}, {POSE_PITCH, WAVE_SINE, 0.03F, 2, 0.1F},
         {POSE_WING_LEFT, WAVE_SINE, 0.2F, 1, 0}},
    },
    [MOOD_BORED] = {
        "bored",
        {{[POSE_SQUASH] = 0.08F, [POSE_BOB] = -0.06F, [POSE_ROLL] = 0.1F, [POSE_LIDS] = 0.42F,
          [POSE_GAZE_X] = -0.9F, [POSE_WING_LEFT] = -0.12F, [POSE_WING_RIGHT] = -0.12F,
          [POSE_SMILE] = -0.25F, [POSE_BLUSH] = -0.4F, [POSE_CREST_DROOP] = 0.5F,
          [POSE_PROP_SIZE] = 1}, EYES_HEAVY, PROP_DOTS},
    },
    [MOOD_YAWNING] = {
        "yawning",
        {{[POSE_SQUASH] = -0.07F, [POSE_PITCH] = -0.2F, [POSE_BEAK] = 1.5F, [POSE_WING_LEFT] = 2.2F,
          [POSE_COVER_RIGHT] = 0.55F, [POSE_TEARS] = 0.3F, [POSE_BROWS] = 0.8F,
          [POSE_BROW_TILT] = 0.7F}, EYES_ASLEEP},
        75,
        {{POSE_SQUASH, WAVE_SINE, -0.035F, 1, 0}, {POSE_BEAK, WAVE_SINE, 0.25F, 1, 0},
         {POSE_ROLL, WAVE_SINE, 0.04F, 1, 0.2F}},
    },
    [MOOD_SLEEPY] = {
        "sleepy",
        {{[POSE_SQUASH] = 0.06F, [POSE_PITCH] = 0.1F, [POSE_ROLL] = -0.1F, [POSE_LIDS] = 0.62F,
          [POSE_GAZE_Y] = -0.4F, [POSE_WING_LEFT] = -0.1F, [POSE_WING_RIGHT] = -0.1F,
          [POSE_BROWS] = 0.6F, [POSE_BROW_TILT] = 0.6F, [POSE_CREST_DROOP] = 0.6F,
          [POSE_PROP_SIZE] = 1}, EYES_HEAVY, PROP_SNUFFLE},
    },
    [MOOD_ASLEEP] = {
        "asleep",
        {{[POSE_SQUASH] = 0.11F, [POSE_BOB] = -0.06F, [POSE_PITCH] = 0.14F, [POSE_ROLL] = 0.06F,
          [POSE_WING_LEFT] = -0.1F, [POSE_WING_RIGHT] = -0.1F, [POSE_CREST_DROOP] = 0.55F,
          [POSE_CREST_SWAY] = 0.2F}, EYES_ASLEEP},
    },
};
// clang-format on

const char *mood_name(Mood mood) {
    return MOODS[mood].name;
}

bool mood_from_name(const char *name, Mood *mood) {
    bool needs_you = strcmp(name, "needs-you") == 0 || strcmp(name, "needs_you") == 0;
    const char *wanted = needs_you ? "asking" : strcmp(name, "working") == 0 ? "coding" : name;
    for (int i = 0; i < MOOD_COUNT; i++) {
        if (strcmp(wanted, MOODS[i].name) == 0) {
            *mood = (Mood)i;
            return true;
        }
    }
    return false;
}

int mood_loop_frames(Mood mood) {
    return MOODS[mood].loop_frames;
}

Pose mood_posture(Mood mood) {
    return MOODS[mood].posture;
}

void mood_add_loop(Mood mood, int frame, float strength, Pose *pose) {
    const MoodRow *row = &MOODS[mood];
    for (int i = 0; i < MAX_WAVES && row->waves[i].cycles > 0; i++) {
        const Wave *wave = &row->waves[i];
        int position = frame * wave->cycles % row->loop_frames;
        float phase = (float)position / (float)row->loop_frames - wave->delay;
        if (wave->shape == WAVE_RAMP) {
            pose->channel[wave->channel] = phase;
            continue;
        }
        float height = sinf(phase * TURN);
        if (wave->shape == WAVE_BOUNCE && height < 0) {
            height = 0;
        }
        pose->channel[wave->channel] += height * wave->size * strength;
    }
}
