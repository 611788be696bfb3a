#include "agents/permission.h"

#include <string.h>

#include "agents/tools.h"

/* A command or a path is shown as it is; for any other tool, all of its input. */
static json_object *subject_of(json_object *payload) {
    json_object *input = peek(payload, "tool_input");
    const char *tool = peek_text(payload, "tool_name");
    bool names_file =
        g_strv_contains((const char *[]){"Read", "Edit", "MultiEdit", "Write", NULL}, tool);
    json_object *subject = peek(input, strcmp(tool, "Bash") == 0 ? "command"
                                       : names_file              ? "file_path"
                                                                 : "");
    return json_object_is_type(subject, json_type_string) &&
                   (names_file || strcmp(tool, "Bash") == 0)
               ? subject
               : input;
}

/* The rule is this very command, for this session. In a rule, a star would be a wildcard. */
static bool offers_always(json_object *payload) {
    const char *command = peek_text(peek(payload, "tool_input"), "command");
    return has_text(payload, "tool_name", "Bash") && *command && !strchr(command, '*');
}

bool permission_describe(const char *agent, json_object *payload, json_object *ask) {
    /* Waiting would hide the dialog of Codex or of a helper, and a bare allow answers no question.
     */
    if (strcmp(agent, "claude") != 0 ||
        !has_text(payload, "hook_event_name", "PermissionRequest") || peek(payload, "agent_id") ||
        has_text(payload, "tool_name", "AskUserQuestion") ||
        has_text(payload, "tool_name", "ExitPlanMode") || !subject_of(payload)) {
        return false;
    }
    json_object *subject = subject_of(payload);
    bool is_text = json_object_is_type(subject, json_type_string);
    const char *detail = is_text ? json_object_get_string(subject) : ipc_format(subject);
    size_t length = is_text ? (size_t)json_object_get_string_len(subject) : strlen(detail);
    if (length > ASK_MAX_DETAIL_BYTES || !g_utf8_validate_len(detail, length, NULL)) {
        return false;
    }
    put_text(ask, "tool", peek_text(payload, "tool_name"));
    /* The card's title can be cut short, so what matters goes in the text that cannot. */
    bool is_unconfined =
        json_object_get_boolean(peek(peek(payload, "tool_input"), "dangerouslyDisableSandbox"));
    g_autofree char *whole = g_strconcat(is_unconfined ? "Outside the sandbox:\n" : "",
                                         is_text ? "" : peek_text(payload, "tool_name"),
                                         is_text ? "" : "\n", detail, NULL);
    put_text(ask, "detail", whole);
    put_bool(ask, "offers_always", offers_always(payload));
    return true;
}

json_object *permission_reply(json_object *payload, const char *decision) {
    if (!g_strv_contains((const char *[]){"allow", "always", "deny", NULL}, decision)) {
        return NULL;
    }
    json_object *reply = json_object_new_object();
    json_object *output = put_object(reply, "hookSpecificOutput");
    put_text(output, "hookEventName", "PermissionRequest");
    json_object *verdict = put_object(output, "decision");
    put_text(verdict, "behavior", strcmp(decision, "deny") == 0 ? "deny" : "allow");
    if (strcmp(decision, "deny") == 0) {
        put_text(verdict, "message", "The user denied this.");
    } else if (strcmp(decision, "always") == 0 && offers_always(payload)) {
        json_object *update = append_object(put_array(verdict, "updatedPermissions"));
        put_text(update, "type", "addRules");
        put_text(update, "behavior", "allow");
        put_text(update, "destination", "session");
        json_object *rule = append_object(put_array(update, "rules"));
        put_text(rule, "toolName", "Bash");
        put_text(rule, "ruleContent", peek_text(peek(payload, "tool_input"), "command"));
    }
    return reply;
}
