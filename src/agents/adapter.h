/* Adapters turn an agent's own hook payloads into neutral events. They run in `perch hook`, so
 * prompts, files and output never reach the pet. */
#pragma once

#include "agents/hook_rows.h"

#define ADAPTER_MAX_PAYLOAD_BYTES ((size_t)64 * 1024 * 1024)

/* Each returns false for a payload that tells the pet nothing. `hook` is the event's name if the
 * command line gave one, else "". `event` starts out zeroed. */
bool claude_adapt(json_object *payload, const char *hook, AgentEvent *event);
bool codex_adapt(json_object *payload, const char *hook, AgentEvent *event);
bool gemini_adapt(json_object *payload, const char *hook, AgentEvent *event);
bool opencode_adapt(json_object *payload, const char *hook, AgentEvent *event);
bool dsh_adapt(json_object *payload, const char *hook, AgentEvent *event);
bool copilot_adapt(json_object *payload, const char *hook, AgentEvent *event);
bool cursor_adapt(json_object *payload, const char *hook, AgentEvent *event);

/* The command hooks that `perch connect` registers. */
extern const HookRow CLAUDE_HOOKS[];
extern const HookRow CODEX_HOOKS[];
extern const HookRow GEMINI_HOOKS[];
extern const HookRow COPILOT_HOOKS[];
extern const HookRow CURSOR_HOOKS[];

/* The caller puts it. */
json_object *adapter_parse(const char *payload, size_t length, GError **error);
/* Fails without an error if the payload tells nothing. */
bool adapter_read(const char *agent, const char *hook, json_object *root, AgentEvent *event,
                  GError **error);
