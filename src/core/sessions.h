/* Every session, and the one status that they add up to. */
#pragma once

#include "core/growth.h"
#include "core/status.h"

/* One more pushes out the least urgent, longest silent one. */
#define SESSIONS_MAX 256
#define SESSIONS_MAX_DEPARTED 16
#define RESULT_SHOWS_FOR SECONDS(3)
#define FAILURE_SHOWS_FOR SECONDS(8)
/* An interrupted or killed agent sends nothing, but neither does a long tool call. */
#define WORK_GOES_STALE_AFTER SECONDS(60 * 60)
#define SESSION_FORGOTTEN_AFTER SECONDS(12 * 60 * 60)

/* What an event gives the pet to react to. */
typedef enum News {
    NEWS_NONE,
    NEWS_STARTED,
    NEWS_NEEDS_YOU,
    NEWS_VERIFIED,
    NEWS_FINISHED,
    NEWS_APPLIED,
    NEWS_FAILED,
} News;

typedef struct Sessions {
    int count;
    Session list[SESSIONS_MAX]; /* Oldest first. */
    /* Ended, and so dropped from the list, before the user saw how their last turn went. */
    int departed_count;
    Session departed[SESSIONS_MAX_DEPARTED];
} Sessions;

typedef struct Bulletin {
    News news;
    Status words;
    const Session *session; /* Whose news it is, until the next event. */
    TurnResult result;
    bool is_error; /* The turn broke off, rather than ended with a check that fails. */
    bool ends_failure;
    bool tool_failed;
    bool has_deed;
    Deed deed;
    uint64_t deed_id; /* 0 if nothing tells it from another. */
} Bulletin;

Bulletin sessions_apply(Sessions *sessions, const AgentEvent *given, Time now);
/* Those in the list, then the departed, then NULL. */
const Session *sessions_at(const Sessions *sessions, int index);
/* By session_key(). NULL if it has gone. */
Session *sessions_find(const Sessions *sessions, uint64_t key);
void sessions_mark_seen(Sessions *sessions, uint64_t key);

/* Lets go of what has been silent too long. Returns whether anything changed. */
bool sessions_expire(Sessions *sessions, Time now);

/* NULL if all is quiet. `as_urgent` gets the number of others of its rank. */
const Session *sessions_most_urgent(const Sessions *sessions, Time now, int *as_urgent);
/* As if it were the only one. */
Status session_status(const Session *session, Time now);
/* The most urgent session wins. */
Status sessions_status(const Sessions *sessions, Time now);
/* When time alone next changes the status or the list. */
Time sessions_next_change(const Sessions *sessions, Time now);
