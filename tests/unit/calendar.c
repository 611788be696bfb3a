/* The calendar, against dates that owe nothing to scripts/make-calendar. The Chinese ones are the
 * Hong Kong Observatory's, as the cnlunar project transcribes them; the Western ones are from
 * python-dateutil. */
#include <glib.h>
#include <string.h>

#include "modules/festival/festivals.h"

#define FIRST_YEAR 2024
#define YEAR_COUNT 12

/* 210 is 10 February. */
static const struct {
    const char *id;
    int dates[YEAR_COUNT];
} PUBLISHED[] = {
    {"spring-festival", {210, 129, 217, 206, 126, 213, 203, 123, 211, 131, 219, 208}},
    {"lantern-festival", {224, 212, 303, 220, 209, 227, 217, 206, 225, 214, 305, 222}},
    {"dragon-boat", {610, 531, 619, 609, 528, 616, 605, 624, 612, 601, 620, 610}},
    {"qixi", {810, 829, 819, 808, 826, 816, 805, 824, 812, 801, 820, 810}},
    {"mid-autumn", {917, 1006, 925, 915, 1003, 922, 912, 1001, 919, 908, 927, 916}},
    {"double-ninth", {1011, 1029, 1018, 1008, 1026, 1016, 1005, 1024, 1012, 1001, 1020, 1009}},
    {"laba", {107, 126, 115, 104, 122, 111, 101, 120, 108, 127, 116, 105}},
    {"new-years-eve-lunar", {128, 216, 205, 125, 212, 202, 122, 210, 130, 218, 207, 127}},
    {"easter", {331, 420, 405, 328, 416, 401, 421, 413, 328, 417, 409, 325}},
    {"mothers-day", {512, 511, 510, 509, 514, 513, 512, 511, 509, 508, 514, 513}},
    {"fathers-day", {616, 615, 621, 620, 618, 617, 616, 615, 620, 619, 618, 617}},
    {"thanksgiving", {1128, 1127, 1126, 1125, 1123, 1122, 1128, 1127, 1125, 1124, 1123, 1122}},
};

static const int TERMS[YEAR_COUNT][24] = {
    {6, 20, 4, 19, 5, 20, 4, 19, 5, 20, 5, 21, 6, 22, 7, 22, 7, 22, 8, 23, 7, 22, 6, 21},
    {5, 20, 3, 18, 5, 20, 4, 20, 5, 21, 5, 21, 7, 22, 7, 23, 7, 23, 8, 23, 7, 22, 7, 21},
    {5, 20, 4, 18, 5, 20, 5, 20, 5, 21, 5, 21, 7, 23, 7, 23, 7, 23, 8, 23, 7, 22, 7, 22},
    {5, 20, 4, 19, 6, 21, 5, 20, 6, 21, 6, 21, 7, 23, 8, 23, 8, 23, 8, 23, 7, 22, 7, 22},
    {6, 20, 4, 19, 5, 20, 4, 19, 5, 20, 5, 21, 6, 22, 7, 22, 7, 22, 8, 23, 7, 22, 6, 21},
    {5, 20, 3, 18, 5, 20, 4, 20, 5, 21, 5, 21, 7, 22, 7, 23, 7, 23, 8, 23, 7, 22, 7, 21},
    {5, 20, 4, 18, 5, 20, 5, 20, 5, 21, 5, 21, 7, 23, 7, 23, 7, 23, 8, 23, 7, 22, 7, 22},
    {5, 20, 4, 19, 6, 21, 5, 20, 6, 21, 6, 21, 7, 23, 8, 23, 8, 23, 8, 23, 7, 22, 7, 22},
    {6, 20, 4, 19, 5, 20, 4, 19, 5, 20, 5, 21, 6, 22, 7, 22, 7, 22, 8, 23, 7, 22, 6, 21},
    {5, 20, 3, 18, 5, 20, 4, 20, 5, 21, 5, 21, 7, 22, 7, 23, 7, 23, 8, 23, 7, 22, 7, 21},
    {5, 20, 4, 18, 5, 20, 5, 20, 5, 21, 5, 21, 7, 23, 7, 23, 7, 23, 8, 23, 7, 22, 7, 22},
    {5, 20, 4, 19, 6, 21, 5, 20, 5, 21, 6, 21, 7, 23, 7, 23, 8, 23, 8, 23, 7, 22, 7, 22},
};

