#include "modules/agent_link/terminals.h"

#include <glib/gi18n.h>
#include <string.h>

#include "agents/process.h"
#include "modules/agent_link/tmux.h"
#include "platform/system/processes.h"

#define MOST_ANCESTORS 24
#define MOST_WINDOWS 64
#define OPENING_TAKES SECONDS(10)
#define LOOK_EVERY SECONDS(1)

typedef enum Purpose {
    PURPOSE_LOCATE,
    PURPOSE_LOOK,
    PURPOSE_RAISE,
} Purpose;

typedef struct Search {
    ModuleHost *host;
    Purpose purpose;
    Session session;  /* As it was at the start. */
    uint32_t focused; /* The window that is looked at, or in which the turn has just begun. */
    TmuxClient client;
    /* The nearest first, and 0 after the last. Its own stop short of the tmux server. */
    int ancestors[MOST_ANCESTORS];
    int client_ancestors[MOST_ANCESTORS];
} Search;

typedef struct WindowList {
    int owner;
    int count;
    uint32_t ids[MOST_WINDOWS];
} WindowList;

typedef struct Finding {
    uint32_t window; /* Or 0, for this reason: */
    const char *fault;
    int owner;
    bool is_in_tmux;
} Finding;

static void list_ancestors(int ancestors[MOST_ANCESTORS], int pid, int stop) {
    for (int i = 0; i < MOST_ANCESTORS - 1 && pid > 1 && pid != stop; i++) {
        int parent = process_facts(pid).parent;
        ancestors[i] = parent ? pid : 0;
        pid = parent;
    }
}

static void trace_processes(void *job) {
    Search *search = job;
    const Session *session = &search->session;
    int pid = session->terminal.pid;
    if (tmux_holds(&session->terminal)) {
        search->client = tmux_find_client(&session->terminal);
        list_ancestors(search->client_ancestors, search->client.pid, 0);
    } else if (!pid) {
        pid = process_find_on_terminal(session->agent, session->project);
    }
    list_ancestors(search->ancestors, pid, search->client.server);
}

/* Those of the first process that has any. */
static WindowList windows_of(Platform *platform, const int *pids) {
    WindowList list = {0};
    for (; list.count == 0 && *pids; pids++) {
        list.owner = *pids;
        list.count = platform->ops->list_windows_of(platform, *pids, list.ids, MOST_WINDOWS);
    }
    return list;
}

static bool has_window(const WindowList *list, uint32_t id) {
    for (int i = 0; i < list->count; i++) {
        if (list->ids[i] == id) {
            return true;
        }
    }
    return false;
}

/* A sandboxed terminal's windows bear another process id, and an ended session has no ancestors.
 * But a closed window's id goes to the next program, so an id alone proves nothing for long. */
static Finding recall_window(const Search *search) {
    const Session *session = &search->session;
    if (session->window_owner) {
        WindowList list = windows_of(search->host->platform, (int[]){session->window_owner, 0});
        return (Finding){has_window(&list, session->window) ? session->window : 0,
                         _("Its terminal has closed"), session->window_owner};
    }
    uint32_t named = search->ancestors[0] ? (uint32_t)session->terminal.window : 0;
    const DeskWindow *in_view = desk_window(&search->host->platform->desk, named);
    return (Finding){in_view ? named : 0,
                     session->terminal.pid ? _("It has no window on this desktop")
                                           : _("It has not said which terminal it is in"),
                     in_view ? in_view->pid : 0};
}

/* The terminal is the nearest ancestor that has windows, and may have many. */
static Finding choose_window(const Search *search) {
    const Session *session = &search->session;
    WindowList list = windows_of(search->host->platform, search->ancestors);
    /* A terminal or editor that was started in a pane inherits the pane's variables. */
    bool is_in_tmux = tmux_holds(&session->terminal) && list.count == 0;
    if (is_in_tmux) {
        list = windows_of(search->host->platform, search->client_ancestors);
    } else if (list.count == 0) {
        return recall_window(search);
    }
    /* In tmux, WINDOWID is that of whichever terminal started the server. */
    const uint32_t clues[] = {is_in_tmux ? 0 : (uint32_t)session->terminal.window, session->window,
                              search->focused, list.count == 1 ? list.ids[0] : 0};
    for (int i = 0; i < LENGTH_OF(clues); i++) {
        if (has_window(&list, clues[i])) {
            return (Finding){clues[i], _("Its terminal has closed"), list.owner, is_in_tmux};
        }
    }
    return (Finding){0,
                     list.count > 0 ? _("Cannot tell which of its terminal's windows it is in")
                     : search->client.pid ? _("It has no window on this desktop")
                                          : _("No terminal is attached to its tmux"),
                     .is_in_tmux = is_in_tmux};
}

/* Only tmux tells which of the sessions in one window is in front. */
static bool may_be_in_hidden_tab(const Sessions *sessions, const Session *session,
                                 bool is_in_tmux) {
    const Session *other = NULL;
    for (int i = 0; (other = sessions_at(sessions, i)); i++) {
        bool is_reused = other->window_owner && session->window_owner &&
                         other->window_owner != session->window_owner;
        if (other->window == session->window && !is_reused &&
            session_key(other) != session_key(session) &&
            !(is_in_tmux && tmux_holds(&other->terminal))) {
            return true;
        }
    }
    return false;
}

