/* Local days and times of day. The time and the zone are handed in. */
#pragma once

#include <glib.h>

#define MINUTE_SECONDS 60
#define HOUR_SECONDS (60 * MINUTE_SECONDS)
#define DAY_SECONDS (24 * HOUR_SECONDS)

/* Seconds since 1970. 0 is none. */
typedef gint64 Instant;
/* A date, as days since 1970. 0 is none. */
typedef int Day;

typedef struct Clock {
    Instant now;
    GTimeZone *zone;
} Clock;

/* In the zone that the system has now, which it reads from disk. */
Clock clock_local(Instant now);
void clock_clear(Clock *clock);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Clock, clock_clear)

Day clock_day_of(const Clock *clock, Instant instant);
Day clock_today(const Clock *clock);
/* `minute` counts from midnight. Of a time that comes twice it is the first, and one that is
 * skipped moves on by as much as the clocks did. */
Instant clock_instant(const Clock *clock, Day day, int minute);
/* The first day on which that time is still to come. */
Day clock_next_day_at(const Clock *clock, int minute);
/* As g_date_time_format(), or NULL for none. The caller frees these two. */
char *clock_format(const Clock *clock, Instant instant, const char *format);
char *day_to_text(Day day);

/* 0 if there is no such date. */
Day day_of_date(int year, int month, int day);
int day_year(Day day);
/* Monday is 0. */
int day_of_week(Day day);
