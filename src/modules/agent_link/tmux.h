/* A session's tmux pane. These run tmux and wait a second at most for it, so they are for a worker.
 */
#pragma once

#include "core/agent_event.h"

typedef struct TmuxClient {
    int pid; /* 0 if none is attached. */
    char name[64];
    bool shows_pane;
    int server; /* Its process id, also if no client is attached. */
} TmuxClient;

/* Whether the hint names a pane, in the form that tmux gives. */
bool tmux_holds(const TerminalHint *hint);
/* The client that is on the pane's tmux session, or else the one that was used last. */
TmuxClient tmux_find_client(const TerminalHint *hint);
void tmux_show_pane(const TerminalHint *hint, const TmuxClient *client);
