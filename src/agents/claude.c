/* Claude Code's hook payloads. */
#include "agents/adapter.h"
#include "agents/hook_rows.h"

static bool on_prompt(json_object *payload, AgentEvent *event) {
    /* A background task that reports back carries on the turn that started it. */
    event->starts_turn = !g_str_has_prefix(peek_text(payload, "prompt"), "<task-notification>");
    return true;
}

static bool on_tool_start(json_object *payload, AgentEvent *event) {
    tool_begin(tool_call_of(payload), event);
    return true;
}

static void read_plan(json_object *payload, AgentEvent *event) {
    json_object *input = peek(payload, "tool_input");
    if (has_text(payload, "tool_name", "TodoWrite")) {
        event_set_plan(event, peek(input, "todos"));
    } else if (has_text(payload, "tool_name", "TaskCreate")) {
        json_object *task = peek(peek(payload, "tool_response"), "task");
        agent_event_set_id(event->task, peek_text(task, "id"));
        event->task_change = TASK_OPEN;
    } else if (has_text(payload, "tool_name", "TaskUpdate") && *peek_text(input, "status")) {
        agent_event_set_id(event->task, peek_text(input, "taskId"));
        event->task_change = has_text(input, "status", "completed") ? TASK_DONE
                             : has_text(input, "status", "deleted") ? TASK_REMOVED
                                                                    : TASK_OPEN;
    }
}

static bool on_tool_end(json_object *payload, AgentEvent *event) {
    json_object *response = peek(payload, "tool_response");
    bool exited_zero = !peek(response, "backgroundTaskId") &&
                       !peek(response, "returnCodeInterpretation") &&
                       !json_object_get_boolean(peek(response, "interrupted"));
    read_plan(payload, event);
    tool_end(tool_call_of(payload), exited_zero ? TOOL_SUCCEEDED : TOOL_UNKNOWN, event);
    return true;
}

static bool on_tool_failure(json_object *payload, AgentEvent *event) {
    bool was_cut_short = has_text(payload, "tool_name", "Bash") &&
                         (!g_str_has_prefix(peek_text(payload, "error"), "Exit code") ||
                          json_object_get_boolean(peek(payload, "is_interrupt")));
    tool_end(tool_call_of(payload), was_cut_short ? TOOL_UNKNOWN : TOOL_FAILED, event);
    return true;
}

static bool on_notification(json_object *payload, AgentEvent *event) {
    if (has_text(payload, "notification_type", "idle_prompt")) {
        event->kind = EVENT_IDLE;
        return true;
    }
    return has_text(payload, "notification_type", "permission_prompt");
}

static bool on_helper_stop(json_object *payload, AgentEvent *event) {
    event->helper_change = HELPER_STOPPED;
    /* Compaction sends stops with no type and no start. */
    return *peek_text(payload, "agent_type") != '\0';
}

static bool on_stop(json_object *payload, AgentEvent *event) {
    json_object *tasks = peek(payload, "background_tasks");
    event->counts_helpers = true;
    for (size_t i = 0; i < peek_length(tasks); i++) {
        json_object *task = json_object_array_get_idx(tasks, i);
        event->helpers += has_text(task, "type", "subagent") && has_text(task, "status", "running");
    }
    return true;
}

static bool on_stop_failure(json_object *payload, AgentEvent *event) {
    event_set_words(event,
                    has_text(payload, "error", "rate_limit")     ? N_("the rate limit was reached")
                    : has_text(payload, "error", "server_error") ? N_("the API had a server error")
                                                                 : N_("the API request failed"));
    return true;
}

const HookRow CLAUDE_HOOKS[] = {
    {"SessionStart", EVENT_PRESENT, SETTLES_NONE},
    {"UserPromptSubmit", EVENT_WORKING, SETTLES_OWN, on_prompt},
    {"PreToolUse", EVENT_WORKING, SETTLES_NONE, on_tool_start},
    {"PermissionRequest", EVENT_NEEDS_YOU, SETTLES_NONE, hook_asks_permission},
    {"PostToolUse", EVENT_WORKING, SETTLES_REQUEST, on_tool_end},
    {"PostToolUseFailure", EVENT_WORKING, SETTLES_REQUEST, on_tool_failure},
    {"PostToolBatch", EVENT_WORKING, SETTLES_OWN},
    {"Notification", EVENT_NEEDS_YOU, SETTLES_OWN, on_notification},
    {"SubagentStart", EVENT_WORKING, SETTLES_NONE, hook_starts_helper},
    {"SubagentStop", EVENT_PRESENT, SETTLES_OWN, on_helper_stop},
    {"PreCompact", EVENT_WORKING, SETTLES_OWN, hook_starts_compacting},
    {"PostCompact", EVENT_WORKING, SETTLES_OWN, hook_ends_compacting},
    {"Stop", EVENT_FINISHED, SETTLES_OWN, on_stop},
    {"StopFailure", EVENT_ERROR, SETTLES_ALL, on_stop_failure},
    {"SessionEnd", EVENT_ENDED, SETTLES_ALL},
    {0},
};

/* It says there whether it is busy, also after an Esc, which fires no hook. */
static void name_state_file(AgentEvent *event) {
    const char *folder = g_getenv("CLAUDE_CONFIG_DIR");
    g_autofree char *usual = g_build_filename(g_get_home_dir(), ".claude", NULL);
    g_snprintf(event->state_file, sizeof event->state_file, "%s/sessions/%d.json",
               folder && *folder ? folder : usual, event->pid);
}

bool claude_adapt(json_object *payload, const char *hook, AgentEvent *event) {
    (void)hook;
    /* `cwd` follows the agent's `cd`; the project does not. */
    const char *root = g_getenv("CLAUDE_PROJECT_DIR");
    const char *pid = g_getenv("CLAUDE_PID");
    event_set_project(event, root && *root ? root : peek_text(payload, "cwd"));
    agent_event_set_id(event->session, peek_text(payload, "session_id"));
    agent_event_set_id(event->turn, peek_text(payload, "prompt_id"));
    agent_event_set_id(event->helper, peek_text(payload, "agent_id"));
    event->pid = pid ? (int)CLAMP(g_ascii_strtoll(pid, NULL, 10), 0, G_MAXINT) : 0;
    if (event->pid > 0) {
        name_state_file(event);
    }
    /* Cursor can import these hooks, and has an adapter of its own. */
    return !peek(payload, "cursor_version") &&
           hook_rows_read(CLAUDE_HOOKS, peek_text(payload, "hook_event_name"), payload, event);
}
