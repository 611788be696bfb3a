/* One agent session: its state, as its events tell it. */
#pragma once

#include "core/agent_event.h"
#include "core/id_set.h"
#include "core/time.h"

#define SESSION_MAX_REQUESTS 16
#define SESSION_MAX_PENDING_CHECKS 8
#define SESSION_LATEST_STEPS 3

typedef enum SessionState {
    SESSION_IDLE,
    SESSION_WORKING,
    SESSION_NEEDS_YOU,
    SESSION_FINISHED,
    SESSION_ERROR,
} SessionState;

typedef enum TurnResult {
    RESULT_NONE,
    RESULT_VERIFIED,
    RESULT_FAILED,
    RESULT_UNVERIFIED,
    RESULT_DONE,
} TurnResult;

typedef struct OpenRequest {
    uint32_t helper;
    uint32_t request;
} OpenRequest;

typedef struct PendingCheck {
    uint32_t request;
    unsigned kinds;
} PendingCheck;

typedef struct Session {
    char agent[AGENT_NAME_BYTES];
    char id[AGENT_ID_BYTES];
    char project[AGENT_NAME_BYTES];
    SessionState state;
    TurnResult result;
    Time since; /* In this state. */
    Time result_at;
    bool is_unseen; /* Its result, until the user looks at the card or its terminal. */
    Time last_heard;
    Time expires_after;              /* 0 for the usual times. */
    char step[AGENT_TEXT_BYTES];     /* What it is doing, or how its turn ended. */
    char question[AGENT_TEXT_BYTES]; /* What it needs you for. */
    char latest_steps[SESSION_LATEST_STEPS][AGENT_TEXT_BYTES]; /* Of this turn, the newest first. */
    OpenRequest requests[SESSION_MAX_REQUESTS];
    int request_count;

    Doing doing;
    char turn[AGENT_ID_BYTES];
    Time turn_began;
    int turns_finished;
    bool has_stopped;   /* While its helpers go on. */
    bool is_presenting; /* What it needs you for is a plan. */
    bool has_failed;    /* A check or a turn, since the last turn that went well. */
    bool is_retrying;
    bool changed_files;
    /* CheckKind bits, since files last changed. */
    unsigned passed_checks;
    unsigned failed_checks;
    PendingCheck pending_checks[SESSION_MAX_PENDING_CHECKS]; /* The latest first. */

    int helpers;
    IdSet helper_ids;
    IdSet child_sessions;
    int plan_done;
    int plan_total; /* 0 if there is no plan. */
    IdSet open_tasks;
    IdSet done_tasks;

    char origin[AGENT_ID_BYTES];
    int pid;
    char state_file[AGENT_PATH_BYTES];
    TerminalHint terminal;
    bool seeks_window; /* `window` is to be looked up afresh. */
    uint32_t window;   /* Its terminal's, or 0. */
} Session;

void session_apply(Session *session, const AgentEvent *given, Time now);

/* Tells it from other sessions, also after the list has changed. */
uint64_t session_key(const Session *session);

static inline bool session_is_busy(const Session *session) {
    return session->state == SESSION_WORKING || session->state == SESSION_NEEDS_YOU;
}

/* The names in `perch status`. RESULT_NONE has NULL. */
const char *session_state_name(SessionState state);
const char *turn_result_name(TurnResult result);
