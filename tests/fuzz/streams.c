/* Bytes as a model's reply in both dialects; lines as DSH's bridge and the providers send them. */
#include <string.h>

#include "fuzz.h"
#include "ipc/fields.h"
#include "modules/agent_link/bridge_record.h"
#include "platform/providers/hyprland.h"
#include "platform/providers/survey.h"
#include "platform/providers/survey_json.h"
#include "platform/providers/sway.h"
#include "talk/dialect.h"
#include "talk/event_stream.h"
#include "talk/plain_text.h"

typedef struct Listener {
    const Dialect *dialect;
    Reply *reply;
} Listener;

static void on_record(const char *data, void *user_data) {
    const Listener *listener = user_data;
    dialect_read(listener->dialect, data, listener->reply);
}

static Reply *receive(const Dialect *dialect, const char *bytes, size_t length, size_t piece) {
    Listener listener = {dialect, reply_new()};
    EventStream events = event_stream_start(on_record, &listener);
    for (size_t at = 0; at < length; at += piece) {
        event_stream_feed(&events, bytes + at, MIN(piece, length - at));
    }
    event_stream_finish(&events);
    reply_flush(listener.reply);
    return listener.reply;
}

/* The reply is the same however the network cuts it. */
static void chat(const Dialect *dialect, const char *bytes, size_t length) {
    g_autoptr(Reply) whole = receive(dialect, bytes, length, length);
    g_autoptr(Reply) pieced = receive(dialect, bytes, length, 1 + length % 7);
    g_assert_cmpint(whole->ending, ==, pieced->ending);
    for (int i = 0; i < STRAND_COUNT; i++) {
        g_assert_true(g_utf8_validate_len(whole->strands[i]->str, whole->strands[i]->len, NULL));
        g_assert_true(g_string_equal(whole->strands[i], pieced->strands[i]));
    }
    g_autofree char *plain = plain_text(whole->strands[STRAND_TEXT]->str);
    assert_utf8(plain);
    g_assert_cmpint(g_utf8_strlen(plain, -1), <=, PLAIN_MAX_CHARACTERS);
}

static bool is_finite(Box box) {
    return isfinite(box.left + box.top + box.right + box.bottom);
}

static void put_on_desk(const Survey *survey) {
    static Survey kept;
    static Desk desk;
    Box screen = {0, 0, 1920, 1080};
    desk.screen_count = 1;
    desk.screens[0] = (Screen){.bounds = screen, .work = screen, .logical = screen, .scale = 1};
    survey_keep_sane(survey, &kept);
    g_assert_true(surveys_equal(&kept, &kept));
    survey_scale_screens(&kept, &desk);
    survey_fill_desk(&kept, &desk);
    g_assert_true(is_finite(desk.screens[0].work));
    for (int i = 0; i < desk.window_count; i++) {
        g_assert_cmpuint(desk.windows[i].id, !=, 0);
        g_assert_true(is_finite(desk.windows[i].frame) && is_finite(desk.windows[i].trim));
    }
}

static void survey_desktop(const GString *line) {
    static Survey survey;
    g_autoptr(json_object) root = ipc_parse(line->str, line->len, G_MAXINT, NULL);
    Point pointer;
    g_assert_true(!pointer_from_json(line->str, &pointer) || isfinite(pointer.x + pointer.y));
    if (root && survey_from_json(line->str, &survey)) {
        put_on_desk(&survey);
    }
    if (root && sway_read_tree(root, &survey)) {
        put_on_desk(&survey);
    }
    if (hyprland_read(peek(root, "monitors"), peek(root, "clients"), &(HyprlandNews){0}, &survey)) {
        put_on_desk(&survey);
    }
}

void fuzz_one(const char *bytes, size_t length) {
    g_autoptr(GPtrArray) lines = fuzz_lines(bytes, length);
    BridgeMachine machine = {0};
    chat(&OPENAI_DIALECT, bytes, length);
    chat(&ANTHROPIC_DIALECT, bytes, length);
    for (guint i = 0; i < lines->len; i++) {
        const GString *line = lines->pdata[i];
        BridgeRecord record;
        survey_desktop(line);
        if (bridge_record_read("dsh-7.jsonl", line->str, line->len, &record)) {
            assert_utf8(record.session);
            assert_utf8(record.project);
            assert_utf8(record.tool);
            machine = bridge_step(machine, record.cue, record.call, SECONDS(30 * i));
        }
    }
}
