/* Copilot CLI's hook payloads, as its documentation gives them. They do not name their event. */
#include "agents/adapter.h"
#include "agents/hook_rows.h"

static bool on_tool(json_object *payload, AgentEvent *event) {
    g_autoptr(json_object) arguments = get_nested_json(payload, "toolArgs");
    ToolCall call = {peek_text(payload, "toolName"), arguments, peek_text(payload, "cwd")};
    if (event->settles == SETTLES_NONE) {
        tool_begin(call, event);
    } else {
        /* No exit status is documented, so no command proves anything. */
        tool_end(call, TOOL_UNKNOWN, event);
    }
    return true;
}

static bool on_notification(json_object *payload, AgentEvent *event) {
    (void)event;
    return has_text(payload, "notification_type", "permission_prompt") ||
           has_text(payload, "notification_type", "elicitation_dialog");
}

static bool on_helper(json_object *payload, AgentEvent *event) {
    agent_event_set_id(event->helper, peek_text(payload, "agentName"));
    event->helper_change = event->kind == EVENT_WORKING ? HELPER_STARTED : HELPER_STOPPED;
    return true;
}

static bool on_stop(json_object *payload, AgentEvent *event) {
    const char *time = json_object_get_string(peek(payload, "timestamp"));
    agent_event_set_id(event->turn, time ? time : "");
    return true;
}

static bool on_error(json_object *payload, AgentEvent *event) {
    (void)event;
    return !json_object_get_boolean(peek(payload, "recoverable"));
}

const HookRow COPILOT_HOOKS[] = {
    {"sessionStart", EVENT_PRESENT, SETTLES_NONE},
    {"userPromptSubmitted", EVENT_WORKING, SETTLES_ALL, hook_starts_turn},
    {"preToolUse", EVENT_WORKING, SETTLES_NONE, on_tool},
    {"postToolUse", EVENT_WORKING, SETTLES_ALL, on_tool},
    {"postToolUseFailure", EVENT_WORKING, SETTLES_ALL},
    {"notification", EVENT_NEEDS_YOU, SETTLES_NONE, on_notification},
    {"subagentStart", EVENT_WORKING, SETTLES_NONE, on_helper},
    {"subagentStop", EVENT_PRESENT, SETTLES_NONE, on_helper},
    {"agentStop", EVENT_FINISHED, SETTLES_ALL, on_stop},
    {"errorOccurred", EVENT_ERROR, SETTLES_ALL, on_error},
    {"sessionEnd", EVENT_ENDED, SETTLES_ALL},
    {0},
};

bool copilot_adapt(json_object *payload, const char *hook, AgentEvent *event) {
    event_set_project(event, peek_text(payload, "cwd"));
    agent_event_set_id(event->session, peek_text(payload, "sessionId"));
    return hook_rows_read(COPILOT_HOOKS, hook, payload, event);
}
