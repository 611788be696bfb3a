#include <glib.h>
#include <string.h>

#include "modules/proactive/rule.h"

#define TODAY 740000
#define NOON SECONDS(1800000000)
#define DAY SECONDS(24 * 60 * 60)
#define BALANCED (PRESETS[1])

static void test_allowance(void) {
    static const struct {
        int preset;
        int count;
        int failures;
        int seconds_ago;
        Allowance allowance;
    } CASES[] = {
        {0, 7, 2, 600, ALLOWANCE_GIVEN},  {0, 7, 0, 599, ALLOWANCE_COOLING},
        {0, 8, 0, 600, ALLOWANCE_SPENT},  {0, 0, 3, 600, ALLOWANCE_STOPPED},
        {1, 14, 0, 300, ALLOWANCE_GIVEN}, {1, 14, 0, 299, ALLOWANCE_COOLING},
        {1, 15, 0, 300, ALLOWANCE_SPENT}, {2, 24, 0, 180, ALLOWANCE_GIVEN},
        {2, 25, 0, 180, ALLOWANCE_SPENT}, {2, 24, 0, 179, ALLOWANCE_COOLING},
    };
    for (int i = 0; i < LENGTH_OF(CASES); i++) {
        g_test_message("case %d", i);
        Ledger ledger = {TODAY, .count = CASES[i].count, CASES[i].failures,
                         NOON - SECONDS(CASES[i].seconds_ago)};
        g_assert_cmpint(ledger_allowance(&ledger, PRESETS[CASES[i].preset], NOON), ==,
                        CASES[i].allowance);
    }
}

static void test_midnight_keeps_only_the_cooldown(void) {
    Ledger ledger = {TODAY, .count = 15, 3, NOON, "down"};
    ledger_follow(&ledger, TODAY + 1, NOON + SECONDS(60));
    g_assert_cmpint(ledger.count + ledger.failures, ==, 0);
    g_assert_cmpstr(ledger.cause, ==, "");
    g_assert_cmpint(ledger_allowance(&ledger, BALANCED, NOON + SECONDS(60)), ==, ALLOWANCE_COOLING);
}

static void test_a_clock_set_back_and_forth_gains_nothing(void) {
    Ledger ledger = {TODAY, .count = 15, .tried_at = NOON};
    g_assert_true(ledger_follow(&ledger, TODAY - 1, NOON - DAY));
    g_assert_false(ledger_follow(&ledger, TODAY - 1, NOON - DAY));
    g_assert_cmpint(ledger.count, ==, 15);
    ledger_follow(&ledger, TODAY, NOON);
    g_assert_cmpint(ledger.count, ==, 15);
}

static void test_a_clock_that_was_years_ahead_costs_one_day(void) {
    Ledger ledger = {TODAY + 9000, .count = 3, .tried_at = NOON + 9000 * DAY};
    ledger_follow(&ledger, TODAY, NOON);
    g_assert_cmpint(ledger_allowance(&ledger, BALANCED, NOON), ==, ALLOWANCE_COOLING);
    g_assert_cmpint(ledger_allowance(&ledger, BALANCED, NOON + SECONDS(300)), ==, ALLOWANCE_GIVEN);
    g_assert_cmpint(ledger.count, ==, 3);
    ledger_follow(&ledger, TODAY + 1, NOON + DAY);
    g_assert_cmpint(ledger.count, ==, 0);
}

static void test_fingerprints(void) {
    uint8_t before[FINGERPRINT_BYTES];
    uint8_t after[FINGERPRINT_BYTES];
    memset(before, 100, sizeof before);
    memset(after, 102, sizeof after);
    memset(after, 0, 4);
    g_assert_true(fingerprints_match(before, after));
    after[200] = 103;
    g_assert_false(fingerprints_match(before, after));
}

static void test_crop(void) {
    static Desk desk = {
        .screens = {{.bounds = {0, 0, 2000, 1000}, {0, 60, 2000, 1000}, 2, {500, 0, 1500, 500}}},
        .screen_count = 1,
        .windows = {{1, .frame = {0, 0, 2000, 1000}},
                    {2, .frame = {100, 100, 2400, 600}, .trim = {4, 40, 4, 4}},
                    {3, .frame = {100, 600, 300, 700}}},
        .window_count = 3,
    };
    g_assert_true(box_equals(crop_of(&desk, &desk.windows[1]), (Box){552, 70, 1500, 298}));
    desk.windows[2].frame.top = 590;
    g_assert_true(box_equals(crop_of(&desk, &desk.windows[1]), (Box){0}));
    desk.window_count = 1;
    g_assert_true(box_equals(crop_of(&desk, &desk.windows[0]), (Box){500, 30, 1500, 500}));
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/remarks/allowance", test_allowance);
    g_test_add_func("/remarks/midnight", test_midnight_keeps_only_the_cooldown);
    g_test_add_func("/remarks/back-and-forth", test_a_clock_set_back_and_forth_gains_nothing);
    g_test_add_func("/remarks/years-ahead", test_a_clock_that_was_years_ahead_costs_one_day);
    g_test_add_func("/remarks/fingerprints", test_fingerprints);
    g_test_add_func("/remarks/crop", test_crop);
    return g_test_run();
}
