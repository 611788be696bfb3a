/* The process that an agent is, so that its death can be noticed. */
#pragma once

#include "core/agent_event.h"

/* The nearest ancestor that runs a program of the agent's name, or 0. */
int process_find_agent(const char *agent);
/* A process of the agent's whose folder is named `project`, if all such are on one terminal. */
int process_find_on_terminal(const char *agent, const char *project);
/* Whether a shell that the process started within `seconds` has been running for a while. */
bool process_has_new_shell(int pid, double seconds);
/* The terminal of this process, which runs for `agent_pid` if that is not 0. */
TerminalHint process_hint_terminal(int agent_pid);
/* Names this boot and PID namespace. A process id means something only where this is the same. */
void process_get_origin(char origin[AGENT_ID_BYTES]);
