/* What an agent reports, in words that belong to no one agent. */
#pragma once

#include <stdbool.h>

/* Room for each text, with its terminator. */
#define AGENT_NAME_BYTES 64
#define AGENT_ID_BYTES 132
#define AGENT_TEXT_BYTES 244
#define AGENT_PATH_BYTES 512

/* As the session of an EVENT_ENDED: all of the agent's that have the same origin and pid. */
#define EVERY_SESSION_OF_PROCESS "*"

typedef enum EventKind {
    EVENT_WORKING,
    EVENT_NEEDS_YOU,
    EVENT_FINISHED,
    EVENT_APPLIED,
    EVENT_ERROR,
    EVENT_IDLE,
    EVENT_ENDED,
    EVENT_PRESENT, /* The session exists, and its state is what it was. */
    EVENT_KIND_COUNT,
} EventKind;

/* Which open requests an event shows to be over. Tools overlap, so work alone proves nothing. */
typedef enum Settles {
    SETTLES_ALL,
    SETTLES_NONE,
    SETTLES_REQUEST, /* The one that the event names. */
    SETTLES_OWN,     /* Those of the helper that the event names, or of the agent itself. */
    SETTLES_COUNT,
} Settles;

typedef enum CheckOutcome {
    CHECK_NONE,
    CHECK_PASSED,
    CHECK_FAILED,
    CHECK_DOUBTFUL, /* A command with a check in it failed, perhaps for another reason. */
    CHECK_PENDING,  /* It has begun, and the `outcome` of the same request tells how it went. */
    CHECK_OUTCOME_COUNT,
} CheckOutcome;

/* Bits. That one kind passes says nothing of another that failed. */
typedef enum CheckKind {
    CHECK_TESTS = 1,
    CHECK_BUILD = 2,
    CHECK_TYPES = 4,
} CheckKind;

typedef enum HelperChange {
    HELPER_UNCHANGED,
    HELPER_STARTED,
    HELPER_STOPPED,
    HELPER_CHANGE_COUNT,
} HelperChange;

typedef enum TaskChange {
    TASK_UNCHANGED,
    TASK_OPEN,
    TASK_DONE,
    TASK_REMOVED,
    TASK_CHANGE_COUNT,
} TaskChange;

typedef enum Doing {
    DOING_THINKING,
    DOING_READING,
    DOING_SEARCHING,
    DOING_EDITING,
    DOING_RUNNING,
    DOING_PLANNING,
    DOING_COMPACTING,
    DOING_COUNT,
} Doing;

#define DOING_NAMES                                                                                \
    { "thinking", "reading", "searching", "editing", "running", "planning", "compacting" }

/* Adapters remember nothing, so where a payload's meaning depends on what came before, the event
 * says on what. If that does not hold, its kind counts as EVENT_PRESENT. */
typedef enum Condition {
    IF_ANY,
    IF_BUSY,
    IF_STOPPED, /* The agent has stopped, and only its helpers keep the turn open. */
    CONDITION_COUNT,
} Condition;

/* What is known of the terminal that a session runs in. */
typedef struct TerminalHint {
    int pid; /* A process in it, or 0. */
    int window;
    char tmux_socket[108];
    char tmux_pane[16];
} TerminalHint;

typedef struct AgentEvent {
    EventKind kind;
    char agent[AGENT_NAME_BYTES];
    char session[AGENT_ID_BYTES];
    char turn[AGENT_ID_BYTES];
    char project[AGENT_NAME_BYTES];
    char text[AGENT_TEXT_BYTES];
    /* If the text is in Perch's own words: those, in English, and what stands for "{subject}". */
    char wording[AGENT_NAME_BYTES];
    char subject[AGENT_TEXT_BYTES];
    bool verified;
    bool was_counted; /* Toward growth. For replays, which lack the ids of earlier deeds. */
    bool starts_turn;
    Doing doing;
    Condition only_if;
    bool tool_failed;
    bool is_retrying; /* A finish straight after this is the user giving up. */
    int expires;      /* If not 0, the seconds of silence after which the session is dropped. */

    char request[AGENT_ID_BYTES];
    Settles settles;

    /* If both are set, the check ran after the change. */
    bool changed_files;
    CheckOutcome check;
    CheckOutcome outcome;
    unsigned check_kinds; /* None stands for CHECK_TESTS. */

    /* Makes this session, from now on, a helper of that one. */
    char parent[AGENT_ID_BYTES];
    char helper[AGENT_ID_BYTES]; /* Empty for the agent itself. */
    HelperChange helper_change;
    bool counts_helpers;
    int helpers;

    bool has_plan;
    int plan_done;
    int plan_total;
    char task[AGENT_ID_BYTES];
    TaskChange task_change;

    /* The agent's process and its own record of its state, which mean something only at `origin`.
     */
    char origin[AGENT_ID_BYTES];
    int pid;
    char state_file[AGENT_PATH_BYTES];
    TerminalHint terminal;
} AgentEvent;
