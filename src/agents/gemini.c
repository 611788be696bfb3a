/* Gemini CLI's hook payloads. */
#include <string.h>

#include "agents/adapter.h"
#include "agents/hook_rows.h"

/* The lines that it adds to a command's output are within this of the end. */
#define TRAILER_BYTES 200

/* A helper's tools look like the agent's own, between the two ends of this call. */
static void follow_helper(json_object *payload, HelperChange change, AgentEvent *event) {
    if (has_text(payload, "tool_name", "invoke_agent")) {
        const char *brief = json_object_to_json_string(peek(payload, "tool_input"));
        g_snprintf(event->helper, sizeof event->helper, "%x", g_str_hash(brief));
        event->helper_change = change;
    }
}

/* There is no turn id, but a time serves: when it was last known to go on, and then when it ended.
 * The transcript's cancellations are dated against it. A tool's end may follow one, so has none. */
static void date_turn(json_object *payload, AgentEvent *event) {
    agent_event_set_id(event->turn, peek_text(payload, "timestamp"));
}

static bool on_turn_start(json_object *payload, AgentEvent *event) {
    date_turn(payload, event);
    return hook_starts_turn(payload, event);
}

static bool on_tool_start(json_object *payload, AgentEvent *event) {
    date_turn(payload, event);
    tool_begin(tool_call_of(payload), event);
    follow_helper(payload, HELPER_STARTED, event);
    return true;
}

static bool on_tool_end(json_object *payload, AgentEvent *event) {
    json_object *response = peek(payload, "tool_response");
    const char *output = peek_text(response, "llmContent");
    const char *trailer = output + strlen(output) - MIN(strlen(output), TRAILER_BYTES);
    bool is_shell = has_text(payload, "tool_name", "run_shell_command");
    bool has_ended = strstr(trailer, "\nProcess Group PGID: ") && !strstr(trailer, "\nSignal: ") &&
                     !json_object_get_boolean(peek(peek(payload, "tool_input"), "is_background"));
    bool has_failed =
        is_shell ? strstr(trailer, "\nExit Code: ") != NULL : peek(response, "error") != NULL;
    if (has_text(payload, "tool_name", "write_todos")) {
        event_set_plan(event, peek(peek(payload, "tool_input"), "todos"));
    }
    tool_end(tool_call_of(payload),
             has_failed  ? TOOL_FAILED
             : has_ended ? TOOL_SUCCEEDED
                         : TOOL_UNKNOWN,
             event);
    follow_helper(payload, HELPER_STOPPED, event);
    /* Esc in a command ends the turn with no other word. */
    if (is_shell && g_strstr_len(output, 60, "Command was cancelled by user")) {
        event->kind = EVENT_IDLE;
    }
    return true;
}

static bool on_notification(json_object *payload, AgentEvent *event) {
    json_object *details = peek(payload, "details");
    const char *tool = has_text(details, "type", "exec") ? "shell" : peek_text(details, "type");
    if (!has_text(details, "type", "info")) {
        tool_ask((ToolCall){tool, details, ""}, event);
    }
    return has_text(payload, "notification_type", "ToolPermission");
}

static bool on_turn_end(json_object *payload, AgentEvent *event) {
    date_turn(payload, event);
    if (has_text(payload, "prompt_response", "[no response text]")) {
        event->kind = EVENT_ERROR;
        event_set_words(event, N_("the model gave no answer"));
    }
    return true;
}

/* Nothing ties a request to its tool, so the end of any tool settles it. */
const HookRow GEMINI_HOOKS[] = {
    {"SessionStart", EVENT_PRESENT, SETTLES_NONE},
    {"BeforeAgent", EVENT_WORKING, SETTLES_ALL, on_turn_start},
    {"BeforeTool", EVENT_WORKING, SETTLES_NONE, on_tool_start},
    {"Notification", EVENT_NEEDS_YOU, SETTLES_NONE, on_notification},
    {"AfterTool", EVENT_WORKING, SETTLES_ALL, on_tool_end},
    {"AfterAgent", EVENT_FINISHED, SETTLES_ALL, on_turn_end},
    {"SessionEnd", EVENT_ENDED, SETTLES_ALL},
    {0},
};

bool gemini_adapt(json_object *payload, const char *hook, AgentEvent *event) {
    (void)hook;
    event_set_project(event, peek_text(payload, "cwd"));
    agent_event_set_id(event->session, peek_text(payload, "session_id"));
    g_strlcpy(event->state_file, peek_text(payload, "transcript_path"), sizeof event->state_file);
    return hook_rows_read(GEMINI_HOOKS, peek_text(payload, "hook_event_name"), payload, event);
}
