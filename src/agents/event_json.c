#include "agents/event_json.h"

#include <glib/gi18n.h>
#include <string.h>

#include "agents/process.h"
#include "ipc/client.h"
#include "ipc/fields.h"
#include "ipc/text.h"

#define MAX_COUNT 9999
#define LONGEST_EXPIRY (12 * 60 * 60)

typedef enum FieldType {
    FIELD_TEXT,
    FIELD_ID,
    FIELD_PATH,
    FIELD_FLAG,
    FIELD_CHOICE,
} FieldType;

typedef struct Field {
    const char *name;
    FieldType type;
    size_t offset;
    size_t size;
    const char *const *choices;
    int choice_count;
} Field;

static const char *const KINDS[EVENT_KIND_COUNT] = {"working", "needs-you", "finished", "applied",
                                                    "error",   "idle",      "ended",    "present"};
static const char *const SETTLES[SETTLES_COUNT] = {"all", "none", "request", "own"};
static const char *const CHECKS[CHECK_OUTCOME_COUNT] = {"none", "passed", "failed", "doubtful",
                                                        "pending"};
static const char *const HELPER_CHANGES[HELPER_CHANGE_COUNT] = {"none", "started", "stopped"};
static const char *const TASK_CHANGES[TASK_CHANGE_COUNT] = {"none", "open", "done", "removed"};

/* In the order of CheckKind's bits. */
static const char *const CHECK_KINDS[] = {"tests", "build", "types"};

static const char *const DOINGS[DOING_COUNT] = DOING_NAMES;
static const char *const CONDITIONS[CONDITION_COUNT] = {"any", "busy", "stopped"};

#define FIELD(member, type)                                                                        \
#member, type, offsetof(AgentEvent, member), sizeof(((AgentEvent *)0)->member)

static const Field FIELDS[] = {
    {FIELD(kind, FIELD_CHOICE), KINDS, EVENT_KIND_COUNT},
    {FIELD(agent, FIELD_TEXT)},
    {FIELD(session, FIELD_ID)},
    {FIELD(turn, FIELD_ID)},
    {FIELD(project, FIELD_TEXT)},
    {FIELD(text, FIELD_TEXT)},
    {FIELD(wording, FIELD_TEXT)},
    {FIELD(subject, FIELD_TEXT)},
    {FIELD(verified, FIELD_FLAG)},
    {FIELD(starts_turn, FIELD_FLAG)},
    {FIELD(request, FIELD_ID)},
    {FIELD(settles, FIELD_CHOICE), SETTLES, SETTLES_COUNT},
    {FIELD(changed_files, FIELD_FLAG)},
    {FIELD(check, FIELD_CHOICE), CHECKS, CHECK_OUTCOME_COUNT},
    {FIELD(outcome, FIELD_CHOICE), CHECKS, CHECK_PENDING},
    {FIELD(doing, FIELD_CHOICE), DOINGS, DOING_COUNT},
    {FIELD(only_if, FIELD_CHOICE), CONDITIONS, CONDITION_COUNT},
    {FIELD(tool_failed, FIELD_FLAG)},
    {FIELD(is_retrying, FIELD_FLAG)},
    {FIELD(origin, FIELD_ID)},
    {FIELD(state_file, FIELD_PATH)},
    {FIELD(parent, FIELD_ID)},
    {FIELD(helper, FIELD_ID)},
    {FIELD(helper_change, FIELD_CHOICE), HELPER_CHANGES, HELPER_CHANGE_COUNT},
    {FIELD(task, FIELD_ID)},
    {FIELD(task_change, FIELD_CHOICE), TASK_CHANGES, TASK_CHANGE_COUNT},
};

void agent_event_set_id(char field[AGENT_ID_BYTES], const char *id) {
    if (strlen(id) < AGENT_ID_BYTES && g_utf8_validate(id, -1, NULL)) {
        g_strlcpy(field, id, AGENT_ID_BYTES);
        return;
    }
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, id, -1);
    g_strlcpy(field, digest, AGENT_ID_BYTES);
}

static void fill_wording(AgentEvent *event) {
    g_autoptr(GString) text = g_string_new(_(event->wording));
    g_string_replace(text, "{subject}", event->subject, 1);
    text_fit(event->text, sizeof event->text, text->str);
}

void agent_event_set_words(AgentEvent *event, const char *wording, const char *subject) {
    g_strlcpy(event->wording, wording, sizeof event->wording);
    text_fit(event->subject, sizeof event->subject, subject);
    event->text[0] = '\0';
    if (*wording) {
        fill_wording(event);
    }
}

static void put_terminal(json_object *request, const TerminalHint *hint) {
    json_object *terminal = put_object(request, "terminal");
    put_int(terminal, "pid", hint->pid);
    put_int(terminal, "window", hint->window);
    put_text(terminal, "tmux_socket", hint->tmux_socket);
    put_text(terminal, "tmux_pane", hint->tmux_pane);
}

