#include "store/todo_clock.h"

/* 1 January 1970 was a Thursday, and this day in GDate's count. */
#define FIRST_WEEKDAY 3
#define FIRST_JULIAN_DAY 719163

Clock clock_local(Instant now) {
    /* g_time_zone_new_local() would keep a zone that has changed since. */
    GTimeZone *zone = g_time_zone_new_identifier(g_getenv("TZ"));
    return (Clock){now, zone ? zone : g_time_zone_new_utc()};
}

void clock_clear(Clock *clock) {
    g_clear_pointer(&clock->zone, g_time_zone_unref);
}

static int offset_at(const Clock *clock, Instant instant) {
    int interval = g_time_zone_find_interval(clock->zone, G_TIME_TYPE_UNIVERSAL, instant);
    return g_time_zone_get_offset(clock->zone, interval);
}

Day clock_day_of(const Clock *clock, Instant instant) {
    return (Day)((instant + offset_at(clock, instant)) / (Instant)DAY_SECONDS);
}

Day clock_today(const Clock *clock) {
    return clock_day_of(clock, clock->now);
}

Instant clock_instant(const Clock *clock, Day day, int minute) {
    Instant local = (Instant)day * DAY_SECONDS + minute * MINUTE_SECONDS;
    int before = offset_at(clock, local - DAY_SECONDS);
    int after = offset_at(clock, local + DAY_SECONDS);
    gboolean is_after =
        offset_at(clock, local - before) != before && offset_at(clock, local - after) == after;
    return local - (is_after ? after : before);
}

Day clock_next_day_at(const Clock *clock, int minute) {
    Day today = clock_today(clock);
    return today + (clock_instant(clock, today, minute) <= clock->now);
}

char *clock_format(const Clock *clock, Instant instant, const char *format) {
    g_autoptr(GDateTime) utc = instant ? g_date_time_new_from_unix_utc(instant) : NULL;
    g_autoptr(GDateTime) local = utc ? g_date_time_to_timezone(utc, clock->zone) : NULL;
    return local ? g_date_time_format(local, format) : NULL;
}

char *day_to_text(Day day) {
    g_auto(Clock) utc = {0, g_time_zone_new_utc()};
    return clock_format(&utc, (Instant)day * DAY_SECONDS, "%F");
}

Day day_of_date(int year, int month, int day) {
    if (year < 1970 || year > 9998 || day > 31 || !g_date_valid_dmy(day, month, year)) {
        return 0;
    }
    GDate date = {0};
    g_date_set_dmy(&date, day, month, year);
    return (Day)g_date_get_julian(&date) - FIRST_JULIAN_DAY;
}

int day_year(Day day) {
    GDate date = {0};
    g_date_set_julian(&date, day + FIRST_JULIAN_DAY);
    return g_date_get_year(&date);
}

int day_of_week(Day day) {
    return (day + FIRST_WEEKDAY) % 7;
}
