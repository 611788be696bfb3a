#include "agents/payload.h"

#include <string.h>

#include "ipc/text.h"

bool has_text(json_object *object, const char *name, const char *text) {
    return strcmp(peek_text(object, name), text) == 0;
}

json_object *get_nested_json(json_object *object, const char *name) {
    const char *text = peek_text(object, name);
    return *text ? ipc_parse(text, strlen(text), IPC_MAX_REQUEST_VALUES, NULL)
                 : json_object_get(peek(object, name));
}

void event_set_text(AgentEvent *event, const char *text) {
    text_fit(event->text, sizeof event->text, text);
    event->wording[0] = event->subject[0] = '\0';
}

void event_set_words(AgentEvent *event, const char *words) {
    agent_event_set_words(event, words, "");
}

void event_set_project(AgentEvent *event, const char *folder) {
    g_autofree char *root = g_strdup(folder);
    static const char *const NESTS[] = {"/.claude/worktrees/", "/.gemini/worktrees/"};
    for (size_t i = 0; i < G_N_ELEMENTS(NESTS); i++) {
        char *nest = strstr(root, NESTS[i]);
        if (nest) {
            *nest = '\0';
        }
    }
    g_autofree char *name = g_path_get_basename(root);
    text_fit(event->project, sizeof event->project, *root ? name : "");
}

void event_set_plan(AgentEvent *event, json_object *steps) {
    event->has_plan = json_object_is_type(steps, json_type_array);
    for (size_t i = 0; i < peek_length(steps); i++) {
        json_object *step = json_object_array_get_idx(steps, i);
        event->plan_total += !has_text(step, "status", "cancelled");
        event->plan_done += has_text(step, "status", "completed");
    }
}
