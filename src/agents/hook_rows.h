/* An adapter as a table, with a row for each kind of payload. */
#pragma once

#include "agents/tools.h"

/* One kind of payload. `read` may be NULL, and returns false for one that tells nothing. */
typedef struct HookRow {
    const char *name;
    EventKind kind;
    Settles settles;
    bool (*read)(json_object *payload, AgentEvent *event);
} HookRow;

/* `rows` ends with an empty one. */
bool hook_rows_read(const HookRow *rows, const char *name, json_object *payload, AgentEvent *event);

/* Readers for payloads that several agents have alike. */
bool hook_starts_turn(json_object *payload, AgentEvent *event);
bool hook_asks_permission(json_object *payload, AgentEvent *event);
bool hook_starts_helper(json_object *payload, AgentEvent *event);
bool hook_starts_compacting(json_object *payload, AgentEvent *event);
bool hook_ends_compacting(json_object *payload, AgentEvent *event);
