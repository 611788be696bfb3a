#include <string.h>

#include "store/todo_rules.h"

#define WARNING (5 * MINUTE_SECONDS)
#define BERLIN "CET-1CEST,M3.5.0,M10.5.0/3"
/* A Wednesday. */
#define NOW "2027-03-10T10:00:00"

static Clock clock_at(const char *zone_name, const char *time) {
    GTimeZone *zone = g_time_zone_new_identifier(zone_name);
    g_autoptr(GDateTime) now = g_date_time_new_from_iso8601(time, zone);
    return (Clock){g_date_time_to_unix(now), zone};
}

/* What is typed; then the rest and the time, or else NULL and some of the reason. */
static const char *const TYPED[][3] = {
    {"tea 15:00", "tea", "03-10 15:00"},
    {"tea 9:00", "tea", "03-11 09:00"},
    {"tea at 3PM", "tea", "03-10 15:00"},
    {"tea 12am", "tea", "03-11 00:00"},
    {"tea 12:30 p.m.", "tea", "03-10 12:30"},
    {"tea at noon", "tea", "03-10 12:00"},
    {"tea in 20m", "tea", "03-10 10:20"},
    {"tea in 1h30m", "tea", "03-10 11:30"},
    {"tea in 1h30", "tea", "03-10 11:30"},
    {"tea in half an hour", "tea", "03-10 10:30"},
    {"tea in an hour and 5 minutes", "tea", "03-10 11:05"},
    {"tea in 2 days at 8:00", "tea", "03-12 08:00"},
    {"check in in 5 min", "check in", "03-10 10:05"},
    {"check in tomorrow", "check in", "03-11 09:00"},
    {"buy 2 tomorrow", "buy 2", "03-11 09:00"},
    {"tea tomorrow 9:00", "tea", "03-11 09:00"},
    {"tea 9am tomorrow", "tea", "03-11 09:00"},
    {"tea tomorrow evening", "tea", "03-11 20:00"},
    {"tea tonight at 9", "tea", "03-10 21:00"},
    {"tea today", "tea", "03-10 23:59"},
    {"tea on Friday", "tea", "03-12 09:00"},
    {"tea wed 9:00", "tea", "03-17 09:00"},
    {"tea wed 11:00", "tea", "03-10 11:00"},
    {"tea next wed 11:00", "tea", "03-17 11:00"},
    {"tea 2027-04-03", "tea", "04-03 09:00"},
    {"tea 2027-04-03T15:00", "tea", "04-03 15:00"},
    {"tea 2027-04-03T15:00:00Z", "tea", "04-03 17:00"},
    {"tea 2027-03-28 2:30", "tea", "03-28 03:30"},
    {"tea 25/12", "tea", "12-25 09:00"},
    {"tea April 3rd, 4pm", "tea", "04-03 16:00"},
    {"tea 3 apr", "tea", "04-03 09:00"},
    {"3pm call Sam", "call Sam", "03-10 15:00"},
    {"tomorrow 9:00 dentist", "dentist", "03-11 09:00"},
    {"in 20m check the oven", "check the oven", "03-10 10:20"},
    {"midnight snack", "midnight snack"},
    {"tomorrow 20 push-ups", "tomorrow 20 push-ups"},
    {"400m run", "400m run"},
    {"开会 明天9点", "开会", "03-11 09:00"},
    {"明天9点开会", "开会", "03-11 09:00"},
    {"明天下午三点半开会", "开会", "03-11 15:30"},
    {"周三十点一刻开会", "开会", "03-10 10:15"},
    {"下周一上午１０：３０开会", "开会", "03-15 10:30"},
    {"今晚十二点睡觉", "睡觉", "03-11 00:00"},
    {"二十分钟后喝水", "喝水", "03-10 10:20"},
    {"1个半小时后喝水", "喝水", "03-10 11:30"},
    {"4月3日交房租", "交房租", "04-03 09:00"},
    {"今天的报告", "今天的报告"},
    {"跑快一点", "跑快一点"},
    {"enjoy the sun", "enjoy the sun"},
    {"say good morning", "say good morning"},
    {"run 400m", "run 400m"},
    {"upgrade to 3.4", "upgrade to 3.4"},
    {"meet in 12", "meet in 12"},
    {"tea 3/4", NULL, "could be the month"},
    {"tea 03.04.2027 15:00", NULL, "could be the month"},
    {"tea at 3", NULL, "before or after noon"},
    {"明天3点开会", NULL, "before or after noon"},
    {"tea 2027-02-30", NULL, "no such date"},
    {"tea 25:00", NULL, "no such time"},
    {"tea today 9:00", NULL, "passed"},
    {"tea every monday 9:00", NULL, "once or daily"},
    {"tea in 99999999999999999999 days", NULL, "ten years"},
};

