/* Keeps a state for each of the bridge's sessions, and tells the pet of it in agent events.
 * These go by the world's clock, so they are for a frame's update, when that is current. */
#pragma once

#include "modules/agent_link/bridge_record.h"
#include "modules/module.h"

typedef struct BridgeSessions BridgeSessions;

typedef enum Vigil {
    VIGIL_NONE, /* There is no session. */
    VIGIL_RESTING,
    VIGIL_BUSY,
} Vigil;

BridgeSessions *bridge_sessions_new(ModuleHost *host);
void bridge_sessions_free(BridgeSessions *sessions);

void bridge_sessions_take(BridgeSessions *sessions, const BridgeRecord *record);
void bridge_sessions_time_out(BridgeSessions *sessions);
/* Drops those whose DSH is offline, given what a probe has just found. */
void bridge_sessions_check(BridgeSessions *sessions, bool port_answers);
/* Takes up those that were carried over a restart. */
void bridge_sessions_adopt(BridgeSessions *sessions);
void bridge_sessions_drop_all(BridgeSessions *sessions);
Vigil bridge_sessions_vigil(const BridgeSessions *sessions);
