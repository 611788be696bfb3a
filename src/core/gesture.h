/* Moves that play once: tricks, pecking, and an egg's wobbling and cracking. */
#pragma once

#include "core/pose.h"
#include "core/time.h"

typedef enum Gesture {
    GESTURE_NONE,
    /* In the order of Trick. */
    GESTURE_STRETCH,
    GESTURE_HOP,
    GESTURE_SPIN,
    GESTURE_SPARKLE,
    GESTURE_PECK,
    GESTURE_WOBBLE,
    GESTURE_CRACK,
    GESTURE_COUNT,
} Gesture;

#define GESTURE_PECKS 4

Time gesture_lasts(Gesture gesture);
/* Changes the posture that the springs aim for. */
void gesture_shape(Gesture gesture, float facing, Pose *pose);
/* Adds what is too quick for springs. It is nothing at both ends. */
void gesture_add_motion(Gesture gesture, Time elapsed, float facing, Pose *pose);
