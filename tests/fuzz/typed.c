/* A line as people type it: a time, a to-do with one in it, and the value of each setting. */
#include <string.h>

#include "fuzz.h"
#include "store/settings.h"
#include "store/todo_when.h"

static const struct {
    const char *zone;
    Instant now;
} CLOCKS[] = {
    {"CET-1CEST,M3.5.0,M10.5.0/3", 1806192000}, /* An hour before the clocks go forward. */
    {"<+14>-14", 1830247170},                   /* Half a minute before a leap year. */
};

static void assert_is_to_come(When when, const Clock *clock) {
    if (when.due != 0) {
        g_autofree char *shown = clock_format(clock, when.due, "%F %R");
        g_assert_cmpint(when.due, >, clock->now);
        g_assert_nonnull(shown);
    }
}

static void read_time(const char *text, const Clock *clock, bool is_daily) {
    g_autoptr(GError) error = NULL;
    When when = {.is_daily = is_daily};
    bool is_time = when_parse(text, clock, &when, &error);
    assert_explained(is_time, error);
    if (is_time) {
        assert_is_to_come(when, clock);
    }
    g_clear_error(&error);
    when = (When){.is_daily = is_daily};
    g_autofree char *rest = when_take(text, clock, &when, &error);
    assert_explained(rest, error);
    assert_utf8(rest ? rest : error->message);
    if (rest) {
        assert_is_to_come(when, clock);
    }
}

/* What `perch config get` prints, `perch config set` takes. */
static void read_setting(const char *text, const Setting *setting) {
    static AnySettings values;
    if (setting_parse(setting, text, &values)) {
        g_autofree char *shown = setting_format(setting, &values);
        g_autofree char *json = setting_to_json(setting, &values);
        g_assert_true(setting_parse(setting, shown, &values));
        g_autofree char *again = setting_format(setting, &values);
        assert_utf8(json);
        g_assert_cmpstr(again, ==, shown);
    }
}

void fuzz_one(const char *bytes, size_t length) {
    static Clock clocks[G_N_ELEMENTS(CLOCKS)];
    g_autofree char *text = g_strndup(bytes, length);
    size_t which = length % G_N_ELEMENTS(CLOCKS);
    if (!clocks[which].zone) {
        clocks[which] = (Clock){CLOCKS[which].now, g_time_zone_new_identifier(CLOCKS[which].zone)};
    }
    text[strcspn(text, "\n")] = '\0';
    if (g_utf8_validate(text, -1, NULL)) {
        read_time(text, &clocks[which], false);
        read_time(text, &clocks[which], true);
    }
    for (size_t i = 0; i < SETTING_COUNT; i++) {
        read_setting(text, &SETTINGS[i]);
    }
}