void agent_event_put_own_terminal(json_object *request) {
    char origin[AGENT_ID_BYTES];
    TerminalHint hint = process_hint_terminal(0);
    process_get_origin(origin);
    put_text(request, "origin", origin);
    put_terminal(request, &hint);
}

static bool read_terminal(json_object *terminal, TerminalHint *hint, GError **error) {
    g_strlcpy(hint->tmux_socket, peek_text(terminal, "tmux_socket"), sizeof hint->tmux_socket);
    g_strlcpy(hint->tmux_pane, peek_text(terminal, "tmux_pane"), sizeof hint->tmux_pane);
    return ipc_field_int(terminal, "pid", IPC_OPTIONAL, 0, G_MAXINT, &hint->pid, error) &&
           ipc_field_int(terminal, "window", IPC_OPTIONAL, 0, G_MAXINT, &hint->window, error);
}

json_object *agent_event_to_request(const AgentEvent *event) {
    json_object *request = ipc_command_new("event");
    for (const Field *field = FIELDS; field < FIELDS + G_N_ELEMENTS(FIELDS); field++) {
        const void *value = (const char *)event + field->offset;
        if (field->type == FIELD_CHOICE) {
            put_text(request, field->name, field->choices[*(const int *)value]);
        } else if (field->type == FIELD_FLAG) {
            put_bool(request, field->name, *(const bool *)value);
        } else if (*(const char *)value && g_utf8_validate(value, -1, NULL)) {
            put_text(request, field->name, value);
        }
    }
    put_text(request, "host", g_get_host_name());
    put_int(request, "pid", event->pid);
    put_int(request, "expires", event->expires);
    json_object *kinds = put_object(request, "check_kinds");
    for (size_t i = 0; i < G_N_ELEMENTS(CHECK_KINDS); i++) {
        put_bool(kinds, CHECK_KINDS[i], event->check_kinds >> i & 1);
    }
    if (event->terminal.pid) {
        put_terminal(request, &event->terminal);
    }
    if (event->counts_helpers) {
        put_int(request, "helpers", MIN(event->helpers, MAX_COUNT));
    }
    if (event->has_plan) {
        json_object *plan = put_object(request, "plan");
        put_int(plan, "done", MIN(event->plan_done, MAX_COUNT));
        put_int(plan, "total", MIN(event->plan_total, MAX_COUNT));
    }
    return request;
}

static bool read_field(json_object *body, const Field *field, void *value, GError **error) {
    IpcNeed need = field->choices == KINDS ? IPC_REQUIRED : IPC_OPTIONAL;
    if (field->type == FIELD_CHOICE) {
        return ipc_field_choice(body, field->name, need, field->choices, field->choice_count, value,
                                error);
    }
    if (field->type == FIELD_FLAG) {
        return ipc_field_bool(body, field->name, need, value, error);
    }
    const char *text = "";
    if (!ipc_field_text(body, field->name, need, EVENT_MAX_TEXT_CHARACTERS, &text, error)) {
        return false;
    }
    if (field->type == FIELD_ID) {
        agent_event_set_id(value, text);
    } else if (field->type == FIELD_PATH) {
        g_strlcpy(value, text, field->size);
    } else {
        text_fit(value, field->size, text);
    }
    return true;
}

bool agent_event_from_request(json_object *body, AgentEvent *event, GError **error) {
    *event = (AgentEvent){0};
    for (const Field *field = FIELDS; field < FIELDS + G_N_ELEMENTS(FIELDS); field++) {
        if (!read_field(body, field, (char *)event + field->offset, error)) {
            return false;
        }
    }
    if (event->wording[0]) {
        fill_wording(event);
    }
    if (!event->agent[0]) {
        g_strlcpy(event->agent, "cli", sizeof event->agent);
    }
    if (!event->session[0]) {
        agent_event_set_id(event->session, "default");
    }
    for (size_t i = 0; i < G_N_ELEMENTS(CHECK_KINDS); i++) {
        bool is_set = false;
        if (!ipc_field_bool(peek(body, "check_kinds"), CHECK_KINDS[i], IPC_OPTIONAL, &is_set,
                            error)) {
            return false;
        }
        event->check_kinds |= (unsigned)is_set << i;
    }
    json_object *plan = peek(body, "plan");
    event->has_plan = plan != NULL;
    event->counts_helpers = peek(body, "helpers") != NULL;
    IpcNeed in_plan = plan ? IPC_REQUIRED : IPC_OPTIONAL;
    return read_terminal(peek(body, "terminal"), &event->terminal, error) &&
           ipc_field_int(body, "pid", IPC_OPTIONAL, 0, G_MAXINT, &event->pid, error) &&
           ipc_field_int(body, "expires", IPC_OPTIONAL, 0, LONGEST_EXPIRY, &event->expires,
                         error) &&
           ipc_field_int(body, "helpers", IPC_OPTIONAL, 0, MAX_COUNT, &event->helpers, error) &&
           ipc_field_int(plan, "total", in_plan, 0, MAX_COUNT, &event->plan_total, error) &&
           ipc_field_int(plan, "done", in_plan, 0, event->plan_total, &event->plan_done, error);
}
