/* Lines as hook payloads of every agent, all the way to the sessions; and as shell commands. */
#include <string.h>

#include "agents/adapter.h"
#include "agents/permission.h"
#include "agents/shell.h"
#include "core/sessions.h"
#include "fuzz.h"

static const char *const AGENTS[] = {"claude", "codex",   "gemini", "opencode",
                                     "dsh",    "copilot", "cursor"};

/* The pet must never refuse what its own hook sends. */
static AgentEvent pass_through_socket(const AgentEvent *sent) {
    g_autoptr(GError) error = NULL;
    g_autoptr(json_object) request = agent_event_to_request(sent);
    const char *line = ipc_format(request);
    g_autoptr(json_object) body = ipc_parse(line, strlen(line), IPC_MAX_REQUEST_VALUES, &error);
    g_assert_no_error(error);
    AgentEvent event;
    agent_event_from_request(body, &event, &error);
    g_assert_no_error(error);
    g_assert_cmpint(event.kind, ==, sent->kind);
    g_assert_true(!*sent->session || g_str_equal(event.session, sent->session));
    return event;
}

static void answer_dialog(const char *agent, const char *hook, json_object *payload) {
    g_autoptr(json_object) asks = permission_read(agent, hook, payload).asks;
    if (!asks) {
        return;
    }
    g_assert_cmpuint(peek_length(asks), >, 0);
    g_autoptr(json_object) answers = json_object_new_array();
    for (size_t i = 0; i < peek_length(asks); i++) {
        json_object *ask = json_object_array_get_idx(asks, i);
        g_free(permission_translate(peek_text(ask, "detail"), peek(ask, "own_words")));
        json_object *answer = append_object(answers);
        put_text(answer, "decision", "always");
        put_int(answer, "picks", 5);
    }
    json_object_put(permission_reply(agent, payload, answers));
}

static void apply(Sessions *sessions, const AgentEvent *event, Time now) {
    Bulletin bulletin = sessions_apply(sessions, event, now);
    Status status = sessions_status(sessions, now);
    assert_utf8(bulletin.words.line);
    assert_utf8(status.line);
    g_assert_null(strpbrk(status.line, "\n\r\033"));
    g_assert_cmpint(sessions_next_change(sessions, now), >, now);
}

void fuzz_one(const char *bytes, size_t length) {
    static Sessions sessions;
    g_autoptr(GPtrArray) lines = fuzz_lines(bytes, length);
    sessions.count = sessions.departed_count = 0;
    for (guint i = 0; i < lines->len; i++) {
        const GString *line = lines->pdata[i];
        g_autoptr(json_object) payload = adapter_parse(line->str, line->len, NULL);
        /* For the agents that give it on the command line. */
        const char *hook = peek_text(payload, "hook");
        if (!payload) {
            shell_read(line->str);
        }
        for (int j = 0; payload && j < LENGTH_OF(AGENTS); j++) {
            AgentEvent event;
            if (adapter_read(AGENTS[j], hook, payload, &event, NULL)) {
                event = pass_through_socket(&event);
                apply(&sessions, &event, SECONDS(i + 1));
                answer_dialog(AGENTS[j], hook, payload);
            }
        }
    }
    sessions_expire(&sessions, 2 * SESSION_FORGOTTEN_AFTER);
    g_assert_cmpint(sessions.count, ==, 0);
}
