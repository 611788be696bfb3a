/* What data/plugins/dsh.js forwards. */
#include <string.h>

#include "agents/adapter.h"
#include "agents/hook_rows.h"

static json_object *data_of(json_object *payload) {
    return peek(payload, "data");
}

static json_object *last_of(json_object *array) {
    return peek_length(array) > 0 ? json_object_array_get_idx(array, peek_length(array) - 1) : NULL;
}

static bool on_created(json_object *payload, AgentEvent *event) {
    json_object *session = peek(payload, "session");
    agent_event_set_id(event->session, peek_text(session, "id"));
    agent_event_set_id(event->parent, peek_text(session, "parentSession"));
    event_set_project(event, peek_text(session, "cwd"));
    return true;
}

static bool on_turn_end(json_object *payload, AgentEvent *event) {
    json_object *reason = peek(data_of(payload), "reason");
    if (has_text(reason, "kind", "aborted")) {
        event->kind = EVENT_IDLE;
    } else if (has_text(reason, "kind", "error")) {
        event->kind = EVENT_ERROR;
        event_set_words(event, N_("the API request failed"));
    } else if (!has_text(reason, "kind", "completed")) {
        event->kind = EVENT_ERROR;
        event_set_text(event, peek_text(reason, "kind"));
    }
    return true;
}

static bool on_tool_start(json_object *payload, AgentEvent *event) {
    g_autoptr(json_object) arguments = get_nested_json(data_of(payload), "arguments");
    ToolCall call = {peek_text(data_of(payload), "name"), arguments, ""};
    agent_event_set_id(event->request, peek_text(data_of(payload), "callId"));
    if (strcmp(call.name, "ask_user_question") == 0) {
        event->kind = EVENT_NEEDS_YOU;
        tool_ask(call, event);
    } else {
        tool_begin_with_evidence(call, event);
    }
    if (json_object_get_boolean(peek(arguments, "run_in_background"))) {
        event->check = CHECK_NONE;
    }
    return true;
}

static bool on_tool_end(json_object *payload, AgentEvent *event) {
    json_object *message = peek(data_of(payload), "message");
    json_object *result = last_of(peek(message, "content"));
    const char *text = peek_text(last_of(peek(result, "content")), "text");
    const char *last_line = strrchr(text, '\n') ? strrchr(text, '\n') + 1 : text;
    /* Any other note in brackets, such as a timeout's, leaves the outcome open. */
    bool is_unclear = json_object_get_boolean(peek(result, "isError")) || last_line[0] == '[';
    agent_event_set_id(event->request, peek_text(peek(message, "source"), "callId"));
    event->outcome = g_str_has_prefix(last_line, "[exit code: ") ? CHECK_FAILED
                     : is_unclear                                ? CHECK_DOUBTFUL
                                                                 : CHECK_PASSED;
    event->tool_failed = event->outcome == CHECK_FAILED;
    /* The plugin repeats the call beside its result. */
    json_object *call = peek(payload, "call");
    g_autoptr(json_object) arguments = get_nested_json(call, "arguments");
    if (event->outcome == CHECK_PASSED) {
        tool_note_merge(
            (ToolCall){peek_text(call, "name"), arguments, peek_text(payload, "cwd"), result},
            event);
    }
    return true;
}

static bool on_plan(json_object *payload, AgentEvent *event) {
    event_set_plan(event, peek(data_of(payload), "todos"));
    return true;
}

static bool on_approval(json_object *payload, AgentEvent *event) {
    agent_event_set_id(event->request, peek_text(data_of(payload), "id"));
    event_set_text(event, peek_text(data_of(payload), "reason"));
    return true;
}

static const HookRow HOOKS[] = {
    {"session/created", EVENT_PRESENT, SETTLES_NONE, on_created},
    {"turn/start", EVENT_WORKING, SETTLES_OWN, hook_starts_turn},
    {"turn/end", EVENT_FINISHED, SETTLES_OWN, on_turn_end},
    {"tool/call", EVENT_WORKING, SETTLES_NONE, on_tool_start},
    {"tool/result", EVENT_WORKING, SETTLES_REQUEST, on_tool_end},
    {"todo/write", EVENT_PRESENT, SETTLES_NONE, on_plan},
    {"approval/asked", EVENT_NEEDS_YOU, SETTLES_NONE, on_approval},
    {"approval/decided", EVENT_PRESENT, SETTLES_REQUEST, on_approval},
    {"compaction/start", EVENT_WORKING, SETTLES_NONE, hook_starts_compacting},
    {"session/disposed", EVENT_ENDED, SETTLES_ALL},
    {0},
};

bool dsh_adapt(json_object *payload, const char *hook, AgentEvent *event) {
    (void)hook;
    agent_event_set_id(event->session, peek_text(payload, "sessionId"));
    if (peek(data_of(payload), "turn")) {
        g_snprintf(event->turn, sizeof event->turn, "%d", peek_int(data_of(payload), "turn"));
    }
    event_set_project(event, peek_text(payload, "cwd"));
    event->pid = MAX(peek_int(payload, "pid"), 0);
    return hook_rows_read(HOOKS, peek_text(payload, "type"), payload, event);
}
