#include "core/sessions.h"

#include <string.h>

#include "core/words.h"

typedef enum Urgency {
    URGENCY_NONE,
    URGENCY_RESULT,
    URGENCY_WORKING,
    URGENCY_FAILURE,
    URGENCY_NEEDS_YOU,
} Urgency;

static Time result_ends(const Session *session) {
    if (session->state != SESSION_FINISHED && session->state != SESSION_ERROR) {
        return TIME_LONG_AGO;
    }
    bool failed = session->result == RESULT_FAILED;
    return session->since + (failed ? FAILURE_SHOWS_FOR : RESULT_SHOWS_FOR);
}

static Urgency urgency_of(const Session *session, Time now) {
    if (session->state == SESSION_NEEDS_YOU) {
        return URGENCY_NEEDS_YOU;
    }
    if (session->state == SESSION_WORKING) {
        return URGENCY_WORKING;
    }
    if (now >= result_ends(session)) {
        return URGENCY_NONE;
    }
    return session->result == RESULT_FAILED ? URGENCY_FAILURE : URGENCY_RESULT;
}

const Session *sessions_at(const Sessions *sessions, int index) {
    int past = index - sessions->count;
    return past < 0                          ? &sessions->list[index]
           : past < sessions->departed_count ? &sessions->departed[past]
                                             : NULL;
}

Session *sessions_find(const Sessions *sessions, uint64_t key) {
    const Session *session = NULL;
    for (int i = 0; (session = sessions_at(sessions, i)) && session_key(session) != key; i++) {
    }
    return (Session *)session;
}

static void forget_departed(Sessions *sessions, uint64_t key) {
    int kept = 0;
    for (int i = 0; i < sessions->departed_count; i++) {
        if (session_key(&sessions->departed[i]) != key) {
            sessions->departed[kept++] = sessions->departed[i];
        }
    }
    sessions->departed_count = kept;
}

void sessions_mark_seen(Sessions *sessions, uint64_t key) {
    Session *session = sessions_find(sessions, key);
    if (session) {
        session->is_unseen = false;
    }
    forget_departed(sessions, key);
}

static void drop(Sessions *sessions, Session *session) {
    if (session->is_unseen) {
        if (sessions->departed_count == SESSIONS_MAX_DEPARTED) {
            forget_departed(sessions, session_key(sessions->departed));
        }
        sessions->departed[sessions->departed_count++] = *session;
    }
    sessions->count--;
    memmove(session, session + 1, sizeof *session * (sessions->list + sessions->count - session));
}

static Session *find(Sessions *sessions, const AgentEvent *event) {
    for (Session *session = sessions->list; session < sessions->list + sessions->count; session++) {
        if (strcmp(session->id, event->session) == 0 && strcmp(session->agent, event->agent) == 0) {
            return session;
        }
    }
    return NULL;
}

static Session *least_missed(Sessions *sessions, Time now) {
    Session *least = sessions->list;
    for (Session *session = least; session < sessions->list + sessions->count; session++) {
        int ahead = (int)urgency_of(session, now) - (int)urgency_of(least, now);
        if (ahead < 0 || (ahead == 0 && session->last_heard < least->last_heard)) {
            least = session;
        }
    }
    return least;
}

static Session *add(Sessions *sessions, const AgentEvent *event, Time now) {
    if (sessions->count == SESSIONS_MAX) {
        drop(sessions, least_missed(sessions, now));
    }
    Session *session = &sessions->list[sessions->count++];
    *session = (Session){.since = now, .turn_began = now};
    memcpy(session->agent, event->agent, sizeof session->agent);
    memcpy(session->id, event->session, sizeof session->id);
    forget_departed(sessions, session_key(session));
    return session;
}

static News news_of(const Session *session, SessionState before) {
    switch (session->state) {
    case SESSION_WORKING:
        return before == SESSION_NEEDS_YOU ? NEWS_NONE : NEWS_STARTED;
    case SESSION_NEEDS_YOU:
        return NEWS_NEEDS_YOU;
    case SESSION_IDLE:
        return NEWS_NONE;
    default:
        return session->result == RESULT_FAILED     ? NEWS_FAILED
               : session->result == RESULT_VERIFIED ? NEWS_VERIFIED
                                                    : NEWS_FINISHED;
    }
}

static Session *find_parent(Sessions *sessions, const AgentEvent *event) {
    uint32_t child = id_hash(event->session);
    for (Session *session = sessions->list; session < sessions->list + sessions->count; session++) {
        if (strcmp(session->agent, event->agent) != 0) {
            continue;
        }
        IdSet *children = &session->child_sessions;
        if (event->parent[0] && (strcmp(session->id, event->parent) == 0 ||
                                 id_set_has(children, id_hash(event->parent)))) {
            if (children->count == ID_SET_CAPACITY) {
                *children = session->helper_ids;
            }
            id_set_add(children, child);
        }
        if (id_set_has(children, child)) {
            return session;
        }
    }
    return NULL;
}

/* Some agents give each helper a session of its own. Its end is not the turn's. */
static void retell_as_helper(AgentEvent *event, const Session *parent) {
    bool ends = event->kind >= EVENT_FINISHED && event->kind != EVENT_APPLIED &&
                event->kind != EVENT_PRESENT;
    memcpy(event->helper, event->session, sizeof event->helper);
    memcpy(event->session, parent->id, sizeof event->session);
    event->helper_change = ends                                     ? HELPER_STOPPED
                           : event->parent[0] || event->starts_turn ? HELPER_STARTED
                                                                    : HELPER_UNCHANGED;
    event->turn[0] = event->project[0] = '\0';
    event->starts_turn = event->has_plan = event->is_retrying = false;
    if (ends) {
        event->kind = EVENT_FINISHED;
        event->only_if = IF_STOPPED;
        event->settles = SETTLES_OWN;
    }
}

