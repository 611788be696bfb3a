/* The eight states of dsh-pet's bridge. Nothing here reads a clock or a file, or keeps anything. */
#pragma once

#include <json.h>
#include <stdbool.h>

#include "core/id_set.h"
#include "core/time.h"

#define BRIDGE_APPROVAL_LASTS SECONDS(120)

typedef enum BridgeState {
    BRIDGE_OFFLINE,
    BRIDGE_IDLE,
    BRIDGE_THINKING,
    BRIDGE_WORKING,
    BRIDGE_WAITING_APPROVAL,
    BRIDGE_WAITING_QUESTION,
    BRIDGE_SUCCESS,
    BRIDGE_ERROR,
} BridgeState;

/* What a record, or the port's silence, means. */
typedef enum Cue {
    CUE_NONE, /* Only time has passed. */
    CUE_GONE,
    CUE_NAMED,
    CUE_ALL_IDLE, /* This and the next are summed over a writer's sessions. */
    CUE_ANY_WORKING,
    CUE_TURN_STARTED,
    CUE_THOUGHT,
    CUE_WORK,
    CUE_COMMAND,   /* Work, but only within a turn. */
    CUE_ATTENTION, /* An older writer's wait, which ends with whatever comes next. */
    CUE_APPROVAL_ASKED,
    CUE_APPROVAL_DECIDED,
    CUE_QUESTION_ASKED,
    CUE_QUESTION_ANSWERED,
    CUE_RETRY,
    CUE_ABORTED,
    CUE_FAILED,
    CUE_COMPLETED,
    CUE_COUNT,
} Cue;

/* All zero is offline. */
typedef struct BridgeMachine {
    BridgeState state;
    unsigned waits;   /* Bits, since tools overlap. */
    bool is_retrying; /* The error is not the turn's last word. */
    Time approval_ends;
    IdSet approvals; /* The calls that wait. */
    IdSet questions;
} BridgeMachine;

Cue bridge_cue_of(json_object *record);
/* `call` is the hash of the record's callId, or 0. */
BridgeMachine bridge_step(BridgeMachine machine, Cue cue, uint32_t call, Time now);

static inline bool bridge_is_busy(BridgeMachine machine) {
    return machine.is_retrying || (machine.state > BRIDGE_IDLE && machine.state < BRIDGE_SUCCESS);
}
