#include "agents/adapter.h"

#include <glib/gi18n.h>
#include <string.h>

#include "agents/process.h"

#define MAX_DEPTH 512
#define MAX_VALUES 1000000

typedef bool (*Adapter)(json_object *payload, const char *hook, AgentEvent *event);

static Adapter find(const char *agent) {
    static const struct {
        const char *agent;
        Adapter adapter;
    } ADAPTERS[] = {
        {"claude", claude_adapt},     {"codex", codex_adapt}, {"gemini", gemini_adapt},
        {"opencode", opencode_adapt}, {"dsh", dsh_adapt},     {"copilot", copilot_adapt},
        {"cursor", cursor_adapt},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(ADAPTERS); i++) {
        if (strcmp(agent, ADAPTERS[i].agent) == 0) {
            return ADAPTERS[i].adapter;
        }
    }
    return NULL;
}

json_object *adapter_parse(const char *payload, size_t length, GError **error) {
    if (!ipc_check_shape(payload, length, MAX_DEPTH, MAX_VALUES, error)) {
        return NULL;
    }
    /* Not strict, and bad UTF-8 is let in: a stray byte in some output must not lose the event. */
    size_t mark = length >= 3 && memcmp(payload, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    json_tokener *tokener = json_tokener_new_ex(MAX_DEPTH + 1);
    g_autoptr(json_object) root =
        json_tokener_parse_ex(tokener, payload + mark, (int)(length - mark));
    json_tokener_free(tokener);
    if (!json_object_is_type(root, json_type_object)) {
        g_set_error(error, IPC_ERROR, IPC_ERROR_INVALID, _("the payload is not a JSON object"));
        return NULL;
    }
    return g_steal_pointer(&root);
}

bool adapter_read(const char *agent, const char *hook, json_object *root, AgentEvent *event,
                  GError **error) {
    Adapter adapter = find(agent);
    if (!adapter) {
        g_set_error(error, IPC_ERROR, IPC_ERROR_FAILED, _("there is no agent \"%.40s\""), agent);
        return false;
    }
    *event = (AgentEvent){0};
    g_strlcpy(event->agent, agent, sizeof event->agent);
    if (!adapter(root, hook, event)) {
        return false;
    }
    process_get_origin(event->origin);
    if (event->pid == 0 && (event->starts_turn || event->kind == EVENT_PRESENT)) {
        event->pid = process_find_agent(agent);
    }
    if (event->starts_turn || event->kind != EVENT_WORKING) {
        event->terminal =
            process_hint_terminal(event->pid ? event->pid : process_find_agent(agent));
    }
    return true;
}
