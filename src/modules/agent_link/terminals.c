#include "modules/agent_link/terminals.h"

#include <string.h>

#include "agents/process.h"
#include "modules/agent_link/tmux.h"

#define MOST_ANCESTORS 24
#define MOST_WINDOWS 64
#define LOOK_EVERY SECONDS(1)

typedef enum Purpose {
    PURPOSE_LOCATE,
    PURPOSE_LOOK,
    PURPOSE_RAISE,
} Purpose;

typedef struct Search {
    ModuleHost *host;
    Purpose purpose;
    Session session;      /* As it was at the start. */
    uint32_t prompted_in; /* The focused window, if the turn has just begun. */
    TmuxClient client;
    int ancestors[MOST_ANCESTORS]; /* The nearest first, and 0 after the last. */
} Search;

static void trace_processes(void *job) {
    Search *search = job;
    const Session *session = &search->session;
    int pid = session->terminal.pid;
    if (tmux_holds(&session->terminal)) {
        search->client = tmux_find_client(&session->terminal);
        pid = search->client.pid;
    } else if (!pid) {
        pid = process_find_on_terminal(session->agent, session->project);
    }
    if (search->purpose == PURPOSE_RAISE && search->client.pid) {
        tmux_show_pane(&session->terminal, &search->client);
    }
    for (int i = 0; i < MOST_ANCESTORS - 1 && pid > 1; i++) {
        search->ancestors[i] = pid;
        pid = process_parent(pid);
    }
}

/* The terminal is the nearest ancestor that has windows, and may have many. */
static uint32_t choose_window(const Search *search, const char **fault) {
    Platform *platform = search->host->platform;
    const Session *session = &search->session;
    bool is_in_tmux = tmux_holds(&session->terminal);
    /* In tmux, WINDOWID is that of whichever terminal started the server. */
    uint32_t named = is_in_tmux ? 0 : (uint32_t)session->terminal.window;
    const uint32_t clues[] = {named, session->window, search->prompted_in};
    uint32_t ids[MOST_WINDOWS];
    int count = 0;
    for (int i = 0; count == 0 && search->ancestors[i]; i++) {
        count = platform->ops->list_windows_of(platform, search->ancestors[i], ids, MOST_WINDOWS);
    }
    for (int clue = 0; clue < LENGTH_OF(clues); clue++) {
        for (int i = 0; i < count; i++) {
            if (ids[i] == clues[clue] || count == 1) {
                return ids[i];
            }
        }
    }
    *fault = count > 0 ? "Cannot tell which of its terminal's windows it is in"
             : is_in_tmux && !search->client.pid     ? "No terminal is attached to its tmux"
             : !is_in_tmux && !session->terminal.pid ? "It has not said which terminal it is in"
                                                     : "It has no window on this desktop";
    /* A sandboxed terminal's windows bear another process id, and an ended session has none. */
    return count > 0 || is_in_tmux ? 0 : named ? named : session->window;
}

static void conclude(void *job) {
    g_autofree Search *search = job;
    ModuleHost *host = search->host;
    uint64_t key = session_key(&search->session);
    const char *fault = "Its terminal has closed";
    uint32_t window = choose_window(search, &fault);
    host->note_terminal(host, key, window);
    if (search->purpose == PURPOSE_RAISE &&
        !host->platform->ops->raise_window(host->platform, window)) {
        host->say(host, fault);
    } else if (search->purpose == PURPOSE_RAISE ||
               (search->purpose == PURPOSE_LOOK && search->client.shows_pane &&
                window == search->session.window)) {
        host->mark_seen(host, key);
    }
}

static uint32_t focused_window(const World *world) {
    const DeskWindow *window = desk_focused_window(&world->desk);
    return window ? window->id : 0;
}

static void search_for(Terminals *terminals, const Session *session, Purpose purpose) {
    ModuleHost *host = terminals->host;
    bool has_just_begun =
        session->turn_began == host->world->senses.now && session_is_busy(session);
    Search search = {host, purpose, *session, has_just_begun ? focused_window(host->world) : 0};
    host->run_job(host, trace_processes, conclude, g_memdup2(&search, sizeof search));
}

static bool is_local(const Terminals *terminals, const Session *session) {
    return terminals->origin[0] && strcmp(session->origin, terminals->origin) == 0;
}

void terminals_init(Terminals *terminals, ModuleHost *host) {
    *terminals = (Terminals){host, .looked_at = TIME_LONG_AGO};
    process_get_origin(terminals->origin);
}

void terminals_follow_sessions(Terminals *terminals) {
    ModuleHost *host = terminals->host;
    const Session *session = NULL;
    for (int i = 0; (session = sessions_at(&host->world->sessions, i)); i++) {
        if (session->seeks_window && is_local(terminals, session)) {
            host->note_terminal(host, session_key(session), session->window);
            search_for(terminals, session, PURPOSE_LOCATE);
        }
    }
}

/* A terminal that has the focus is not looked at until the user does something. */
void terminals_follow_user(Terminals *terminals) {
    ModuleHost *host = terminals->host;
    const Senses *senses = &host->world->senses;
    Time present_at = MAX(senses->typed_at, senses->pointer_moved_at);
    uint32_t focused =
        present_at > terminals->looked_at + LOOK_EVERY ? focused_window(host->world) : 0;
    const Sessions *sessions = &host->world->sessions;
    /* From the end, as one that has ended leaves the list once it is seen. */
    for (int i = sessions->count + sessions->departed_count - 1; focused && i >= 0; i--) {
        const Session *session = sessions_at(sessions, i);
        if (!session->is_unseen || session->window != focused || present_at <= session->result_at) {
            continue;
        }
        if (tmux_holds(&session->terminal)) {
            terminals->looked_at = present_at;
            search_for(terminals, session, PURPOSE_LOOK);
        } else {
            host->mark_seen(host, session_key(session));
        }
    }
}

void terminals_raise(Terminals *terminals, uint64_t session) {
    ModuleHost *host = terminals->host;
    const Session *found = sessions_find(&host->world->sessions, session);
    if (found && is_local(terminals, found)) {
        search_for(terminals, found, PURPOSE_RAISE);
    } else if (found) {
        host->say(host, found->origin[0] ? "It runs on another machine or in a container"
                                         : "It has not said which terminal it is in");
    }
}
