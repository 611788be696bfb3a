#include "modules/agent_link/bridge_state.h"

#include <string.h>

#include "ipc/fields.h"

enum {
    WAIT_APPROVAL = 1,
    WAIT_QUESTION = 2,
    WAIT_ATTENTION = 4,
    WAIT_ANY = 7,
};

typedef struct Meaning {
    const char *event; /* A pattern. */
    Cue cue;
    const char *field; /* If not NULL, it must hold `value`. */
    const char *value;
} Meaning;

/* The first row that fits counts. */
static const Meaning MEANINGS[] = {
    {"AgentStatus", CUE_ALL_IDLE, "state", "idle"},
    {"AgentStatus", CUE_ANY_WORKING, "state", "working"},
    {"AgentStatus", CUE_THOUGHT, "state", "thinking"},
    {"AgentStatus", CUE_ATTENTION, "state", "attention"},
    {"AgentStatus", CUE_FAILED, "state", "error"},
    {"AgentStatus", CUE_NAMED, "type", "session/meta"},
    {"turn/start", CUE_TURN_STARTED},
    {"turn/end", CUE_ABORTED, "reasonKind", "aborted"},
    {"turn/end", CUE_FAILED, "reasonKind", "error"},
    {"turn/end", CUE_COMPLETED},
    {"user/message", CUE_THOUGHT, "sourceKind", "user"},
    {"user/message", CUE_THOUGHT, "sourceKind", ""},
    {"tool/call", CUE_WORK},
    {"tool/result", CUE_WORK},
    {"assistant/message", CUE_WORK},
    {"step/*", CUE_WORK},
    {"command/*", CUE_COMMAND},
    {"tool-workflow/*", CUE_WORK},
    {"approval/request", CUE_APPROVAL_ASKED},
    {"approval/decided", CUE_APPROVAL_DECIDED},
    {"cordis/request-run-resolved", CUE_APPROVAL_DECIDED},
    {"question/requested", CUE_QUESTION_ASKED},
    {"question/resolved", CUE_QUESTION_ANSWERED},
    {"llm/retry", CUE_RETRY},
    {"llm_error", CUE_FAILED},
};

typedef struct Rule {
    BridgeState state; /* Once no wait is open. */
    unsigned closes;
    unsigned opens;
} Rule;

static const Rule RULES[CUE_COUNT] = {
    [CUE_GONE] = {BRIDGE_OFFLINE, WAIT_ANY},
    [CUE_NAMED] = {BRIDGE_IDLE},
    [CUE_ALL_IDLE] = {BRIDGE_IDLE, WAIT_ANY},
    [CUE_ANY_WORKING] = {BRIDGE_WORKING, WAIT_ATTENTION},
    [CUE_TURN_STARTED] = {BRIDGE_THINKING, WAIT_ANY},
    [CUE_THOUGHT] = {BRIDGE_THINKING, WAIT_ATTENTION},
    [CUE_WORK] = {BRIDGE_WORKING, WAIT_ATTENTION},
    [CUE_COMMAND] = {BRIDGE_WORKING, WAIT_ATTENTION},
    [CUE_ATTENTION] = {BRIDGE_WORKING, 0, WAIT_ATTENTION},
    [CUE_APPROVAL_ASKED] = {BRIDGE_WORKING, 0, WAIT_APPROVAL},
    [CUE_APPROVAL_DECIDED] = {BRIDGE_WORKING, WAIT_APPROVAL | WAIT_ATTENTION},
    [CUE_QUESTION_ASKED] = {BRIDGE_WORKING, WAIT_ATTENTION, WAIT_QUESTION},
    [CUE_QUESTION_ANSWERED] = {BRIDGE_WORKING, WAIT_QUESTION | WAIT_ATTENTION},
    [CUE_RETRY] = {BRIDGE_ERROR, WAIT_ATTENTION},
    [CUE_ABORTED] = {BRIDGE_IDLE, WAIT_ANY},
    [CUE_FAILED] = {BRIDGE_ERROR, WAIT_ANY},
    [CUE_COMPLETED] = {BRIDGE_SUCCESS, WAIT_ANY},
};

Cue bridge_cue_of(json_object *record) {
    const char *event = peek_text(record, "event");
    if (!g_str_is_ascii(event)) {
        return CUE_NONE;
    }
    if (strcmp(event, "cordis/request-run") == 0) {
        json_object *flag = peek(peek(record, "payload"), "requiresApproval");
        bool asks = json_object_is_type(flag, json_type_boolean) && json_object_get_boolean(flag);
        return asks ? CUE_APPROVAL_ASKED : CUE_NONE;
    }
    for (const Meaning *row = MEANINGS; row < MEANINGS + G_N_ELEMENTS(MEANINGS); row++) {
        if (g_pattern_match_simple(row->event, event) &&
            (!row->field || strcmp(peek_text(record, row->field), row->value) == 0)) {
            return row->cue;
        }
    }
    return CUE_NONE;
}

static bool changes_nothing(BridgeMachine machine, Cue cue) {
    bool ends_wait = cue == CUE_APPROVAL_DECIDED || cue == CUE_QUESTION_ANSWERED;
    return cue == CUE_NONE || (cue == CUE_NAMED && machine.state != BRIDGE_OFFLINE) ||
           (cue == CUE_COMMAND && !bridge_is_busy(machine)) ||
           (ends_wait && !(machine.waits & RULES[cue].closes));
}

/* Returns `kind` if a wait of that kind is left. An answer that names no call ends them all, and
 * any answer ends a wait that named none. */
static unsigned follow_calls(IdSet *calls, unsigned kind, Rule rule, uint32_t call) {
    if (rule.opens & kind) {
        id_set_add(calls, call);
    } else if (rule.closes == WAIT_ANY || (rule.closes & kind && !call)) {
        calls->count = 0;
    } else if (rule.closes & kind) {
        id_set_remove(calls, id_set_has(calls, call) ? call : 0);
    }
    return calls->count > 0 ? kind : 0;
}

static BridgeMachine follow(BridgeMachine machine, Cue cue, uint32_t call, Time now) {
    if (changes_nothing(machine, cue)) {
        return machine;
    }
    Rule rule = RULES[cue];
    machine.waits = (machine.waits & ~rule.closes) | rule.opens |
                    follow_calls(&machine.approvals, WAIT_APPROVAL, rule, call) |
                    follow_calls(&machine.questions, WAIT_QUESTION, rule, call);
    machine.state = machine.waits & ~WAIT_QUESTION ? BRIDGE_WAITING_APPROVAL
                    : machine.waits                ? BRIDGE_WAITING_QUESTION
                                                   : rule.state;
    machine.is_retrying = cue == CUE_RETRY && !machine.waits;
    if (rule.opens & ~WAIT_QUESTION) {
        machine.approval_ends = now + BRIDGE_APPROVAL_LASTS;
    }
    return machine;
}

BridgeMachine bridge_step(BridgeMachine machine, Cue cue, uint32_t call, Time now) {
    if (machine.state == BRIDGE_WAITING_APPROVAL && now >= machine.approval_ends) {
        machine = follow(machine, CUE_APPROVAL_DECIDED, 0, now);
    }
    return follow(machine, cue, call, now);
}
