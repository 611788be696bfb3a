#include "core/session.h"

#include <string.h>

const char *session_state_name(SessionState state) {
    static const char *const NAMES[] = {"idle", "working", "needs_you", "finished", "error"};
    return NAMES[state];
}

const char *turn_result_name(TurnResult result) {
    static const char *const NAMES[] = {NULL, "verified", "failed", "unverified", "done"};
    return NAMES[result];
}

uint64_t session_key(const Session *session) {
    return id_long_hash(id_long_hash(0, session->agent), session->id);
}

static void settle_requests(Session *session, const AgentEvent *event, Settles settles) {
    uint32_t helper = id_hash(event->helper);
    uint32_t request = id_hash(event->request);
    int kept = 0;
    for (int i = 0; i < session->request_count; i++) {
        OpenRequest open = session->requests[i];
        bool is_own = open.helper == helper;
        bool is_over = settles == SETTLES_ALL || (settles == SETTLES_OWN && is_own) ||
                       (settles == SETTLES_REQUEST && is_own && open.request == request);
        /* Of two requests for the same thing, one end settles one. */
        settles = is_over && settles == SETTLES_REQUEST ? SETTLES_NONE : settles;
        if (!is_over) {
            session->requests[kept++] = open;
        } else if (i == session->request_count - 1) {
            /* Only the latest request's question is known. */
            session->question[0] = '\0';
        }
    }
    session->request_count = kept;
}

static void open_request(Session *session, const AgentEvent *event) {
    bool is_reminder = event->request[0] == '\0' && session->request_count > 0;
    if (!is_reminder && session->request_count < SESSION_MAX_REQUESTS) {
        session->requests[session->request_count++] =
            (OpenRequest){id_hash(event->helper), id_hash(event->request)};
    }
    if (!is_reminder || event->text[0]) {
        memcpy(session->question, event->text, sizeof session->question);
        session->is_presenting = event->doing == DOING_PLANNING;
    }
}

static void follow_helpers(Session *session, const AgentEvent *event) {
    int known = session->helper_ids.count;
    if (event->helper_change == HELPER_STARTED) {
        id_set_add(&session->helper_ids, id_hash(event->helper));
    } else if (event->helper_change == HELPER_STOPPED) {
        id_set_remove(&session->helper_ids, id_hash(event->helper));
    }
    session->helpers += session->helper_ids.count - known;
    if (event->counts_helpers) {
        session->helpers = event->helpers;
    }
    if (session->helpers <= 0) {
        session->helpers = 0;
        session->helper_ids.count = 0;
    }
}

static void follow_plan(Session *session, const AgentEvent *event) {
    if (event->starts_turn && session->plan_done == session->plan_total) {
        session->plan_done = session->plan_total = 0;
        session->open_tasks.count = session->done_tasks.count = 0;
    }
    if (event->has_plan) {
        session->plan_done = event->plan_done;
        session->plan_total = event->plan_total;
    }
    if (event->task_change == TASK_UNCHANGED) {
        return;
    }
    uint32_t task = id_hash(event->task);
    id_set_remove(&session->open_tasks, task);
    id_set_remove(&session->done_tasks, task);
    if (event->task_change != TASK_REMOVED) {
        bool is_done = event->task_change == TASK_DONE;
        id_set_add(is_done ? &session->done_tasks : &session->open_tasks, task);
    }
    session->plan_done = session->done_tasks.count;
    session->plan_total = session->done_tasks.count + session->open_tasks.count;
}

static void follow_steps(Session *session, const AgentEvent *event) {
    char(*steps)[AGENT_TEXT_BYTES] = session->latest_steps;
    if (event->starts_turn || !session_is_busy(session)) {
        memset(steps, 0, sizeof session->latest_steps);
    }
    if (event->kind == EVENT_WORKING && event->text[0] && strcmp(event->text, steps[0]) != 0) {
        memmove(steps + 1, steps, sizeof session->latest_steps - sizeof *steps);
        memcpy(steps, event->text, sizeof *steps);
    }
}

static void note_check(Session *session, CheckOutcome outcome, unsigned kinds) {
    if (outcome == CHECK_PASSED) {
        session->passed_checks |= kinds;
        session->failed_checks &= ~kinds;
    } else if (outcome != CHECK_NONE) {
        session->passed_checks = 0;
        session->has_failed |= outcome == CHECK_FAILED;
        session->failed_checks |= outcome == CHECK_FAILED ? kinds : 0;
    }
}

static void follow_evidence(Session *session, const AgentEvent *event) {
    PendingCheck *pending = session->pending_checks;
    PendingCheck own = {id_hash(event->request),
                        event->check_kinds ? event->check_kinds : CHECK_TESTS};
    if (event->starts_turn || event->changed_files) {
        session->changed_files = event->changed_files;
        session->passed_checks = session->failed_checks = 0;
        memset(pending, 0, sizeof session->pending_checks);
    }
    if (event->check == CHECK_PENDING) {
        memmove(pending + 1, pending, sizeof session->pending_checks - sizeof own);
        pending[0] = own;
    } else {
        note_check(session, event->check, own.kinds);
    }
    for (int i = 0; event->outcome != CHECK_NONE && i < SESSION_MAX_PENDING_CHECKS; i++) {
        if (pending[i].kinds && pending[i].request == own.request) {
            note_check(session, event->outcome, pending[i].kinds);
            pending[i].kinds = 0;
        }
    }
}

