#include <glib.h>

#include "core/sessions.h"

static Sessions sessions;
static Time now;

static News send_event(AgentEvent event) {
    now += MILLISECONDS(10);
    return sessions_apply(&sessions, &event, now).news;
}

#define SEND(kind, session, ...) send_event((AgentEvent){kind, "claude", session, __VA_ARGS__})
#define assert_tone(wanted) g_assert_cmpint(sessions_status(&sessions, now).tone, ==, wanted)

static void test_urgency(void) {
    sessions.count = 0;
    SEND(EVENT_FINISHED, "a", "");
    assert_tone(TONE_OK);
    SEND(EVENT_WORKING, "b", .project = "nest", .text = "reading");
    Status status = sessions_status(&sessions, now);
    g_assert_cmpstr(status.line, ==, "Claude is working in nest: reading");
    SEND(EVENT_ERROR, "c", "");
    assert_tone(TONE_DANGER);
    SEND(EVENT_NEEDS_YOU, "d", .text = "first");
    SEND(EVENT_NEEDS_YOU, "e", .text = "second");
    status = sessions_status(&sessions, now);
    g_assert_cmpstr(status.line, ==, "Claude needs you: first (+1 more)");
    SEND(EVENT_ENDED, "d", "");
    SEND(EVENT_ENDED, "e", "");
    g_assert_cmpint(sessions.count, ==, 3);
    now += FAILURE_SHOWS_FOR;
    assert_tone(TONE_WORKING);
}

static void test_overlapping_tools(void) {
    sessions.count = 0;
    SEND(EVENT_NEEDS_YOU, "a", .request = "push");
    SEND(EVENT_WORKING, "a", .request = "read", .settles = SETTLES_REQUEST);
    SEND(EVENT_WORKING, "a", .helper = "scout", .settles = SETTLES_OWN);
    assert_tone(TONE_ATTENTION);
    SEND(EVENT_WORKING, "a", .request = "push", .settles = SETTLES_REQUEST);
    assert_tone(TONE_WORKING);
}

static void test_results(void) {
    /* c: files change, p: a check passes, f: one fails, n: a new turn. */
    static const struct {
        const char *steps;
        TurnResult result;
    } CASES[] = {
        {"", RESULT_DONE},       {"p", RESULT_DONE},       {"c", RESULT_UNVERIFIED},
        {"cp", RESULT_VERIFIED}, {"fcp", RESULT_VERIFIED}, {"cpc", RESULT_UNVERIFIED},
        {"cpf", RESULT_FAILED},  {"cpn", RESULT_DONE},     {"cfc", RESULT_UNVERIFIED},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        sessions.count = 0;
        for (const char *step = CASES[i].steps; *step; step++) {
            SEND(EVENT_WORKING, "a", .changed_files = *step == 'c', .starts_turn = *step == 'n',
                 .check = *step == 'p'   ? CHECK_PASSED
                          : *step == 'f' ? CHECK_FAILED
                                         : CHECK_NONE);
        }
        SEND(EVENT_FINISHED, "a", "");
        g_assert_cmpint(sessions.list[0].result, ==, CASES[i].result);
    }
}

static void test_repeats(void) {
    sessions.count = 0;
    g_assert_cmpint(SEND(EVENT_FINISHED, "a", "turn-1"), ==, NEWS_FINISHED);
    g_assert_cmpint(SEND(EVENT_FINISHED, "a", "turn-1"), ==, NEWS_NONE);
    g_assert_cmpint(SEND(EVENT_FINISHED, "a", "turn-2", .verified = true), ==, NEWS_VERIFIED);
    g_assert_cmpint(SEND(EVENT_FINISHED, "a", "turn-2"), ==, NEWS_NONE);
    g_assert_cmpint(sessions.list[0].result, ==, RESULT_VERIFIED);
}

static void test_silence(void) {
    sessions.count = 0;
    SEND(EVENT_WORKING, "a", "");
    g_assert_false(sessions_expire(&sessions, now + SECONDS(30 * 60)));
    now = sessions_next_change(&sessions, now);
    g_assert_true(sessions_expire(&sessions, now));
    assert_tone(TONE_QUIET);
    sessions_expire(&sessions, sessions_next_change(&sessions, now));
    g_assert_cmpint(sessions.count, ==, 0);
}

static void test_bound(void) {
    sessions.count = 0;
    SEND(EVENT_NEEDS_YOU, "oldest", "");
    for (int i = 0; i < 4 * SESSIONS_MAX; i++) {
        AgentEvent event = {EVENT_WORKING};
        g_snprintf(event.session, sizeof event.session, "%d", i);
        send_event(event);
    }
    g_assert_cmpint(sessions.count, ==, SESSIONS_MAX);
    assert_tone(TONE_ATTENTION);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/sessions/the-most-urgent-wins", test_urgency);
    g_test_add_func("/sessions/other-work-settles-no-request", test_overlapping_tools);
    g_test_add_func("/sessions/verified-needs-a-check-after-the-change", test_results);
    g_test_add_func("/sessions/a-turn-ends-once", test_repeats);
    g_test_add_func("/sessions/silence-ends-in-time", test_silence);
    g_test_add_func("/sessions/a-flood-loses-no-request", test_bound);
    return g_test_run();
}
