/* Cursor's hook payloads, as its documentation gives them. None says that it waits for the user. */
#include "agents/adapter.h"
#include "agents/hook_rows.h"

/* Hooks run in Cursor's own folder. */
static const char *root_of(json_object *payload) {
    json_object *roots = peek(payload, "workspace_roots");
    const char *root =
        peek_length(roots) > 0 ? json_object_get_string(json_object_array_get_idx(roots, 0)) : NULL;
    return root ? root : "";
}

static ToolCall call_of(json_object *payload) {
    return (ToolCall){peek_text(payload, "tool_name"), peek(payload, "tool_input"),
                      root_of(payload), peek(payload, "tool_output")};
}

static bool on_tool_end(json_object *payload, AgentEvent *event) {
    g_autoptr(json_object) output = get_nested_json(payload, "tool_output");
    tool_end(call_of(payload), tool_outcome_of(peek(output, "exitCode")), event);
    return true;
}

static bool on_tool_failure(json_object *payload, AgentEvent *event) {
    tool_end(call_of(payload), TOOL_FAILED, event);
    return has_text(payload, "failure_type", "error") &&
           !json_object_get_boolean(peek(payload, "is_interrupt"));
}

static bool on_stop(json_object *payload, AgentEvent *event) {
    event->kind = has_text(payload, "status", "aborted") ? EVENT_IDLE
                  : has_text(payload, "status", "error") ? EVENT_ERROR
                                                         : EVENT_FINISHED;
    return true;
}

/* Hooks that can decide a permission are left out, since Cursor may block on their output. */
const HookRow CURSOR_HOOKS[] = {
    {"sessionStart", EVENT_PRESENT, SETTLES_NONE},
    {"beforeSubmitPrompt", EVENT_WORKING, SETTLES_ALL, hook_starts_turn},
    {"postToolUse", EVENT_WORKING, SETTLES_ALL, on_tool_end},
    {"postToolUseFailure", EVENT_WORKING, SETTLES_ALL, on_tool_failure},
    {"stop", EVENT_FINISHED, SETTLES_ALL, on_stop},
    {"sessionEnd", EVENT_ENDED, SETTLES_ALL},
    {0},
};

bool cursor_adapt(json_object *payload, const char *hook, AgentEvent *event) {
    (void)hook;
    const char *conversation = peek_text(payload, "conversation_id");
    event_set_project(event, root_of(payload));
    agent_event_set_id(event->session,
                       *conversation ? conversation : peek_text(payload, "session_id"));
    agent_event_set_id(event->turn, peek_text(payload, "generation_id"));
    return hook_rows_read(CURSOR_HOOKS, peek_text(payload, "hook_event_name"), payload, event);
}
