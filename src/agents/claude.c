/* Claude Code's hook payloads. */
#include <string.h>

#include "agents/adapter.h"
#include "agents/event_json.h"
#include "agents/shell.h"
#include "ipc/fields.h"
#include "ipc/text.h"

typedef struct Tool {
    const char *name;
    const char *doing;
    const char *asking;
    const char *path_field; /* The file whose name completes both phrases. */
    bool changes_files;
} Tool;

static const Tool TOOLS[] = {
    {"Bash", "running a command", "may it run a command?"},
    {"Read", "reading", "may it read", "file_path"},
    {"Edit", "editing", "may it edit", "file_path", true},
    {"MultiEdit", "editing", "may it edit", "file_path", true},
    {"Write", "writing", "may it write", "file_path", true},
    {"NotebookEdit", "editing", "may it edit", "notebook_path", true},
    {"Grep", "searching", "may it search?"},
    {"Glob", "searching", "may it search?"},
    {"WebSearch", "searching the web", "may it search the web?"},
    {"WebFetch", "reading a web page", "may it fetch a web page?"},
    {"Agent", "briefing a helper", "may it start a helper?"},
    {"Task", "briefing a helper", "may it start a helper?"},
    {"TodoWrite", "planning", ""},
    {"TaskCreate", "planning", ""},
    {"TaskUpdate", "planning", ""},
    {"AskUserQuestion", "asking a question", "it has a question"},
    {"ExitPlanMode", "presenting a plan", "its plan is ready"},
};

static bool has_text(json_object *object, const char *name, const char *text) {
    return strcmp(peek_text(object, name), text) == 0;
}

static const Tool *tool_of(json_object *payload) {
    for (size_t i = 0; i < G_N_ELEMENTS(TOOLS); i++) {
        if (has_text(payload, "tool_name", TOOLS[i].name)) {
            return &TOOLS[i];
        }
    }
    return NULL;
}

static const char *path_of(json_object *payload) {
    const Tool *tool = tool_of(payload);
    return tool && tool->path_field ? peek_text(peek(payload, "tool_input"), tool->path_field) : "";
}

static const char *command_of(json_object *payload) {
    bool is_shell = has_text(payload, "tool_name", "Bash");
    return is_shell ? peek_text(peek(payload, "tool_input"), "command") : "";
}

static const char *last_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

static void set_text(AgentEvent *event, const char *verb, const char *subject, const char *end) {
    g_autofree char *text = g_strdup_printf("%s %.1000s%s", verb, subject, *subject ? end : "");
    text_fit(event->text, sizeof event->text, text);
}

/* A permission request has no tool id, so it is paired with its end by tool and subject. */
static void name_request(json_object *payload, AgentEvent *event) {
    g_snprintf(event->request, sizeof event->request, "%x-%x-%x",
               g_str_hash(peek_text(payload, "tool_name")), g_str_hash(command_of(payload)),
               g_str_hash(path_of(payload)));
}

static bool on_prompt(json_object *payload, AgentEvent *event) {
    /* A background task that reports back carries on the turn that started it. */
    event->starts_turn = !g_str_has_prefix(peek_text(payload, "prompt"), "<task-notification>");
    return true;
}

static bool on_tool_start(json_object *payload, AgentEvent *event) {
    const Tool *tool = tool_of(payload);
    if (shell_read(command_of(payload)).success_proves) {
        set_text(event, "running checks", "", "");
    } else if (tool) {
        set_text(event, tool->doing, last_name(path_of(payload)), "");
    } else {
        set_text(event, "using", peek_text(payload, "tool_name"), "");
    }
    return true;
}

static bool on_permission(json_object *payload, AgentEvent *event) {
    const Tool *tool = tool_of(payload);
    name_request(payload, event);
    if (*command_of(payload)) {
        set_text(event, "may it run", command_of(payload), "?");
    } else if (tool) {
        set_text(event, tool->asking, last_name(path_of(payload)), "?");
    } else {
        set_text(event, "may it use", peek_text(payload, "tool_name"), "?");
    }
    return true;
}

