/* The process that an agent is, so that its death can be noticed. */
#pragma once

#include "core/agent_event.h"

/* The nearest ancestor that runs a program of the agent's name, or 0. */
int process_find_agent(const char *agent);
/* Names this boot and PID namespace. A process id means something only where this is the same. */
void process_get_origin(char origin[AGENT_ID_BYTES]);
