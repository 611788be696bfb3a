/* The local day and minute, cheap enough to follow on every frame. */
#pragma once

#include <stdbool.h>

#include "core/time.h"

#define MINUTES_A_DAY (24 * 60)
#define DAY_TEXT_BYTES 16

/* A Julian day, as GDate counts them. */
typedef int Day;

typedef struct DayClock {
    Time minute_began; /* By the wall clock. */
    Day day;
    int minute; /* Of the day. */
} DayClock;

/* Returns whether the minute is another one. */
bool day_clock_follow(DayClock *clock, Time wall);
/* When to look again for what is that far ahead. It is the next full hour at the latest, so that
 * daylight saving and a change of time zone are noticed. */
Time day_clock_alarm(const DayClock *clock, int minutes_ahead);

/* 0 if there is no such date. */
Day day_of(int year, int month, int day);
/* Such as "2026-02-17". Returns `text`. */
const char *day_format(Day day, char text[DAY_TEXT_BYTES]);
