#include "agents/tools.h"

#include <string.h>

#include "agents/shell.h"
#include "ipc/text.h"

#define WORKTREE_PREFIX "worktree-"

typedef enum Subject {
    SUBJECT_NONE,
    SUBJECT_COMMAND,
    SUBJECT_PATH,
} Subject;

typedef struct Tool {
    const char *names; /* In lower case, each between spaces. */
    Doing doing;
    const char *step;
    const char *question;
    Subject subject;
    const char *vague_question; /* For a call that lacks its subject. */
} Tool;

static const Tool TOOLS[] = {
    {" bash shell run_shell_command ", DOING_RUNNING, N_("running a command"),
     N_("may it run {subject}?"), SUBJECT_COMMAND, N_("may it run this?")},
    {" read read_file view ", DOING_READING, N_("reading {subject}"), N_("may it read {subject}?"),
     SUBJECT_PATH, N_("may it read this?")},
    {" edit multiedit notebookedit replace apply_patch patch strreplace ", DOING_EDITING,
     N_("editing {subject}"), N_("may it edit {subject}?"), SUBJECT_PATH, N_("may it edit this?")},
    {" write write_file create ", DOING_EDITING, N_("writing {subject}"),
     N_("may it write {subject}?"), SUBJECT_PATH, N_("may it write this?")},
    {" grep glob grep_search search_file_content list_directory ", DOING_SEARCHING, N_("searching"),
     N_("may it search?")},
    {" websearch google_web_search ", DOING_SEARCHING, N_("searching the web"),
     N_("may it search the web?")},
    {" webfetch web_fetch ", DOING_READING, N_("reading a web page"),
     N_("may it fetch a web page?")},
    {" agent task subagent invoke_agent collaborationspawn_agent ", DOING_THINKING,
     N_("briefing a helper"), N_("may it start a helper?")},
    {" collaborationwait_agent complete_task ", DOING_THINKING, N_("waiting for a helper"), ""},
    {" todowrite todo_write write_todos update_plan taskcreate taskupdate ", DOING_PLANNING,
     N_("planning"), ""},
    {" askuserquestion ask_user ask_user_question question request_user_input "
     "request_user_input_async ",
     DOING_THINKING, N_("asking a question"), N_("it has a question")},
    {" exitplanmode ", DOING_PLANNING, N_("presenting a plan"), N_("its plan is ready")},
};

ToolCall tool_call_of(json_object *payload) {
    return (ToolCall){peek_text(payload, "tool_name"), peek(payload, "tool_input"),
                      peek_text(payload, "cwd"), peek(payload, "tool_response")};
}

ToolOutcome tool_outcome_of(json_object *status) {
    if (!status) {
        return TOOL_UNKNOWN;
    }
    return json_object_get_int(status) == 0 ? TOOL_SUCCEEDED : TOOL_FAILED;
}

static const Tool *tool_of(ToolCall call) {
    static const Tool OTHER = {"", DOING_RUNNING, N_("using {subject}"),
                               N_("may it use {subject}?")};
    g_autofree char *spaced = g_strdup_printf(" %.64s ", call.name);
    g_autofree char *name = g_ascii_strdown(spaced, -1);
    for (size_t i = 0; i < G_N_ELEMENTS(TOOLS); i++) {
        if (strstr(TOOLS[i].names, name)) {
            return &TOOLS[i];
        }
    }
    return &OTHER;
}

static const char *command_of(ToolCall call) {
    return tool_of(call)->subject == SUBJECT_COMMAND ? peek_text(call.input, "command") : "";
}

static const char *path_of(ToolCall call) {
    static const char *const FIELDS[] = {"file_path", "filePath", "notebook_path", "path"};
    for (size_t i = 0; tool_of(call)->subject == SUBJECT_PATH && i < G_N_ELEMENTS(FIELDS); i++) {
        if (*peek_text(call.input, FIELDS[i])) {
            return peek_text(call.input, FIELDS[i]);
        }
    }
    return "";
}

static const char *file_name_of(ToolCall call) {
    const char *slash = strrchr(path_of(call), '/');
    return slash ? slash + 1 : path_of(call);
}

/* Permission requests often have no call id, so they are paired by tool and subject. */
static void name_request(ToolCall call, AgentEvent *event) {
    if (!event->request[0]) {
        /* An answered question comes back with its answers among its input. */
        json_object *input =
            peek(call.input, "questions") ? peek(call.input, "questions") : call.input;
        const char *subject = *tool_subject(call) ? tool_subject(call) : ipc_format(input);
        g_snprintf(event->request, sizeof event->request, "%x-%x", g_str_hash(call.name),
                   g_str_hash(subject));
    }
}

