#include "agents/adapter.h"

#include <string.h>

#define MAX_DEPTH 512
#define MAX_VALUES 1000000

Adapter adapter_find(const char *agent) {
    static const struct {
        const char *agent;
        Adapter adapter;
    } ADAPTERS[] = {{"claude", claude_adapt}};
    for (size_t i = 0; i < G_N_ELEMENTS(ADAPTERS); i++) {
        if (strcmp(agent, ADAPTERS[i].agent) == 0) {
            return ADAPTERS[i].adapter;
        }
    }
    return NULL;
}

bool adapter_read(const char *agent, const char *payload, size_t length, AgentEvent *event,
                  GError **error) {
    if (!ipc_check_shape(payload, length, MAX_DEPTH, MAX_VALUES, error)) {
        return false;
    }
    /* Not strict, and bad UTF-8 is let in: a stray byte in some output must not lose the event. */
    size_t mark = length >= 3 && memcmp(payload, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    json_tokener *tokener = json_tokener_new_ex(MAX_DEPTH + 1);
    g_autoptr(json_object) root =
        json_tokener_parse_ex(tokener, payload + mark, (int)(length - mark));
    json_tokener_free(tokener);
    if (!json_object_is_type(root, json_type_object)) {
        g_set_error(error, IPC_ERROR, IPC_ERROR_INVALID, "the payload is not a JSON object");
        return false;
    }
    *event = (AgentEvent){0};
    g_strlcpy(event->agent, agent, sizeof event->agent);
    return adapter_find(agent)(root, event);
}
