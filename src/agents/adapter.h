/* Adapters turn an agent's own hook payloads into neutral events. They run in `perch hook`, so
 * prompts, files and output never reach the pet. */
#pragma once

#include "core/agent_event.h"
#include "ipc/protocol.h"

#define ADAPTER_MAX_PAYLOAD_BYTES ((size_t)64 * 1024 * 1024)

/* Returns false for a payload that tells the pet nothing. `event` starts out zeroed. */
typedef bool (*Adapter)(json_object *payload, AgentEvent *event);

bool claude_adapt(json_object *payload, AgentEvent *event);

/* NULL if the agent has none. */
Adapter adapter_find(const char *agent);
/* Parses a payload and adapts it. Fails without an error if it tells nothing. */
bool adapter_read(const char *agent, const char *payload, size_t length, AgentEvent *event,
                  GError **error);
