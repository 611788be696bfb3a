#include "agents/hook_rows.h"

#include <string.h>

bool hook_rows_read(const HookRow *rows, const char *name, json_object *payload,
                    AgentEvent *event) {
    for (const HookRow *row = rows; row->name; row++) {
        if (strcmp(name, row->name) == 0) {
            event->kind = row->kind;
            event->settles = row->settles;
            return (!row->read || row->read(payload, event)) && event->session[0];
        }
    }
    return false;
}

bool hook_starts_turn(json_object *payload, AgentEvent *event) {
    (void)payload;
    event->starts_turn = true;
    return true;
}

bool hook_asks_permission(json_object *payload, AgentEvent *event) {
    tool_ask(tool_call_of(payload), event);
    return true;
}

bool hook_starts_helper(json_object *payload, AgentEvent *event) {
    (void)payload;
    event->helper_change = HELPER_STARTED;
    return true;
}

bool hook_starts_compacting(json_object *payload, AgentEvent *event) {
    (void)payload;
    event->doing = DOING_COMPACTING;
    event_set_words(event, N_("compacting"));
    return true;
}

bool hook_ends_compacting(json_object *payload, AgentEvent *event) {
    /* No stop follows a /compact. */
    event->kind = has_text(payload, "trigger", "manual") ? EVENT_IDLE : EVENT_WORKING;
    return true;
}