static Rule rule_of(const char *id) {
    const Festival *festival = FESTIVALS;
    while (strcmp(festival->id, id) != 0) {
        festival++;
    }
    return festival->rule;
}

static int month_and_day(Day day) {
    GDate date = {0};
    g_date_set_julian(&date, day);
    return 100 * (int)g_date_get_month(&date) + g_date_get_day(&date);
}

static void test_published_festivals(void) {
    for (size_t i = 0; i < G_N_ELEMENTS(PUBLISHED); i++) {
        for (int year = 0; year < YEAR_COUNT; year++) {
            Day day = rule_day_in(rule_of(PUBLISHED[i].id), FIRST_YEAR + year);
            g_assert_cmpint(month_and_day(day), ==, PUBLISHED[i].dates[year]);
        }
    }
}

static void test_published_terms(void) {
    for (int year = 0; year < YEAR_COUNT; year++) {
        unsigned seen = 0;
        for (const Festival *each = FESTIVALS; each->id; each++) {
            if (each->groups & GROUP_TERMS) {
                int index = 2 * (each->rule.month - 1) + each->rule.day - 1;
                g_assert_cmpint(rule_day_in(each->rule, FIRST_YEAR + year), ==,
                                day_of(FIRST_YEAR + year, each->rule.month, TERMS[year][index]));
                seen |= 1U << index;
            }
        }
        g_assert_cmphex(seen, ==, 0xffffff);
    }
}

/* Simpler rules put it after the seventh month. */
static void test_the_leap_month_of_2033_follows_the_eleventh(void) {
    g_assert_cmpint(rule_day_in((Rule){RULE_LUNAR, 8, 1}, 2033), ==, day_of(2033, 8, 25));
    g_assert_cmpint(rule_day_in((Rule){RULE_LUNAR, 11, 1}, 2033), ==, day_of(2033, 11, 22));
    g_assert_cmpint(rule_day_in((Rule){RULE_LUNAR, 12, 1}, 2033), ==, day_of(2034, 1, 20));
}

static void test_each_lunar_year_ends_where_the_next_begins(void) {
    for (int year = 2000; year <= 2099; year++) {
        g_assert_cmpint(rule_next(rule_of("new-years-eve-lunar"), day_of(year, 1, 1)) + 1, ==,
                        rule_day_in(rule_of("spring-festival"), year));
    }
    g_assert_cmpint(rule_next(rule_of("spring-festival"), day_of(2099, 6, 1)), ==, 0);
}

static void test_the_exceptions_of_easter_and_leap_day(void) {
    g_assert_cmpint(rule_day_in(rule_of("easter"), 2049), ==, day_of(2049, 4, 18));
    g_assert_cmpint(rule_day_in(rule_of("easter"), 2076), ==, day_of(2076, 4, 19));
    g_assert_cmpint(rule_day_in((Rule){RULE_SOLAR, 2, 29}, 2027), ==, day_of(2027, 2, 28));
    g_assert_cmpint(rule_day_in((Rule){RULE_SOLAR, 2, 29}, 2028), ==, day_of(2028, 2, 29));
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/calendar/published-festivals", test_published_festivals);
    g_test_add_func("/calendar/published-terms", test_published_terms);
    g_test_add_func("/calendar/2033", test_the_leap_month_of_2033_follows_the_eleventh);
    g_test_add_func("/calendar/years-join", test_each_lunar_year_ends_where_the_next_begins);
    g_test_add_func("/calendar/exceptions", test_the_exceptions_of_easter_and_leap_day);
    return g_test_run();
}