static TurnResult judge(const Session *session, const AgentEvent *event) {
    if (session->failed_checks && !event->verified) {
        return RESULT_FAILED;
    }
    if (event->verified || (session->changed_files && session->passed_checks)) {
        return RESULT_VERIFIED;
    }
    return session->changed_files ? RESULT_UNVERIFIED : RESULT_DONE;
}

static void end_turn(Session *session, const AgentEvent *event, TurnResult result) {
    settle_requests(session, event, SETTLES_ALL);
    memcpy(session->step, event->text, sizeof session->step);
    session->result = result;
    session->has_failed = result == RESULT_FAILED;
    session->has_stopped = false;
    session->doing = DOING_THINKING;
    session->changed_files = false;
    session->passed_checks = session->failed_checks = 0;
    session->helpers = session->helper_ids.count = 0;
}

/* The state that the event leaves, if no request is open. */
static SessionState next_state(Session *session, const AgentEvent *event) {
    /* An agent that stops while its helpers run is not done. A script's word is final. */
    bool helpers_go_on = session->helpers > 0 && event->settles != SETTLES_ALL;
    bool is_stop = event->kind == EVENT_FINISHED || event->kind == EVENT_IDLE;
    if (is_stop && helpers_go_on) {
        session->step[0] = '\0';
        session->has_stopped = true;
        return SESSION_WORKING;
    }
    switch (event->kind) {
    case EVENT_WORKING:
        session->doing = event->doing;
        session->has_stopped &= event->helper[0] != '\0';
        memcpy(session->step, event->text, sizeof session->step);
        session->result = RESULT_NONE;
        return SESSION_WORKING;
    case EVENT_NEEDS_YOU:
        open_request(session, event);
        session->result = RESULT_NONE;
        return SESSION_WORKING;
    case EVENT_FINISHED:
        end_turn(session, event, judge(session, event));
        return SESSION_FINISHED;
    case EVENT_ERROR:
        end_turn(session, event, RESULT_FAILED);
        return SESSION_ERROR;
    case EVENT_IDLE:
        end_turn(session, event, session->result);
        return SESSION_IDLE;
    default:
        return session_is_busy(session) ? SESSION_WORKING : session->state;
    }
}

static EventKind kind_as_it_counts(const Session *session, const AgentEvent *event) {
    bool holds = event->only_if == IF_ANY ||
                 (event->only_if == IF_BUSY ? session_is_busy(session) : session->has_stopped);
    bool is_repeat = event->kind == EVENT_FINISHED && session->state == SESSION_FINISHED &&
                     event->turn[0] && strcmp(event->turn, session->turn) == 0;
    if (!holds || is_repeat) {
        return EVENT_PRESENT;
    }
    return event->kind == EVENT_FINISHED && session->is_retrying ? EVENT_IDLE : event->kind;
}

static void follow_identity(Session *session, const AgentEvent *event, Time now) {
    bool begins_work = !session_is_busy(session) && event->kind <= EVENT_NEEDS_YOU;
    bool is_bare_end = event->kind == EVENT_FINISHED && !session_is_busy(session);
    session->last_heard = now;
    session->expires_after = SECONDS(event->expires);
    session->turn_began = begins_work || event->starts_turn ? now : session->turn_began;
    if (event->turn[0] || begins_work || is_bare_end || event->starts_turn) {
        memcpy(session->turn, event->turn, sizeof session->turn);
    }
    if (event->project[0]) {
        memcpy(session->project, event->project, sizeof session->project);
    }
    if (event->origin[0]) {
        memcpy(session->origin, event->origin, sizeof session->origin);
        session->pid = event->pid ? event->pid : session->pid;
    }
    if (event->terminal.pid) {
        session->terminal = event->terminal;
    }
    session->seeks_window |=
        begins_work || event->starts_turn || is_bare_end ||
        (event->terminal.pid && !session->window && event->kind != EVENT_WORKING);
    if (event->state_file[0]) {
        memcpy(session->state_file, event->state_file, sizeof session->state_file);
    }
}

void session_apply(Session *session, const AgentEvent *given, Time now) {
    AgentEvent counted = *given;
    const AgentEvent *event = &counted;
    counted.kind = kind_as_it_counts(session, given);
    follow_identity(session, event, now);
    bool only_informs = event->kind == EVENT_NEEDS_YOU ||
                        ((event->kind == EVENT_APPLIED || event->kind == EVENT_PRESENT) &&
                         event->settles == SETTLES_ALL);
    settle_requests(session, event, only_informs ? SETTLES_NONE : event->settles);
    follow_helpers(session, event);
    follow_plan(session, event);
    follow_steps(session, event);
    follow_evidence(session, event);
    session->is_retrying = event->is_retrying;

    SessionState state = next_state(session, event);
    if (session->request_count > 0) {
        state = SESSION_NEEDS_YOU;
    }
    bool ends_turn = event->kind == EVENT_FINISHED || event->kind == EVENT_ERROR;
    if (state != session->state || (ends_turn && !session_is_busy(session))) {
        session->since = now;
    }
    session->result_at = ends_turn && state >= SESSION_FINISHED ? now : session->result_at;
    session->is_unseen = ends_turn && state >= SESSION_FINISHED
                             ? true
                             : session->is_unseen && session->result != RESULT_NONE;
    session->turns_finished += event->kind == EVENT_FINISHED && state == SESSION_FINISHED;
    session->state = state;
}
