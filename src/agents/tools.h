/* What adapters share: every agent's tools do the same few things under other names. */
#pragma once

#include <glib/gi18n.h>

#include "agents/payload.h"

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
