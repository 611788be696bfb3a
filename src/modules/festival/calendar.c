#include "modules/festival/calendar.h"

#include <glib.h>

#include "modules/festival/chinese_years.h"

#define SHORT_MONTH 29

static const ChineseYear *chinese_year(int year) {
    int index = year - CHINESE_YEARS[0].year;
    return index >= 0 && index < CHINESE_YEAR_COUNT ? &CHINESE_YEARS[index] : NULL;
}

static Day solar_day(Rule rule, int year) {
    return day_of(year, rule.month, MIN(rule.day, g_date_get_days_in_month(rule.month, year)));
}

static Day lunar_day(Rule rule, int year) {
    const ChineseYear *row = chinese_year(year);
    if (!row) {
        return 0;
    }
    int index = rule.month - 1 + (row->leap_month && rule.month > row->leap_month);
    Day first = day_of(year, 1, 1) + row->new_year - 1;
    for (int i = 0; i < index; i++) {
        first += SHORT_MONTH + row->months[i] - '0';
    }
    return first + MIN(rule.day, SHORT_MONTH + row->months[index] - '0') - 1;
}

/* Julian day 1 was a Monday. */
static Day on_or_after(Day day, int weekday) {
    return day + (weekday + 7 - day % 7) % 7;
}

static Day weekday_day(Rule rule, int year) {
    return on_or_after(solar_day(rule, year), rule.weekday);
}

/* The Sunday after the church's full moon, by the Gregorian reckoning. */
static Day easter_day(Rule rule G_GNUC_UNUSED, int year) {
    int cycle = year % 19;
    int century = year / 100;
    int moon = (19 * cycle + 15 + century - century / 4 - (8 * century + 13) / 25) % 30;
    moon -= moon == 29 || (moon == 28 && cycle > 10);
    return on_or_after(day_of(year, G_DATE_MARCH, 21) + moon + 1, G_DATE_SUNDAY);
}

static Day term_day(Rule rule, int year) {
    const ChineseYear *row = chinese_year(year);
    int half = rule.day - 1;
    return row ? day_of(year, rule.month, row->terms[2 * (rule.month - 1) + half] - '0' + 15 * half)
               : 0;
}

Day rule_day_in(Rule rule, int year) {
    static Day (*const DAYS[])(Rule rule, int year) = {
        [RULE_SOLAR] = solar_day,   [RULE_LUNAR] = lunar_day, [RULE_WEEKDAY] = weekday_day,
        [RULE_EASTER] = easter_day, [RULE_TERM] = term_day,
    };
    return DAYS[rule.kind](rule, year);
}

Day rule_next(Rule rule, Day from) {
    GDate date = {0};
    g_date_set_julian(&date, from);
    int this_year = g_date_get_year(&date);
    for (int year = this_year - 1; year <= this_year + 1; year++) {
        Day day = rule_day_in(rule, year);
        if (day >= from) {
            return day;
        }
    }
    return 0;
}