void tool_begin(ToolCall call, AgentEvent *event) {
    const Tool *tool = tool_of(call);
    event->doing = tool->doing;
    if (shell_read(command_of(call)).success_proves) {
        event_set_words(event, N_("running checks"));
    } else {
        agent_event_set_words(event, tool->step, *tool->names ? file_name_of(call) : call.name);
    }
}

void tool_ask(ToolCall call, AgentEvent *event) {
    const Tool *tool = tool_of(call);
    const char *subject = tool->subject == SUBJECT_COMMAND ? command_of(call) : file_name_of(call);
    name_request(call, event);
    event->doing = tool->doing;
    json_object *questions = peek(call.input, "questions");
    json_object *first = peek_length(questions) ? json_object_array_get_idx(questions, 0) : NULL;
    const char *asked = peek_text(first, peek(first, "title") ? "title" : "question");
    if (*asked) {
        event_set_text(event, asked);
    } else if (tool->vague_question && !*subject) {
        event_set_words(event, tool->vague_question);
    } else {
        agent_event_set_words(event, tool->question, *tool->names ? subject : call.name);
    }
}

static bool edits_project(ToolCall call) {
    return tool_of(call)->doing == DOING_EDITING && !strstr(path_of(call), "/.claude/plans/");
}

/* Agents name their own worktrees' branches alike; for any other, git knows. */
static bool is_worktree_branch(const char *branch, const char *folder) {
    if (g_str_has_prefix(branch, WORKTREE_PREFIX)) {
        return true;
    }
    g_autofree char *list = g_build_filename(folder, ".git/worktrees", NULL);
    g_autofree char *wanted = g_strconcat("ref: refs/heads/", branch, "\n", NULL);
    g_autoptr(GDir) worktrees = *branch && *folder ? g_dir_open(list, 0, NULL) : NULL;
    for (const char *name = NULL; worktrees && (name = g_dir_read_name(worktrees));) {
        g_autofree char *path = g_build_filename(list, name, "HEAD", NULL);
        g_autofree char *head = NULL;
        if (g_file_get_contents(path, &head, NULL, NULL) && strcmp(head, wanted) == 0) {
            return true;
        }
    }
    return false;
}

static void note_merge(ToolCall call, const ShellMeaning *shell, AgentEvent *event) {
    if (is_worktree_branch(shell->merged_branch, call.folder) &&
        !strstr(ipc_format(call.output), "Already up to date")) {
        event->kind = EVENT_APPLIED;
        event_set_text(event, shell->merged_branch);
    }
}

void tool_end(ToolCall call, ToolOutcome outcome, AgentEvent *event) {
    ShellMeaning shell = shell_read(command_of(call));
    name_request(call, event);
    event->changed_files = shell.changes_files || (edits_project(call) && outcome != TOOL_FAILED);
    if (outcome == TOOL_FAILED) {
        event->tool_failed = true;
        event->check = shell.failure_means;
        event->check_kinds = shell.last_check;
    } else if (outcome == TOOL_SUCCEEDED) {
        event->check = shell.success_proves ? CHECK_PASSED : CHECK_NONE;
        event->check_kinds = shell.success_proves;
    }
    if (outcome == TOOL_SUCCEEDED) {
        note_merge(call, &shell, event);
    }
}

void tool_note_merge(ToolCall call, AgentEvent *event) {
    ShellMeaning shell = shell_read(command_of(call));
    note_merge(call, &shell, event);
}

const char *tool_subject(ToolCall call) {
    return *command_of(call) ? command_of(call) : path_of(call);
}

void tool_begin_with_evidence(ToolCall call, AgentEvent *event) {
    ShellMeaning shell = shell_read(command_of(call));
    bool is_plain_check = shell.success_proves && shell.failure_means == CHECK_FAILED;
    tool_begin(call, event);
    event->changed_files = shell.changes_files || edits_project(call);
    event->check = is_plain_check ? CHECK_PENDING : shell.last_check ? CHECK_DOUBTFUL : CHECK_NONE;
    event->check_kinds = shell.success_proves;
}

bool tool_needs_status(ToolCall call) {
    ShellMeaning shell = shell_read(command_of(call));
    return shell.last_check || shell.merged_branch[0];
}
