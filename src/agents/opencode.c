/* What data/plugins/opencode.js forwards. */
#include "agents/adapter.h"
#include "agents/hook_rows.h"

static json_object *properties(json_object *payload) {
    return peek(payload, "properties");
}

static bool on_created(json_object *payload, AgentEvent *event) {
    json_object *info = peek(properties(payload), "info");
    event_set_project(event, peek_text(info, "directory"));
    agent_event_set_id(event->parent, peek_text(info, "parentID"));
    return true;
}

static bool on_message(json_object *payload, AgentEvent *event) {
    agent_event_set_id(event->turn, peek_text(peek(peek(payload, "output"), "message"), "id"));
    event->starts_turn = true;
    return true;
}

/* An interrupt during a retry ends in a plain idle, which must not pass for a finish. */
static bool on_status(json_object *payload, AgentEvent *event) {
    json_object *status = peek(properties(payload), "status");
    if (has_text(status, "type", "retry")) {
        event->kind = EVENT_WORKING;
        event->is_retrying = true;
        event_set_words(event, N_("retrying after an API error"));
    }
    return !has_text(status, "type", "idle");
}

/* It also goes idle after an error, an interrupt and a /compact. */
static bool on_idle(json_object *payload, AgentEvent *event) {
    (void)payload;
    event->only_if = IF_BUSY;
    return true;
}

static bool on_error(json_object *payload, AgentEvent *event) {
    bool was_interrupted =
        has_text(peek(properties(payload), "error"), "name", "MessageAbortedError");
    event->kind = was_interrupted ? EVENT_IDLE : EVENT_ERROR;
    event_set_words(event, was_interrupted ? "" : N_("the API request failed"));
    return true;
}

static bool on_tool_start(json_object *payload, AgentEvent *event) {
    tool_begin((ToolCall){peek_text(peek(payload, "input"), "tool"),
                          peek(peek(payload, "output"), "args"), ""},
               event);
    return true;
}

static bool on_tool_end(json_object *payload, AgentEvent *event) {
    json_object *input = peek(payload, "input");
    json_object *status = peek(peek(peek(payload, "output"), "metadata"), "exit");
    /* An interrupted command ends after the turn has. */
    event->only_if = IF_BUSY;
    tool_end((ToolCall){peek_text(input, "tool"), peek(input, "args"),
                        peek_text(payload, "directory"), peek(payload, "output")},
             tool_outcome_of(status), event);
    return true;
}

static bool on_plan(json_object *payload, AgentEvent *event) {
    event_set_plan(event, peek(properties(payload), "todos"));
    return true;
}

static bool on_asked(json_object *payload, AgentEvent *event) {
    json_object *request = properties(payload);
    const char *tool = peek(request, "questions") ? "question" : peek_text(request, "permission");
    agent_event_set_id(event->request, peek_text(request, "id"));
    tool_ask((ToolCall){tool, peek(request, "questions") ? request : peek(request, "metadata"), ""},
             event);
    return true;
}

static bool on_replied(json_object *payload, AgentEvent *event) {
    agent_event_set_id(event->request, peek_text(properties(payload), "requestID"));
    /* A refusal ends the turn. */
    if (has_text(properties(payload), "reply", "reject")) {
        event->kind = EVENT_IDLE;
    }
    return true;
}

static bool on_dispose(json_object *payload, AgentEvent *event) {
    (void)payload;
    agent_event_set_id(event->session, EVERY_SESSION_OF_PROCESS);
    return true;
}

static const HookRow HOOKS[] = {
    {"session.created", EVENT_PRESENT, SETTLES_NONE, on_created},
    {"chat.message", EVENT_WORKING, SETTLES_OWN, on_message},
    {"session.status", EVENT_PRESENT, SETTLES_NONE, on_status},
    {"session.idle", EVENT_FINISHED, SETTLES_OWN, on_idle},
    {"session.error", EVENT_ERROR, SETTLES_ALL, on_error},
    {"tool.execute.before", EVENT_WORKING, SETTLES_NONE, on_tool_start},
    {"tool.execute.after", EVENT_WORKING, SETTLES_NONE, on_tool_end},
    {"todo.updated", EVENT_PRESENT, SETTLES_NONE, on_plan},
    {"permission.asked", EVENT_NEEDS_YOU, SETTLES_NONE, on_asked},
    {"question.asked", EVENT_NEEDS_YOU, SETTLES_NONE, on_asked},
    {"permission.replied", EVENT_PRESENT, SETTLES_REQUEST, on_replied},
    {"question.replied", EVENT_PRESENT, SETTLES_REQUEST, on_replied},
    {"question.rejected", EVENT_IDLE, SETTLES_REQUEST, on_replied},
    {"dispose", EVENT_ENDED, SETTLES_ALL, on_dispose},
    {0},
};

bool opencode_adapt(json_object *payload, const char *hook, AgentEvent *event) {
    (void)hook;
    json_object *holder = properties(payload) ? properties(payload) : peek(payload, "input");
    agent_event_set_id(event->session, peek_text(holder, "sessionID"));
    event_set_project(event, peek_text(payload, "directory"));
    event->pid = MAX(peek_int(payload, "pid"), 0);
    return hook_rows_read(HOOKS, peek_text(payload, "type"), payload, event);
}
