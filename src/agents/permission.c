#include "agents/permission.h"

#include <string.h>

#include "agents/tools.h"

/* Notes where they stand, so that the pet translates them and nothing of the agent's. */
static void append_own_words(GString *text, json_object *spans, const char *words) {
    json_object *span = append_object(spans);
    put_int(span, "from", (int64_t)text->len);
    g_string_append(text, words);
    put_int(span, "to", (int64_t)text->len);
}

char *permission_translate(const char *detail, json_object *own_words) {
    GString *text = g_string_new(NULL);
    int64_t length = (int64_t)strlen(detail);
    int64_t done = 0;
    for (size_t i = 0; i < peek_length(own_words); i++) {
        int64_t from = peek_int(json_object_array_get_idx(own_words, i), "from");
        int64_t to = peek_int(json_object_array_get_idx(own_words, i), "to");
        if (done <= from && from < to && to <= length) {
            g_autofree char *words = g_strndup(detail + from, to - from);
            g_string_append_len(text, detail + done, from - done);
            g_string_append(text, _(words));
            done = to;
        }
    }
    g_string_append(text, detail + done);
    return g_string_free(text, false);
}

/* What cannot be shown whole is left to the terminal. `own_words` may be NULL. */
static json_object *add_ask(json_object *asks, const char *tool, const GString *detail,
                            json_object *own_words) {
    if (detail->len > ASK_MAX_DETAIL_BYTES ||
        !g_utf8_validate_len(detail->str, detail->len, NULL)) {
        return NULL;
    }
    json_object *ask = append_object(asks);
    put_text(ask, "tool", tool);
    put_text(ask, "detail", detail->str);
    json_object_object_add(ask, "own_words", json_object_get(own_words));
    return ask;
}

/* With any NUL in it, which then fails the check above rather than hide the rest. */
static void append_value(GString *text, json_object *value) {
    if (json_object_is_type(value, json_type_string)) {
        g_string_append_len(text, json_object_get_string(value), json_object_get_string_len(value));
    } else {
        g_string_append(text, ipc_format(value));
    }
}

/* A command or a path is shown as it is; for any other tool, its name and all of its input. The
 * card's title can be cut short, so all that matters goes in the text, which cannot. */
static void append_call(GString *text, ToolCall call) {
    json_object_object_foreach(call.input, name, value) {
        (void)name;
        if (json_object_is_type(value, json_type_string) &&
            json_object_get_string(value) == tool_subject(call)) {
            append_value(text, value);
            return;
        }
    }
    g_string_append_printf(text, "%s\n%s", call.name, ipc_format(call.input));
}

static bool add_questions(json_object *asks, json_object *questions) {
    for (size_t i = 0; i < peek_length(questions); i++) {
        json_object *question = json_object_array_get_idx(questions, i);
        json_object *options = peek(question, "options");
        g_autoptr(GString) text = g_string_new(peek_text(question, "question"));
        g_autoptr(json_object) labels = json_object_new_array();
        for (size_t j = 0; j < peek_length(options); j++) {
            json_object *option = json_object_array_get_idx(options, j);
            const char *meaning = peek_text(option, "description");
            g_string_append_printf(text, "\n%zu. %s%s%s", j + 1, peek_text(option, "label"),
                                   *meaning ? ": " : "", meaning);
            put_text(append_object(labels), "label", peek_text(option, "label"));
        }
        bool fits = peek_length(labels) > 0 && peek_length(labels) <= ASK_MAX_OPTIONS;
        json_object *ask = fits ? add_ask(asks, "question", text, NULL) : NULL;
        if (!ask) {
            return false;
        }
        json_object_object_add(ask, "options", json_object_get(labels));
        put_bool(ask, "picks_many",
                 json_object_get_boolean(peek(question, "multiSelect")) ||
                     json_object_get_boolean(peek(question, "multiple")));
        put_bool(ask, "more_follow", i + 1 < peek_length(questions));
    }
    return peek_length(questions) > 0;
}

/* The rule is this very command, for this session. In a rule, a star would be a wildcard. */
static bool has_exact_rule(json_object *payload) {
    const char *command = peek_text(peek(payload, "tool_input"), "command");
    return has_text(payload, "tool_name", "Bash") && *command && !strchr(command, '*');
}

static bool read_command_hook(json_object *asks, json_object *payload, bool has_always) {
    ToolCall call = tool_call_of(payload);
    /* A bare allow approves no plan. */
    if (!has_text(payload, "hook_event_name", "PermissionRequest") ||
        !json_object_is_type(call.input, json_type_object) ||
        strcmp(call.name, "ExitPlanMode") == 0) {
        return false;
    }
    if (strcmp(call.name, "AskUserQuestion") == 0) {
        return add_questions(asks, peek(call.input, "questions"));
    }
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(json_object) own_words = json_object_new_array();
    if (json_object_get_boolean(peek(call.input, "dangerouslyDisableSandbox"))) {
        append_own_words(text, own_words, N_("Outside the sandbox:\n"));
    }
    append_call(text, call);
    json_object *ask = add_ask(asks, call.name, text, own_words);
    if (ask) {
        put_bool(ask, "offers_always", has_always && has_exact_rule(payload));
    }
    return ask;
}

static void append_lines(GString *text, json_object *own_words, const char *before,
                         json_object *list) {
    for (size_t i = 0; i < peek_length(list); i++) {
        g_string_append(text, text->len ? "\n" : "");
        if (*before) {
            append_own_words(text, own_words, before);
        }
        append_value(text, json_object_array_get_idx(list, i));
    }
}

