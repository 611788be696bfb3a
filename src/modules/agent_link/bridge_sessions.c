#include "modules/agent_link/bridge_sessions.h"

#include <glib/gi18n.h>
#include <signal.h>
#include <string.h>

#include "agents/process.h"
#include "agents/tools.h"

#define AGENT "dsh"
/* The origin of the bridge's sessions, and the name of its request in any session. */
#define MARK "dsh-pet bridge"
#define MAX_SESSIONS 64
#define MAX_PLUGIN_PIDS 16
/* For a DSH with neither a port nor a process to be seen. */
#define SILENCE_MEANS_GONE SECONDS(600)

typedef struct Tracked {
    char id[AGENT_ID_BYTES]; /* The writer, if records name no session. */
    char writer[AGENT_ID_BYTES];
    int pid;
    BridgeMachine machine;
    Time last_heard;
    bool had_port;
    bool had_process;
} Tracked;

struct BridgeSessions {
    ModuleHost *host;
    char origin[AGENT_ID_BYTES];
    GArray *list; /* Tracked, the latest heard last. */
    /* The latest first. The bridge's last records come after the plugin's sessions have ended. */
    int plugin_pids[MAX_PLUGIN_PIDS];
};

static const struct {
    EventKind kind;
    const char *text;
} TELLINGS[] = {
    [BRIDGE_OFFLINE] = {EVENT_ENDED, ""},
    [BRIDGE_IDLE] = {EVENT_IDLE, ""},
    [BRIDGE_THINKING] = {EVENT_WORKING, ""},
    [BRIDGE_WORKING] = {EVENT_WORKING, ""},
    [BRIDGE_WAITING_APPROVAL] = {EVENT_NEEDS_YOU, N_("it asks for approval")},
    [BRIDGE_WAITING_QUESTION] = {EVENT_NEEDS_YOU, N_("it has a question")},
    [BRIDGE_SUCCESS] = {EVENT_FINISHED, ""},
    [BRIDGE_ERROR] = {EVENT_ERROR, N_("the API request failed")},
};

static const BridgeRecord TIME_PASSES = {CUE_NONE};
static const BridgeRecord GONE = {CUE_GONE};

static Tracked *at(const BridgeSessions *sessions, guint index) {
    return &g_array_index(sessions->list, Tracked, index);
}

static Time now_of(const BridgeSessions *sessions) {
    return sessions->host->world->senses.now;
}

static bool is_running(int pid) {
    return pid > 0 && kill(pid, 0) == 0;
}

static bool is_nameless(const Tracked *tracked) {
    return strcmp(tracked->id, tracked->writer) == 0;
}

static const Session *shown_as(const BridgeSessions *sessions, const Tracked *tracked) {
    const Sessions *all = &sessions->host->world->sessions;
    for (const Session *session = all->list; session < all->list + all->count; session++) {
        if (strcmp(session->id, tracked->id) == 0 && strcmp(session->agent, AGENT) == 0) {
            return session;
        }
    }
    return NULL;
}

/* Perch's own plugin is earlier and knows more: a late echo would wipe its evidence of checks. */
static bool sees_plugin(const BridgeSessions *sessions, const Tracked *tracked) {
    const Sessions *all = &sessions->host->world->sessions;
    for (const Session *session = all->list; session < all->list + all->count; session++) {
        bool is_plugins = strcmp(session->agent, AGENT) == 0 && session->origin[0] &&
                          strcmp(session->origin, sessions->origin) == 0;
        if (is_plugins && (strcmp(session->id, tracked->id) == 0 ||
                           (tracked->pid ? session->pid == tracked->pid : is_nameless(tracked)))) {
            return true;
        }
    }
    return false;
}

static bool has_plugin(BridgeSessions *sessions, const Tracked *tracked) {
    int *pids = sessions->plugin_pids;
    for (int i = 0; tracked->pid && i < MAX_PLUGIN_PIDS; i++) {
        if (pids[i] == tracked->pid) {
            return true;
        }
    }
    bool is_seen = sees_plugin(sessions, tracked);
    if (is_seen && tracked->pid) {
        memmove(pids + 1, pids, sizeof sessions->plugin_pids - sizeof *pids);
        pids[0] = tracked->pid;
    }
    return is_seen;
}

static AgentEvent event_for(const char *id, EventKind kind) {
    AgentEvent event = {.kind = kind, .agent = AGENT, .request = MARK};
    g_strlcpy(event.session, id, sizeof event.session);
    return event;
}

static void report(const BridgeSessions *sessions, AgentEvent event) {
    sessions->host->send_event(sessions->host, &event);
}