static void read_plan(json_object *payload, AgentEvent *event) {
    json_object *input = peek(payload, "tool_input");
    if (has_text(payload, "tool_name", "TodoWrite")) {
        json_object *todos = peek(input, "todos");
        event->has_plan = true;
        event->plan_total = (int)peek_length(todos);
        for (int i = 0; i < event->plan_total; i++) {
            event->plan_done +=
                has_text(json_object_array_get_idx(todos, i), "status", "completed");
        }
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
    const Tool *tool = tool_of(payload);
    json_object *response = peek(payload, "tool_response");
    ShellMeaning shell = shell_read(command_of(payload));
    bool exited_zero = !peek(response, "backgroundTaskId") &&
                       !peek(response, "returnCodeInterpretation") &&
                       !json_object_get_boolean(peek(response, "interrupted"));
    bool is_own_note = strstr(path_of(payload), "/.claude/plans/") != NULL;
    name_request(payload, event);
    read_plan(payload, event);
    event->changed_files = shell.changes_files || (tool && tool->changes_files && !is_own_note);
    event->check = shell.success_proves && exited_zero ? CHECK_PASSED : CHECK_NONE;
    event->check_kinds = shell.success_proves;
    return true;
}

static bool on_tool_failure(json_object *payload, AgentEvent *event) {
    ShellMeaning shell = shell_read(command_of(payload));
    bool has_exited = g_str_has_prefix(peek_text(payload, "error"), "Exit code") &&
                      !json_object_get_boolean(peek(payload, "is_interrupt"));
    name_request(payload, event);
    event->changed_files = shell.changes_files;
    event->check = has_exited ? shell.failure_means : CHECK_NONE;
    event->check_kinds = shell.last_check;
    return true;
}

static bool on_notification(json_object *payload, AgentEvent *event) {
    if (has_text(payload, "notification_type", "idle_prompt")) {
        event->kind = EVENT_IDLE;
        return true;
    }
    return has_text(payload, "notification_type", "permission_prompt");
}

static bool on_helper_start(json_object *payload, AgentEvent *event) {
    (void)payload;
    event->helper_change = HELPER_STARTED;
    return true;
}

static bool on_helper_stop(json_object *payload, AgentEvent *event) {
    event->helper_change = HELPER_STOPPED;
    /* Compaction sends stops with no type and no start. */
    return *peek_text(payload, "agent_type") != '\0';
}

static bool on_compact_start(json_object *payload, AgentEvent *event) {
    (void)payload;
    set_text(event, "compacting", "", "");
    return true;
}

static bool on_compact_end(json_object *payload, AgentEvent *event) {
    /* No Stop follows a /compact. */
    event->kind = has_text(payload, "trigger", "manual") ? EVENT_IDLE : EVENT_WORKING;
    return true;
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
    set_text(event,
             has_text(payload, "error", "rate_limit")     ? "the rate limit was reached"
             : has_text(payload, "error", "server_error") ? "the API had a server error"
                                                          : "the API request failed",
             "", "");
    return true;
}

static const struct {
    const char *name;
    EventKind kind;
    Settles settles;
    Adapter read;
} HOOKS[] = {
    {"SessionStart", EVENT_PRESENT, SETTLES_NONE},
    {"UserPromptSubmit", EVENT_WORKING, SETTLES_OWN, on_prompt},
    {"PreToolUse", EVENT_WORKING, SETTLES_NONE, on_tool_start},
    {"PermissionRequest", EVENT_NEEDS_YOU, SETTLES_NONE, on_permission},
    {"PostToolUse", EVENT_WORKING, SETTLES_REQUEST, on_tool_end},
    {"PostToolUseFailure", EVENT_WORKING, SETTLES_REQUEST, on_tool_failure},
    {"PostToolBatch", EVENT_WORKING, SETTLES_OWN},
    {"Notification", EVENT_NEEDS_YOU, SETTLES_OWN, on_notification},
    {"SubagentStart", EVENT_WORKING, SETTLES_NONE, on_helper_start},
    {"SubagentStop", EVENT_PRESENT, SETTLES_OWN, on_helper_stop},
    {"PreCompact", EVENT_WORKING, SETTLES_OWN, on_compact_start},
    {"PostCompact", EVENT_WORKING, SETTLES_OWN, on_compact_end},
    {"Stop", EVENT_FINISHED, SETTLES_OWN, on_stop},
    {"StopFailure", EVENT_ERROR, SETTLES_ALL, on_stop_failure},
    {"SessionEnd", EVENT_ENDED, SETTLES_ALL},
};

/* `cwd` follows the agent's `cd` and its worktrees; the project does not. */
static void name_project(json_object *payload, AgentEvent *event) {
    const char *root = g_getenv("CLAUDE_PROJECT_DIR");
    g_autofree char *folder = g_strdup(root && *root ? root : peek_text(payload, "cwd"));
    char *worktree = strstr(folder, "/.claude/worktrees/");
    if (worktree) {
        *worktree = '\0';
    }
    g_autofree char *name = g_path_get_basename(folder);
    text_fit(event->project, sizeof event->project, *folder ? name : "");
}

bool claude_adapt(json_object *payload, AgentEvent *event) {
    for (size_t i = 0; i < G_N_ELEMENTS(HOOKS) && *peek_text(payload, "session_id"); i++) {
        if (has_text(payload, "hook_event_name", HOOKS[i].name)) {
            event->kind = HOOKS[i].kind;
            event->settles = HOOKS[i].settles;
            agent_event_set_id(event->session, peek_text(payload, "session_id"));
            agent_event_set_id(event->turn, peek_text(payload, "prompt_id"));
            agent_event_set_id(event->helper, peek_text(payload, "agent_id"));
            name_project(payload, event);
            return !HOOKS[i].read || HOOKS[i].read(payload, event);
        }
    }
    return false;
}