static bool read_opencode(json_object *asks, json_object *payload) {
    json_object *request = peek(payload, "properties");
    json_object *command = peek(peek(request, "metadata"), "command");
    if (!has_text(payload, "type", "permission.asked")) {
        return has_text(payload, "type", "question.asked") &&
               add_questions(asks, peek(request, "questions"));
    }
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(json_object) own_words = json_object_new_array();
    if (command) {
        append_value(text, command);
    } else {
        append_lines(text, own_words, "", peek(request, "patterns"));
    }
    /* Its Always is wider than the request, so the card says how wide. */
    append_lines(text, own_words, N_("Always would allow: "), peek(request, "always"));
    json_object *ask = add_ask(asks, peek_text(request, "permission"), text, own_words);
    if (ask) {
        put_bool(ask, "offers_always", peek_length(peek(request, "always")) > 0);
    }
    return ask;
}

static bool read_dsh(json_object *asks, json_object *payload) {
    g_autoptr(json_object) arguments = get_nested_json(peek(payload, "call"), "arguments");
    ToolCall call = {peek_text(peek(payload, "data"), "toolName"), arguments};
    if (!has_text(payload, "type", "approval/asked") ||
        !json_object_is_type(arguments, json_type_object)) {
        return false;
    }
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(json_object) own_words = json_object_new_array();
    append_call(text, call);
    g_string_append_c(text, '\n');
    append_own_words(text, own_words, N_("Reason: "));
    g_string_append(text, peek_text(peek(payload, "data"), "reason"));
    return add_ask(asks, call.name, text, own_words);
}

static bool is_plugin(const char *agent) {
    return strcmp(agent, "opencode") == 0 || strcmp(agent, "dsh") == 0;
}

Dialog permission_read(const char *agent, const char *hook, json_object *payload) {
    g_autoptr(json_object) asks = json_object_new_array();
    bool is_codex = strcmp(agent, "codex") == 0;
    bool is_read = false;
    if (is_codex || strcmp(agent, "claude") == 0) {
        is_read = read_command_hook(asks, payload, !is_codex);
    } else if (is_plugin(agent) && strcmp(hook, HOOK_THAT_ONLY_ASKS) == 0) {
        is_read =
            strcmp(agent, "dsh") == 0 ? read_dsh(asks, payload) : read_opencode(asks, payload);
    }
    return (Dialog){is_read ? g_steal_pointer(&asks) : NULL, is_codex || peek(payload, "agent_id")};
}

/* The labels that `answer` picks, which the caller frees with g_strfreev(). */
static char **picked_labels(json_object *question, json_object *answer) {
    g_autoptr(GStrvBuilder) labels = g_strv_builder_new();
    json_object *options = peek(question, "options");
    for (size_t i = 0; i < peek_length(options); i++) {
        if (peek_int(answer, "picks") >> i & 1) {
            g_strv_builder_add(labels, peek_text(json_object_array_get_idx(options, i), "label"));
        }
    }
    return g_strv_builder_end(labels);
}

static void reply_to_plugin(json_object *reply, json_object *payload, json_object *answers) {
    json_object *questions = peek(peek(payload, "properties"), "questions");
    json_object *lists = put_array(reply, "answers");
    put_text(reply, "decision", peek_text(json_object_array_get_idx(answers, 0), "decision"));
    for (size_t i = 0; i < peek_length(questions); i++) {
        g_auto(GStrv) labels = picked_labels(json_object_array_get_idx(questions, i),
                                             json_object_array_get_idx(answers, i));
        json_object *list = json_object_new_array();
        for (char **label = labels; *label; label++) {
            json_object_array_add(list, json_object_new_string(*label));
        }
        json_object_array_add(lists, list);
    }
}

static void put_answered_input(json_object *verdict, json_object *input, json_object *answers) {
    json_object *questions = peek(input, "questions");
    json_object *given = put_object(input, "answers");
    for (size_t i = 0; i < peek_length(questions); i++) {
        json_object *question = json_object_array_get_idx(questions, i);
        g_auto(GStrv) labels = picked_labels(question, json_object_array_get_idx(answers, i));
        g_autofree char *joined = g_strjoinv(", ", labels);
        put_text(given, peek_text(question, "question"), joined);
    }
    json_object_object_add(verdict, "updatedInput", json_object_get(input));
}

static void put_rule(json_object *verdict, const char *command) {
    json_object *update = append_object(put_array(verdict, "updatedPermissions"));
    put_text(update, "type", "addRules");
    put_text(update, "behavior", "allow");
    put_text(update, "destination", "session");
    json_object *rule = append_object(put_array(update, "rules"));
    put_text(rule, "toolName", "Bash");
    put_text(rule, "ruleContent", command);
}

json_object *permission_reply(const char *agent, json_object *payload, json_object *answers) {
    json_object *reply = json_object_new_object();
    if (is_plugin(agent)) {
        reply_to_plugin(reply, payload, answers);
        return reply;
    }
    json_object *first = json_object_array_get_idx(answers, 0);
    json_object *input = peek(payload, "tool_input");
    json_object *output = put_object(reply, "hookSpecificOutput");
    put_text(output, "hookEventName", "PermissionRequest");
    json_object *verdict = put_object(output, "decision");
    put_text(verdict, "behavior", has_text(first, "decision", "deny") ? "deny" : "allow");
    if (has_text(first, "decision", "deny")) {
        put_text(verdict, "message", "The user denied this.");
    } else if (has_text(payload, "tool_name", "AskUserQuestion")) {
        put_answered_input(verdict, input, answers);
    } else if (has_text(first, "decision", "always") && has_exact_rule(payload)) {
        put_rule(verdict, peek_text(input, "command"));
    }
    return reply;
}