static AgentEvent event_of_state(const Tracked *tracked, const BridgeRecord *record) {
    BridgeMachine machine = tracked->machine;
    /* An error event would end the turn, and leave a failure that the next try disproves. */
    AgentEvent event =
        event_for(tracked->id, machine.is_retrying ? EVENT_WORKING : TELLINGS[machine.state].kind);
    event_set_words(&event, machine.is_retrying ? N_("retrying") : TELLINGS[machine.state].text);
    event.starts_turn = record->cue == CUE_TURN_STARTED;
    memcpy(event.turn, record->turn, sizeof event.turn);
    memcpy(event.project, record->project, sizeof event.project);
    if (record->tool[0] && machine.state == BRIDGE_WORKING) {
        tool_begin((ToolCall){record->tool, NULL, ""}, &event);
    }
    return event;
}

static void tell(BridgeSessions *sessions, const Tracked *tracked, BridgeMachine before,
                 const BridgeRecord *record) {
    BridgeMachine after = tracked->machine;
    const Session *shown = shown_as(sessions, tracked);
    bool is_shown = shown != NULL;
    bool is_ours = is_shown && strcmp(shown->origin, MARK) == 0;
    bool is_same = before.state == after.state && before.is_retrying == after.is_retrying;
    if (is_shown && before.waits && !is_same) {
        AgentEvent over = event_for(tracked->id, EVENT_PRESENT);
        over.settles = SETTLES_REQUEST;
        report(sessions, over);
    }
    AgentEvent event = event_of_state(tracked, record);
    if (has_plugin(sessions, tracked) || after.state == BRIDGE_OFFLINE) {
        if (is_ours) {
            report(sessions, event_for(tracked->id, EVENT_ENDED));
        } else if (is_shown && after.waits && !is_same) {
            /* Some waits reach only the bridge. */
            event.only_if = IF_BUSY;
            event.turn[0] = '\0';
            report(sessions, event);
        }
        return;
    }
    bool is_repeat = is_shown && is_same && (after.waits || event.kind == EVENT_ERROR);
    if (is_repeat || record->cue == CUE_NAMED) {
        event.kind = EVENT_PRESENT;
        event.turn[0] = '\0';
    }
    g_strlcpy(event.origin, MARK, sizeof event.origin);
    /* For after a restart. */
    g_strlcpy(event.state_file, tracked->writer, sizeof event.state_file);
    event.pid = tracked->had_process ? tracked->pid : 0;
    report(sessions, event);
}

/* May remove it from the list. */
static void step(BridgeSessions *sessions, guint index, const BridgeRecord *record) {
    Tracked *tracked = at(sessions, index);
    BridgeMachine before = tracked->machine;
    tracked->machine = bridge_step(before, record->cue, record->call, now_of(sessions));
    bool is_answer = record->cue == CUE_APPROVAL_DECIDED || record->cue == CUE_QUESTION_ANSWERED;
    bool is_aside = record->cue == CUE_NONE || is_answer ||
                    (record->cue == CUE_COMMAND && !bridge_is_busy(before));
    if (before.state != tracked->machine.state || !is_aside) {
        tell(sessions, tracked, before, record);
    }
    if (tracked->machine.state == BRIDGE_OFFLINE ||
        (!tracked->machine.waits && has_plugin(sessions, tracked))) {
        g_array_remove_index(sessions->list, index);
    }
}

/* A record that names no session is about the one that its writer last spoke of. */
static int find(const BridgeSessions *sessions, const char *id, const char *writer) {
    int i = (int)sessions->list->len - 1;
    while (i >= 0 && (id[0] ? strcmp(at(sessions, i)->id, id)
                            : strcmp(at(sessions, i)->writer, writer)) != 0) {
        i--;
    }
    return i;
}

/* A result is left to show. */
static void rest_all(BridgeSessions *sessions, const char *writer) {
    for (guint i = sessions->list->len; i-- > 0;) {
        const Tracked *tracked = at(sessions, i);
        if (strcmp(tracked->writer, writer) == 0 && bridge_is_busy(tracked->machine)) {
            step(sessions, i, &(BridgeRecord){CUE_ALL_IDLE});
        }
    }
}

static void make_room(BridgeSessions *sessions) {
    guint oldest = 0;
    while (oldest < sessions->list->len && bridge_is_busy(at(sessions, oldest)->machine)) {
        oldest++;
    }
    step(sessions, oldest < sessions->list->len ? oldest : 0, &GONE);
}

/* Takes it off the list, or makes a new one. */
static Tracked lift(BridgeSessions *sessions, int index, const BridgeRecord *record) {
    Tracked tracked = index >= 0 ? *at(sessions, index) : (Tracked){0};
    if (index >= 0) {
        g_array_remove_index(sessions->list, index);
    } else {
        memcpy(tracked.id, record->session[0] ? record->session : record->writer, AGENT_ID_BYTES);
    }
    /* Another run of DSH may take a session up again. */
    if (strcmp(tracked.writer, record->writer) != 0) {
        memcpy(tracked.writer, record->writer, sizeof tracked.writer);
        tracked.pid = record->pid;
        tracked.had_process = is_running(record->pid);
        tracked.had_port = false;
    }
    return tracked;
}

