#include "core/pose.h"

#include "core/geometry.h"

/* Steps in a unit. One step moves an outline by about a tenth of a pixel at the default size. */
#define STEPS 512.0F

PoseKey pose_key(const Pose *pose) {
    PoseKey key = {.eyes = (uint8_t)pose->eyes, .prop = (uint8_t)pose->prop};
    for (int i = 0; i < POSE_CHANNEL_COUNT; i++) {
        float steps = clamp(pose->channel[i] * STEPS, INT16_MIN, INT16_MAX);
        key.channel[i] = (int16_t)(steps + (steps < 0 ? -0.5F : 0.5F));
    }
    return key;
}

Pose pose_from_key(const PoseKey *key) {
    Pose pose = {.eyes = (PoseEyes)key->eyes, .prop = (PoseProp)key->prop};
    for (int i = 0; i < POSE_CHANNEL_COUNT; i++) {
        pose.channel[i] = (float)key->channel[i] / STEPS;
    }
    return pose;
}
