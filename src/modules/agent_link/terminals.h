/* Which window a session runs in: to raise it, to sit on it, and to know that it has been seen. */
#pragma once

#include "modules/module.h"

typedef struct Terminals {
    ModuleHost *host;
    char origin[AGENT_ID_BYTES];
    Time looked_at;         /* When a focused terminal was last checked for what it shows. */
    uint32_t known_windows; /* A sum over the desk, to tell when one has opened. */
} Terminals;

void terminals_init(Terminals *terminals, ModuleHost *host);
void terminals_follow_sessions(Terminals *terminals);
void terminals_follow_windows(Terminals *terminals);
/* Marks as seen the results in the terminal that the user is at. */
void terminals_follow_user(Terminals *terminals);
void terminals_raise(Terminals *terminals, uint64_t session);