void bridge_sessions_take(BridgeSessions *sessions, const BridgeRecord *record) {
    if (record->cue == CUE_ALL_IDLE) {
        rest_all(sessions, record->writer);
        return;
    }
    /* A writer's first status comes before any record names the session. */
    int nameless = record->session[0] ? find(sessions, record->writer, "") : -1;
    if (nameless >= 0) {
        step(sessions, nameless, &GONE);
    }
    int index = find(sessions, record->session, record->writer);
    if (record->cue == CUE_ANY_WORKING && index >= 0 && !is_nameless(at(sessions, index))) {
        return;
    }
    Tracked tracked = lift(sessions, index, record);
    tracked.last_heard = now_of(sessions);
    if (sessions->list->len == MAX_SESSIONS) {
        make_room(sessions);
    }
    g_array_append_val(sessions->list, tracked);
    step(sessions, sessions->list->len - 1, record);
}

void bridge_sessions_time_out(BridgeSessions *sessions) {
    for (guint i = sessions->list->len; i-- > 0;) {
        if (at(sessions, i)->machine.waits) {
            step(sessions, i, &TIME_PASSES);
        }
    }
}

/* A headless DSH has no port, so only a port that once answered proves anything by its silence. */
static bool is_offline(const Tracked *tracked, bool port_answers, Time now) {
    Time silence = now - tracked->last_heard;
    if (!bridge_is_busy(tracked->machine) && silence < FAILURE_SHOWS_FOR) {
        return false;
    }
    if (tracked->had_process) {
        return !is_running(tracked->pid);
    }
    return !port_answers && (tracked->had_port || silence >= SILENCE_MEANS_GONE);
}

void bridge_sessions_check(BridgeSessions *sessions, bool port_answers) {
    for (guint i = sessions->list->len; i-- > 0;) {
        Tracked *tracked = at(sessions, i);
        tracked->had_port |= port_answers;
        if (!shown_as(sessions, tracked) || is_offline(tracked, port_answers, now_of(sessions))) {
            step(sessions, i, &GONE);
        }
    }
}

void bridge_sessions_drop_all(BridgeSessions *sessions) {
    while (sessions->list->len > 0) {
        step(sessions, sessions->list->len - 1, &GONE);
    }
}

static Cue cue_for(const Session *session) {
    static const Cue CUES[] = {
        [SESSION_IDLE] = CUE_NAMED,
        [SESSION_WORKING] = CUE_WORK,
        [SESSION_NEEDS_YOU] = CUE_APPROVAL_ASKED,
        [SESSION_FINISHED] = CUE_COMPLETED,
        [SESSION_ERROR] = CUE_FAILED,
    };
    bool has_question = strcmp(session->question, _(TELLINGS[BRIDGE_WAITING_QUESTION].text)) == 0;
    return has_question ? CUE_QUESTION_ASKED : CUES[session->state];
}

void bridge_sessions_adopt(BridgeSessions *sessions) {
    const Sessions *all = &sessions->host->world->sessions;
    for (const Session *session = all->list; session < all->list + all->count; session++) {
        if (strcmp(session->origin, MARK) != 0 || find(sessions, session->id, "") >= 0 ||
            sessions->list->len == MAX_SESSIONS) {
            continue;
        }
        Tracked tracked = {
            .pid = session->pid,
            .machine = bridge_step((BridgeMachine){0}, cue_for(session), 0, session->since),
            .last_heard = session->last_heard,
            .had_process = session->pid > 0,
        };
        memcpy(tracked.id, session->id, sizeof tracked.id);
        g_strlcpy(tracked.writer, session->state_file, sizeof tracked.writer);
        g_array_append_val(sessions->list, tracked);
    }
}

Vigil bridge_sessions_vigil(const BridgeSessions *sessions) {
    for (guint i = 0; i < sessions->list->len; i++) {
        if (bridge_is_busy(at(sessions, i)->machine)) {
            return VIGIL_BUSY;
        }
    }
    return sessions->list->len > 0 ? VIGIL_RESTING : VIGIL_NONE;
}

BridgeSessions *bridge_sessions_new(ModuleHost *host) {
    BridgeSessions *sessions = g_new(BridgeSessions, 1);
    *sessions = (BridgeSessions){host, "", g_array_new(false, false, sizeof(Tracked))};
    process_get_origin(sessions->origin);
    return sessions;
}

void bridge_sessions_free(BridgeSessions *sessions) {
    g_array_unref(sessions->list);
    g_free(sessions);
}