static bool is_in_sight(const Search *search, Finding found) {
    return found.window == search->focused && (!found.is_in_tmux || search->client.shows_pane) &&
           !may_be_in_hidden_tab(&search->host->world->sessions, &search->session,
                                 found.is_in_tmux);
}

static void show_pane(void *job) {
    const Search *search = job;
    tmux_show_pane(&search->session.terminal, &search->client);
}

static void conclude(void *job) {
    g_autofree Search *search = job;
    ModuleHost *host = search->host;
    uint64_t key = session_key(&search->session);
    Finding found = choose_window(search);
    host->note_terminal(host, key, found.window, found.owner);
    if (search->purpose == PURPOSE_RAISE && found.is_in_tmux && search->client.pid) {
        host->run_job(host, show_pane, g_free, g_memdup2(search, sizeof *search));
    }
    if (search->purpose == PURPOSE_RAISE &&
        !host->platform->ops->raise_window(host->platform, found.window)) {
        host->say(host, found.fault);
    } else if (search->purpose == PURPOSE_RAISE ||
               (search->purpose == PURPOSE_LOOK && is_in_sight(search, found))) {
        host->mark_seen(host, key);
    }
}

/* By the platform's desk, since the world's has no windows in stream capture mode. */
static uint32_t focused_window(const ModuleHost *host) {
    const DeskWindow *window = desk_focused_window(&host->platform->desk);
    return window ? window->id : 0;
}

static void search_for(Terminals *terminals, const Session *session, Purpose purpose) {
    ModuleHost *host = terminals->host;
    bool has_just_begun =
        session->turn_began == host->world->senses.now && session_is_busy(session);
    Search search = {host, purpose, *session,
                     has_just_begun || purpose == PURPOSE_LOOK ? focused_window(host) : 0};
    host->run_job(host, trace_processes, conclude, g_memdup2(&search, sizeof search));
}

static bool is_local(const Terminals *terminals, const Session *session) {
    return terminals->origin[0] && strcmp(session->origin, terminals->origin) == 0;
}

void terminals_init(Terminals *terminals, ModuleHost *host) {
    *terminals = (Terminals){host, .looked_at = TIME_LONG_AGO};
    process_get_origin(terminals->origin);
}

/* A terminal may start its command before its window is up. */
void terminals_follow_windows(Terminals *terminals) {
    const World *world = terminals->host->world;
    const Desk *desk = &terminals->host->platform->desk;
    uint32_t sum = 0;
    for (int i = 0; i < desk->window_count; i++) {
        sum += desk->windows[i].id + (uint32_t)desk->windows[i].pid;
    }
    for (int i = 0; sum != terminals->known_windows && i < world->sessions.count; i++) {
        const Session *session = &world->sessions.list[i];
        if (!session->window && session->terminal.pid && is_local(terminals, session) &&
            world->senses.now < session->last_heard + OPENING_TAKES) {
            search_for(terminals, session, PURPOSE_LOCATE);
        }
    }
    terminals->known_windows = sum;
}

void terminals_follow_sessions(Terminals *terminals) {
    ModuleHost *host = terminals->host;
    const Session *session = NULL;
    for (int i = 0; (session = sessions_at(&host->world->sessions, i)); i++) {
        if (session->seeks_window && is_local(terminals, session)) {
            host->note_terminal(host, session_key(session), session->window, session->window_owner);
            search_for(terminals, session, PURPOSE_LOCATE);
        }
    }
}

/* A terminal that has the focus is not looked at until the user does something. */
void terminals_follow_user(Terminals *terminals) {
    ModuleHost *host = terminals->host;
    const Senses *senses = &host->world->senses;
    Time present_at = MAX(senses->typed_at, senses->pointer_moved_at);
    bool is_due = present_at > terminals->looked_at + LOOK_EVERY &&
                  presence_holds(senses->presence, senses->now);
    uint32_t focused = is_due ? focused_window(host) : 0;
    const Sessions *sessions = &host->world->sessions;
    /* From the end, as one that has ended leaves the list once it is seen. */
    for (int i = sessions->count + sessions->departed_count - 1; focused && i >= 0; i--) {
        const Session *session = sessions_at(sessions, i);
        if (session->is_unseen && session->window == focused && present_at > session->result_at &&
            !may_be_in_hidden_tab(sessions, session, tmux_holds(&session->terminal))) {
            terminals->looked_at = present_at;
            search_for(terminals, session, PURPOSE_LOOK);
        }
    }
}

void terminals_raise(Terminals *terminals, uint64_t session) {
    ModuleHost *host = terminals->host;
    const Session *found = sessions_find(&host->world->sessions, session);
    if (found && is_local(terminals, found)) {
        search_for(terminals, found, PURPOSE_RAISE);
    } else if (found) {
        host->say(host, found->origin[0] ? _("It runs on another machine or in a container")
                                         : _("It has not said which terminal it is in"));
    }
}
