#include "core/gesture.h"

#include "core/geometry.h"

typedef struct GestureRow {
    Time lasts;
    Pose posture; /* Added to the mood's. Its eyes replace the mood's unless they are open. */
    void (*move)(float share, float facing, float *channel);
} GestureRow;

static float ease(float share) {
    float within = clamp(share, 0, 1);
    return within * within * (3 - 2 * within);
}

/* Three bounces, the last the highest, each from a crouch. */
static void hop(float share, float facing, float *channel) {
    float height = -sinf((share * 3.5F) * TURN);
    channel[POSE_RISE] += fmaxf(height, 0) * (0.25F + share * 0.55F);
    channel[POSE_SQUASH] += height < 0 ? -height * 0.17F : -height * 0.09F;
    channel[POSE_ROLL] += facing * sinf(share * 1.5F * TURN) * 0.12F;
    channel[POSE_WING_LEFT] += height * 0.7F;
    channel[POSE_WING_RIGHT] += height * 0.7F;
}

static void spin(float share, float facing, float *channel) {
    float turn = ease((share - 0.2F) / 0.62F);
    float wind_up = sinf(clamp(share / 0.26F, 0, 1) * PI);
    channel[POSE_SPIN] += facing * (turn * TURN - wind_up * 0.35F);
    channel[POSE_RISE] += sinf(turn * PI) * 0.35F;
    channel[POSE_SQUASH] += (wind_up + sinf(clamp((share - 0.8F) / 0.2F, 0, 1) * PI)) * 0.12F;
}

static void shimmy(float share, float facing, float *channel) {
    float shake = sinf(share * 4 * TURN) * sinf(share * PI);
    channel[POSE_YAW] += facing * shake * 0.25F;
    channel[POSE_CREST_SWAY] -= facing * shake * 0.5F;
    channel[POSE_PROP_PHASE] = fmodf(share * 3, 1);
}

static void peck(float share, float facing, float *channel) {
    float wave = sinf(share * GESTURE_PECKS * PI);
    float dip = wave * wave * wave * wave;
    channel[POSE_PITCH] += dip * 0.55F;
    channel[POSE_ROLL] += facing * dip * 0.3F;
    channel[POSE_BOB] -= dip * 0.06F;
    channel[POSE_SQUASH] += dip * 0.1F;
    channel[POSE_BEAK] += (wave * wave - dip) * 3;
    channel[POSE_LIDS] += dip * 0.6F;
    channel[POSE_CREST_SWAY] += facing * dip * 0.4F;
}

static void wobble(float share, float facing, float *channel) {
    channel[POSE_ROLL] += facing * sinf(share * 2 * TURN) * sinf(share * PI) * 0.2F;
}

static void crack(float share, float facing, float *channel) {
    channel[POSE_ROLL] += facing * sinf(share * 6 * TURN) * (0.06F + share * 0.12F);
    channel[POSE_SQUASH] += ease((share - 0.75F) * 4) * 0.16F;
    channel[POSE_CRACKS] += share * 1.2F;
}

// clang-format off
static const GestureRow GESTURES[GESTURE_COUNT] = {
    [GESTURE_STRETCH] = {MILLISECONDS(1100),
        {{[POSE_WING_LEFT] = 2.25F, [POSE_WING_RIGHT] = 2.25F, [POSE_SQUASH] = -0.1F,
          [POSE_BOB] = 0.08F, [POSE_PITCH] = -0.14F, [POSE_BEAK] = 0.7F}, EYES_SQUEEZED}},
    [GESTURE_HOP] = {MILLISECONDS(1500),
        {{[POSE_WING_LEFT] = 1, [POSE_WING_RIGHT] = 1, [POSE_BEAK] = 0.6F}, EYES_HAPPY}, hop},
    [GESTURE_SPIN] = {MILLISECONDS(1300),
        {{[POSE_WING_LEFT] = 1.2F, [POSE_WING_RIGHT] = 1.2F, [POSE_BEAK] = 0.4F}, EYES_HAPPY}, spin},
    [GESTURE_SPARKLE] = {MILLISECONDS(1400),
        {{[POSE_WING_LEFT] = 1.7F, [POSE_WING_RIGHT] = 1.7F, [POSE_BEAK] = 0.7F, [POSE_BOB] = 0.06F,
          [POSE_BLUSH] = 0.7F, [POSE_CREST_DROOP] = -0.7F}, EYES_STARRY}, shimmy},
    [GESTURE_PECK] = {MILLISECONDS(1600),
        {{[POSE_YAW] = 0.38F, [POSE_GAZE_Y] = -0.7F, [POSE_WING_LEFT] = 0.3F,
          [POSE_WING_RIGHT] = 0.3F}}, peck},
    [GESTURE_WOBBLE] = {24 * TIME_LOOP_FRAME, .move = wobble},
    [GESTURE_CRACK] = {MILLISECONDS(1300), .move = crack},
};
// clang-format on

Time gesture_lasts(Gesture gesture) {
    return GESTURES[gesture].lasts;
}

void gesture_shape(Gesture gesture, float facing, Pose *pose) {
    const Pose *posture = &GESTURES[gesture].posture;
    for (int i = 0; i < POSE_CHANNEL_COUNT; i++) {
        pose->channel[i] += posture->channel[i] * (i == POSE_YAW ? facing : 1);
    }
    pose->eyes = posture->eyes == EYES_OPEN ? pose->eyes : posture->eyes;
}

void gesture_add_motion(Gesture gesture, Time elapsed, float facing, Pose *pose) {
    const GestureRow *row = &GESTURES[gesture];
    if (row->move && elapsed >= 0 && elapsed < row->lasts) {
        row->move((float)elapsed / (float)row->lasts, facing, pose->channel);
    }
}
