/* A damped spring, advanced by one physics step at a time. */
#pragma once

#include "core/geometry.h"
#include "core/time.h"

typedef struct Spring {
    float value;
    float speed;
} Spring;

typedef struct SpringFeel {
    float hertz;
    float damping; /* Below 1 it overshoots. */
} SpringFeel;

/* Returns whether it still moves. It comes to rest exactly, so that frames can be kept. */
static inline bool spring_step(Spring *spring, float target, SpringFeel feel) {
    if (fabsf(spring->value - target) < 0.004F && fabsf(spring->speed) < 0.08F) {
        *spring = (Spring){target, 0};
        return false;
    }
    float rate = feel.hertz * TURN;
    spring->speed += rate * rate * (target - spring->value) * STEP_SECONDS;
    spring->speed /= 1 + 2 * feel.damping * rate * STEP_SECONDS;
    spring->value += spring->speed * STEP_SECONDS;
    return true;
}
