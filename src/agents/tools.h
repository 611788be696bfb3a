/* What adapters share: every agent's tools do the same few things under other names. */
#pragma once

#include <glib/gi18n.h>

#include "agents/event_json.h"
#include "ipc/fields.h"

typedef struct ToolCall {
    const char *name;
    json_object *input;
    const char *folder;  /* Where it runs, or "". */
    json_object *output; /* Once it has ended. */
} ToolCall;

typedef enum ToolOutcome {
    TOOL_SUCCEEDED,
    TOOL_FAILED,
    TOOL_UNKNOWN, /* It was interrupted, is still running, or its status is not to be had. */
} ToolOutcome;

/* From the fields that Claude Code, Codex and Gemini CLI name alike. */
ToolCall tool_call_of(json_object *payload);

/* From an exit status, which may be NULL. */
ToolOutcome tool_outcome_of(json_object *status);

void tool_begin(ToolCall call, AgentEvent *event);
/* For an agent whose results do not repeat the call. They then give the event's `outcome`. */
void tool_begin_with_evidence(ToolCall call, AgentEvent *event);
void tool_ask(ToolCall call, AgentEvent *event);
void tool_end(ToolCall call, ToolOutcome outcome, AgentEvent *event);
/* The part of tool_end() that sees applied work, for a call that succeeded. */
void tool_note_merge(ToolCall call, AgentEvent *event);
/* Its command or path, or "". */
const char *tool_subject(ToolCall call);
/* Whether its exit status would say anything. */
bool tool_needs_status(ToolCall call);

bool has_text(json_object *object, const char *name, const char *text);
/* The object in a member that is one, or is JSON in a string. The caller puts it. */
json_object *get_nested_json(json_object *object, const char *name);

/* An agent's own text, and Perch's words with no subject. */
void event_set_text(AgentEvent *event, const char *text);
void event_set_words(AgentEvent *event, const char *words);
/* Names the project after its folder, or after the one that it is a worktree of. */
void event_set_project(AgentEvent *event, const char *folder);
/* Takes a list of objects, each with a "status". */
void event_set_plan(AgentEvent *event, json_object *steps);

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