static void end(Sessions *sessions, const AgentEvent *event) {
    bool ends_all = strcmp(event->session, EVERY_SESSION_OF_PROCESS) == 0;
    for (int i = sessions->count - 1; i >= 0; i--) {
        Session *session = &sessions->list[i];
        bool is_same_process =
            session->pid == event->pid && strcmp(session->origin, event->origin) == 0;
        if (strcmp(session->agent, event->agent) == 0 &&
            (ends_all ? is_same_process : strcmp(session->id, event->session) == 0)) {
            drop(sessions, session);
        }
    }
}

static void note_deed(Bulletin *bulletin, const Session *session, Deed deed, const char *detail) {
    uint64_t id = id_long_hash(id_long_hash(deed == DEED_APPLY, session->agent), session->id);
    bulletin->has_deed = true;
    bulletin->deed = deed;
    bulletin->deed_id =
        session->turn[0] ? id_long_hash(id_long_hash(id, session->turn), detail) : 0;
}

Bulletin sessions_apply(Sessions *sessions, const AgentEvent *given, Time now) {
    AgentEvent event = *given;
    Bulletin bulletin = {NEWS_NONE};
    const Session *parent = find_parent(sessions, &event);
    if (parent) {
        retell_as_helper(&event, parent);
        /* It may have spoken before its parent was known. */
        Session *stray = strcmp(given->session, event.session) != 0 ? find(sessions, given) : NULL;
        if (stray) {
            stray->is_unseen = false;
            drop(sessions, stray);
        }
    }
    if (event.kind == EVENT_ENDED) {
        end(sessions, &event);
        return bulletin;
    }
    Session *session = find(sessions, &event);
    session = session ? session : add(sessions, &event, now);
    SessionState before = session->state;
    Time since = session->since;
    int turns = session->turns_finished;
    bulletin.ends_failure = session->has_failed;
    session_apply(session, &event, now);
    bulletin.session = session;
    bulletin.result = session->result;
    bulletin.is_error = session->state == SESSION_ERROR;
    bulletin.tool_failed = event.tool_failed && session->state == SESSION_WORKING;

    bool has_finished = session->turns_finished != turns;
    if (has_finished) {
        note_deed(&bulletin, session,
                  session->result == RESULT_VERIFIED ? DEED_VERIFIED_TURN : DEED_TURN, "");
    }
    if (event.kind == EVENT_APPLIED) {
        note_deed(&bulletin, session, DEED_APPLY, event.text);
        bulletin.news = NEWS_APPLIED;
        bulletin.words = status_of_applied(session, event.text);
    } else if (has_finished || session->state != before || session->since != since) {
        bulletin.news = news_of(session, before);
        bulletin.words = status_describe(session);
    }
    return bulletin;
}

static Time expiry_of(const Session *session) {
    if (session->expires_after > 0) {
        return session->last_heard + session->expires_after;
    }
    bool is_working = session->state == SESSION_WORKING;
    return session->last_heard + (is_working ? WORK_GOES_STALE_AFTER : SESSION_FORGOTTEN_AFTER);
}

bool sessions_expire(Sessions *sessions, Time now) {
    bool changed = false;
    for (int i = sessions->count - 1; i >= 0; i--) {
        Session *session = &sessions->list[i];
        if (session->state == SESSION_WORKING && !session->expires_after &&
            now >= expiry_of(session)) {
            session_apply(session, &(AgentEvent){.kind = EVENT_IDLE}, session->last_heard);
            changed = true;
        }
        if (now >= expiry_of(session)) {
            drop(sessions, session);
            changed = true;
        }
    }
    return changed;
}

const Session *sessions_most_urgent(const Sessions *sessions, Time now, int *as_urgent) {
    const Session *winner = NULL;
    Urgency highest = URGENCY_NONE;
    int others = 0;
    for (int i = 0; i < sessions->count; i++) {
        const Session *session = &sessions->list[i];
        Urgency urgency = urgency_of(session, now);
        if (urgency > highest) {
            winner = session;
            highest = urgency;
            others = 0;
        } else if (winner && urgency == highest) {
            /* Who has waited longest goes first; otherwise the latest news does. */
            bool goes_first = urgency == URGENCY_NEEDS_YOU
                                  ? session->since < winner->since
                                  : session->last_heard >= winner->last_heard;
            winner = goes_first ? session : winner;
            others++;
        }
    }
    *as_urgent = others;
    return winner;
}

Status session_status(const Session *session, Time now) {
    return urgency_of(session, now) == URGENCY_NONE ? status_of_idle(session)
                                                    : status_describe(session);
}

Status sessions_status(const Sessions *sessions, Time now) {
    int others = 0;
    const Session *winner = sessions_most_urgent(sessions, now, &others);
    if (!winner) {
        Status quiet = {TONE_QUIET};
        words_append(quiet.line, sizeof quiet.line, "%s", translate("All quiet"));
        return quiet;
    }
    Status status = status_describe(winner);
    if (others > 0) {
        /* TRANSLATORS: It follows a status line, and counts other sessions. */
        words_append(status.line, sizeof status.line,
                     translate_count(" (+%d more)", " (+%d more)", others), others);
    }
    return status;
}

Time sessions_next_change(const Sessions *sessions, Time now) {
    Time next = TIME_NEVER;
    for (int i = 0; i < sessions->count; i++) {
        Time result_end = result_ends(&sessions->list[i]);
        next = time_min(next, result_end > now ? result_end : expiry_of(&sessions->list[i]));
    }
    return next;
}
