/* The little that is kept of one of the bridge's lines. */
#pragma once

#include <stddef.h>

#include "core/agent_event.h"
#include "modules/agent_link/bridge_state.h"

typedef struct BridgeRecord {
    Cue cue;
    char writer[AGENT_ID_BYTES]; /* The file's name. */
    int pid;                     /* From that name, or 0. */
    char session[AGENT_ID_BYTES];
    char turn[AGENT_ID_BYTES];
    char project[AGENT_NAME_BYTES];
    char tool[AGENT_NAME_BYTES]; /* That it starts. */
    uint32_t call;               /* The hash of its callId, or 0. */
} BridgeRecord;

/* False for a line that tells nothing. */
bool bridge_record_read(const char *file, const char *line, size_t length, BridgeRecord *record);
