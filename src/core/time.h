/* Time as the core sees it: handed in, never read from a clock. */
#pragma once

#include <stdint.h>

/* Microseconds on a monotonic clock with an arbitrary start. */
typedef int64_t Time;

#define TIME_NEVER INT64_MAX
/* Earlier than anything, yet safe to subtract from. */
#define TIME_LONG_AGO (INT64_MIN / 4)

#define MILLISECONDS(count) ((Time)(count)*1000)
#define SECONDS(count) ((Time)(count)*1000000)
#define MINUTE SECONDS(60)

/* Every rate is a multiple of the physics step, so all deadlines share wake-ups. */
#define TIME_STEP ((Time)8333)
#define STEP_SECONDS (1.0F / 120)
#define TIME_FRAME (2 * TIME_STEP)
#define TIME_LOOP_FRAME (2 * TIME_FRAME)
#define TIME_BREATH_FRAME (10 * TIME_FRAME)

static inline Time time_min(Time a, Time b) {
    return a < b ? a : b;
}

static inline float time_seconds(Time span) {
    return (float)span / 1e6F;
}

/* The first multiple of `period` after `now`. */
static inline Time time_next_multiple(Time now, Time period) {
    return (now / period + 1) * period;
}

/* The first step at which the world's clock has reached `due`, which may be TIME_NEVER. */
static inline Time time_step_reaching(Time due) {
    return due == TIME_NEVER ? due : time_next_multiple(due - 1, TIME_STEP);
}

/* The earliest of `times` that is still to come. */
static inline Time time_first_after(Time now, const Time *times, int count) {
    Time first = TIME_NEVER;
    for (int i = 0; i < count; i++) {
        first = times[i] > now ? time_min(first, times[i]) : first;
    }
    return first;
}
