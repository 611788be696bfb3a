#include "modules/day_clock.h"

#include <glib.h>
#include <time.h>

bool day_clock_follow(DayClock *clock, Time wall) {
    Time began = wall - wall % MINUTE;
    if (clock->day && began == clock->minute_began) {
        return false;
    }
    time_t seconds = began / SECONDS(1);
    struct tm local;
    tzset();
    localtime_r(&seconds, &local);
    *clock = (DayClock){began, day_of(local.tm_year + 1900, local.tm_mon + 1, local.tm_mday),
                        local.tm_hour * 60 + local.tm_min};
    return true;
}

Time day_clock_alarm(const DayClock *clock, int minutes_ahead) {
    return clock->minute_began + MIN(minutes_ahead, 60 - clock->minute % 60) * MINUTE;
}

Day day_of(int year, int month, int day) {
    GDate date = {0};
    if (!g_date_valid_dmy(day, month, year)) {
        return 0;
    }
    g_date_set_dmy(&date, day, month, year);
    return (Day)g_date_get_julian(&date);
}

const char *day_format(Day day, char text[DAY_TEXT_BYTES]) {
    GDate date = {0};
    g_date_set_julian(&date, day);
    g_snprintf(text, DAY_TEXT_BYTES, "%04d-%02d-%02d", g_date_get_year(&date),
               g_date_get_month(&date), g_date_get_day(&date));
    return text;
}
