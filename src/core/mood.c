#include "core/mood.h"

#include <stddef.h>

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
    [MOOD_WORKING] = {
        "working",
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
    [MOOD_NEEDS_YOU] = {
        "needs_you",
        {{[POSE_ROLL] = -0.09F, [POSE_WING_RIGHT] = 2.05F, [POSE_WING_LEFT] = 0.25F,
          [POSE_BEAK] = 0.6F, [POSE_LIDS] = -0.15F, [POSE_BROWS] = 1, [POSE_BROW_TILT] = 0.45F,
          [POSE_CREST_DROOP] = -0.4F, [POSE_SQUASH] = -0.02F}},
        26,
        {{POSE_WING_RIGHT, WAVE_SINE, 0.42F, 2, 0},
         {POSE_ROLL, WAVE_SINE, -0.035F, 2, 0.1F},
         {POSE_BOB, WAVE_BOUNCE, 0.09F, 1, 0},
         {POSE_SQUASH, WAVE_SINE, -0.03F, 1, 0},
         {POSE_BEAK, WAVE_SINE, 0.35F, 1, 0},
         {POSE_CREST_SWAY, WAVE_SINE, 0.2F, 2, 0.3F}},
    },
    [MOOD_PROUD] = {
        "proud",
        {{[POSE_PITCH] = -0.12F, [POSE_WING_LEFT] = 1.6F, [POSE_WING_RIGHT] = 1.6F,
          [POSE_BEAK] = 0.85F, [POSE_BLUSH] = 0.4F, [POSE_CREST_DROOP] = -0.3F}, EYES_HAPPY},
        20,
        {{POSE_RISE, WAVE_BOUNCE, 0.32F, 1, 0},
         {POSE_SQUASH, WAVE_BOUNCE, 0.13F, 1, 0.5F},
         {POSE_SQUASH, WAVE_BOUNCE, -0.06F, 1, 0.93F},
         {POSE_WING_LEFT, WAVE_SINE, 0.55F, 1, 0.05F},
         {POSE_WING_RIGHT, WAVE_SINE, 0.55F, 1, 0.05F},
         {POSE_CREST_DROOP, WAVE_SINE, 0.35F, 1, 0.8F}},
    },
    [MOOD_SAD] = {
        "sad",
        {{[POSE_PITCH] = 0.13F, [POSE_SQUASH] = 0.07F, [POSE_BOB] = -0.05F, [POSE_ROLL] = 0.04F,
          [POSE_WING_LEFT] = -0.14F, [POSE_WING_RIGHT] = -0.14F, [POSE_CREST_DROOP] = 0.9F,
          [POSE_LIDS] = 0.12F, [POSE_GAZE_Y] = -0.3F, [POSE_BROWS] = 1, [POSE_BROW_TILT] = 1,
          [POSE_BLUSH] = -0.5F}},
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

static bool is_same_name(const char *typed, const char *name) {
    while (*name && (*typed == *name || (*typed == '-' && *name == '_'))) {
        typed++;
        name++;
    }
    return *typed == '\0' && *name == '\0';
}

bool mood_from_name(const char *name, Mood *mood) {
    for (int i = 0; i < MOOD_COUNT; i++) {
        if (is_same_name(name, MOODS[i].name)) {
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
