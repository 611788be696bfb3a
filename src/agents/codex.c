/* Codex CLI's hook payloads. */
#include "agents/adapter.h"
#include "agents/hook_rows.h"
#include "agents/transcript.h"

static bool on_tool_start(json_object *payload, AgentEvent *event) {
    /* A question fires no permission request. */
    if (g_str_has_prefix(peek_text(payload, "tool_name"), "request_user_input")) {
        event->kind = EVENT_NEEDS_YOU;
        tool_ask(tool_call_of(payload), event);
    } else {
        tool_begin(tool_call_of(payload), event);
    }
    return true;
}

/* A command's exit status is only in the transcript. */
static ToolOutcome outcome_of(json_object *payload) {
    const char *id = peek_text(payload, "tool_use_id");
    g_autoptr(json_object) row =
        *id && tool_needs_status(tool_call_of(payload))
            ? transcript_find_last(peek_text(payload, "transcript_path"), "item_completed", id)
            : NULL;
    json_object *item = peek(peek(row, "payload"), "item");
    return has_text(item, "id", id) ? tool_outcome_of(peek(item, "exit_code")) : TOOL_UNKNOWN;
}

static bool on_tool_end(json_object *payload, AgentEvent *event) {
    if (has_text(payload, "tool_name", "update_plan")) {
        event_set_plan(event, peek(peek(payload, "tool_input"), "plan"));
    }
    tool_end(tool_call_of(payload), outcome_of(payload), event);
    /* This kind of question returns at once, and stays open. */
    return !has_text(payload, "tool_name", "request_user_input_async");
}

/* If the agent has stopped already, no other stop follows its last helper's. */
static bool on_helper_stop(json_object *payload, AgentEvent *event) {
    (void)payload;
    event->helper_change = HELPER_STOPPED;
    event->only_if = IF_STOPPED;
    return true;
}

const HookRow CODEX_HOOKS[] = {
    {"SessionStart", EVENT_PRESENT, SETTLES_NONE},
    {"UserPromptSubmit", EVENT_WORKING, SETTLES_OWN, hook_starts_turn},
    {"PreToolUse", EVENT_WORKING, SETTLES_NONE, on_tool_start},
    {"PermissionRequest", EVENT_NEEDS_YOU, SETTLES_NONE, hook_asks_permission},
    {"PostToolUse", EVENT_WORKING, SETTLES_REQUEST, on_tool_end},
    {"SubagentStart", EVENT_WORKING, SETTLES_NONE, hook_starts_helper},
    {"SubagentStop", EVENT_FINISHED, SETTLES_OWN, on_helper_stop},
    {"PreCompact", EVENT_WORKING, SETTLES_OWN, hook_starts_compacting},
    {"PostCompact", EVENT_WORKING, SETTLES_OWN, hook_ends_compacting},
    {"Stop", EVENT_FINISHED, SETTLES_OWN},
    {"Interrupt", EVENT_IDLE, SETTLES_ALL},
    {"SessionEnd", EVENT_ENDED, SETTLES_ALL},
    {0},
};

bool codex_adapt(json_object *payload, const char *hook, AgentEvent *event) {
    (void)hook;
    event_set_project(event, peek_text(payload, "cwd"));
    agent_event_set_id(event->session, peek_text(payload, "session_id"));
    agent_event_set_id(event->helper, peek_text(payload, "agent_id"));
    /* A helper has a turn and a transcript of its own. */
    if (!event->helper[0]) {
        agent_event_set_id(event->turn, peek_text(payload, "turn_id"));
        g_strlcpy(event->state_file, peek_text(payload, "transcript_path"),
                  sizeof event->state_file);
    }
    bool tells = hook_rows_read(CODEX_HOOKS, peek_text(payload, "hook_event_name"), payload, event);
    event->starts_turn &= !event->helper[0];
    return tells;
}
