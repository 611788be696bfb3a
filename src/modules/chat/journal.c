#include "modules/chat/journal.h"

#include <string.h>

#include "ipc/fields.h"

#define MOST_SESSIONS 20

static bool is_new(const Journal *journal, const Session *session) {
    for (const Happening *known = journal->list; known < journal->list + journal->count; known++) {
        if (known->since > session->since ||
            (known->session == session_key(session) && known->since == session->since &&
             known->state == session->state)) {
            return false;
        }
    }
    return true;
}

void journal_follow(Journal *journal, ModuleHost *host) {
    const Session *session = NULL;
    for (int i = 0; (session = sessions_at(&host->world->sessions, i)); i++) {
        if (session->state < SESSION_NEEDS_YOU || !is_new(journal, session)) {
            continue;
        }
        journal->count = MIN(journal->count + 1, JOURNAL_LENGTH);
        memmove(journal->list + 1, journal->list, (journal->count - 1) * sizeof *journal->list);
        Time age = host->steady_clock(host) - session->since;
        journal->list[0] =
            (Happening){session_key(session), session->since, host->wall_clock(host) - age,
                        session->state, session->result};
        agent_name_who(journal->list[0].who, session->agent, session->project);
    }
}

static json_object *append_entry(json_object *list, const char *who, SessionState state,
                                 TurnResult result) {
    json_object *entry = append_object(list);
    put_text(entry, "who", who);
    put_text(entry, "state", session_state_name(state));
    if (state >= SESSION_FINISHED && result != RESULT_NONE) {
        put_text(entry, "result", turn_result_name(result));
    }
    return entry;
}

json_object *journal_news(const Journal *journal, ModuleHost *host) {
    const Sessions *sessions = &host->world->sessions;
    json_object *news = json_object_new_object();
    put_int(news, "level", growth_level(host->world->growth.xp));
    put_int(news, "session_count", sessions->count);
    json_object *now = put_array(news, "now");
    for (int i = sessions->count - 1; i >= MAX(sessions->count - MOST_SESSIONS, 0); i--) {
        const Session *session = &sessions->list[i];
        char who[WHO_BYTES];
        agent_name_who(who, session->agent, session->project);
        json_object *entry = append_entry(now, who, session->state, session->result);
        put_int(entry, "for_minutes", (host->steady_clock(host) - session->since) / MINUTE);
        put_bool(entry, "unseen_by_user", session->is_unseen);
    }
    json_object *lately = put_array(news, "lately");
    for (const Happening *each = journal->list; each < journal->list + journal->count; each++) {
        put_int(append_entry(lately, each->who, each->state, each->result), "minutes_ago",
                MAX(host->wall_clock(host) - each->wall_time, 0) / MINUTE);
    }
    return news;
}