static void test_typed_times(void) {
    g_auto(Clock) clock = clock_at(BERLIN, NOW);
    for (size_t i = 0; i < G_N_ELEMENTS(TYPED); i++) {
        g_autoptr(GError) error = NULL;
        When when = {0};
        g_autofree char *rest = when_take(TYPED[i][0], &clock, &when, &error);
        g_autofree char *due = clock_format(&clock, when.due, "%m-%d %H:%M");
        bool is_right = TYPED[i][1] ? rest && strcmp(g_strstrip(rest), TYPED[i][1]) == 0 &&
                                          g_strcmp0(due, TYPED[i][2]) == 0
                                    : error && strstr(error->message, TYPED[i][2]);
        if (!is_right) {
            g_test_fail_printf("%s", TYPED[i][0]);
            g_test_message("%s gave %s, %s", TYPED[i][0], rest ? rest : error->message,
                           due ? due : "no time");
        }
    }
}

static Todo *add(TodoList *list, const Clock *clock, const char *at) {
    When when = {0};
    g_assert_true(when_parse(at, clock, &when, NULL));
    return todo_add(list, at, when, clock, WARNING);
}

/* Sleeps from one piece of news to the next, as the module does. */
static void expect(TodoList *list, Clock *clock, int hours, const char *expected) {
    g_autoptr(GString) told = g_string_new(NULL);
    Instant end = clock->now + hours * HOUR_SECONDS;
    for (Instant next; (next = todo_next_news(list, clock, WARNING)) <= end;) {
        clock->now = MAX(clock->now, next);
        g_auto(TodoNews) news = todo_take_news(list, clock, WARNING);
        g_autofree char *time = clock_format(clock, clock->now, "%d %H:%M%:::z");
        g_string_append_printf(told, "%s%s%s%s;", news.soon->len ? "soon " : "",
                               news.due->len ? "due " : "", news.missed->len ? "missed " : "",
                               time);
    }
    clock->now = end;
    g_assert_cmpstr(told->str, ==, expected);
}

static void move_to(Clock *clock, const char *zone) {
    clock_clear(clock);
    clock->zone = g_time_zone_new_identifier(zone);
}

static void test_once_snooze_and_a_clock_set_back(void) {
    g_auto(Clock) clock = clock_at(BERLIN, NOW);
    g_autoptr(TodoList) list = todo_list_new();
    Todo *todo = add(list, &clock, "10:30");
    expect(list, &clock, 1, "soon 10 10:25+01;due 10 10:30+01;");
    clock.now -= HOUR_SECONDS;
    expect(list, &clock, 1, "");
    todo_snooze(todo, &clock, 10 * MINUTE_SECONDS);
    expect(list, &clock, 48, "due 10 11:10+01;");
    add(list, &clock, "in 3m");
    expect(list, &clock, 1, "due 12 11:03+01;");
}

static void test_skipped_and_repeated_hours(void) {
    g_auto(Clock) spring = clock_at(BERLIN, "2027-03-27T12:00:00");
    g_auto(Clock) autumn = clock_at(BERLIN, "2027-10-30T12:00:00");
    g_autoptr(TodoList) list = todo_list_new();
    add(list, &spring, "daily 2:30");
    expect(list, &spring, 48, "soon 28 03:25+02;due 28 03:30+02;soon 29 02:25+02;due 29 02:30+02;");
    expect(list, &autumn, 48,
           "missed 30 12:00+02;soon 31 02:25+02;due 31 02:30+02;soon 01 02:25+01;due 01 02:30+01;");
}

static void test_change_of_zone(void) {
    g_auto(Clock) clock = clock_at(BERLIN, NOW);
    g_autoptr(TodoList) list = todo_list_new();
    add(list, &clock, "每天10:30");
    add(list, &clock, "20:00");
    expect(list, &clock, 1, "soon 10 10:25+01;due 10 10:30+01;");
    move_to(&clock, "-05");
    expect(list, &clock, 30, "soon 10 13:55-05;due 10 14:00-05;soon 11 10:25-05;due 11 10:30-05;");
    expect(list, &clock, 12, "");
    move_to(&clock, "+09");
    expect(list, &clock, 24, "missed 12 13:00+09;soon 13 10:25+09;due 13 10:30+09;");
}

static void test_ticking_a_daily_one(void) {
    g_auto(Clock) clock = clock_at(BERLIN, NOW);
    g_autoptr(TodoList) list = todo_list_new();
    Todo *todo = add(list, &clock, "every day at 23:30");
    todo_finish(todo, &clock, false);
    g_assert_true(todo_is_done(todo, &clock));
    expect(list, &clock, 39, "soon 11 23:25+01;due 11 23:30+01;");
    /* After midnight it is still last night's that is done. */
    todo_finish(todo, &clock, false);
    g_assert_false(todo_is_done(todo, &clock));
    todo_finish(todo, &clock, false);
    todo_reopen(todo, &clock);
    expect(list, &clock, 24, "soon 12 23:25+01;due 12 23:30+01;");
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/todo/typed-times", test_typed_times);
    g_test_add_func("/todo/once", test_once_snooze_and_a_clock_set_back);
    g_test_add_func("/todo/daylight-saving", test_skipped_and_repeated_hours);
    g_test_add_func("/todo/change-of-zone", test_change_of_zone);
    g_test_add_func("/todo/daily-tick", test_ticking_a_daily_one);
    return g_test_run();
}
