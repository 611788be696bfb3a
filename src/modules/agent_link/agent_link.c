/* Watches each local session's process and state file, by events alone. */
#include <errno.h>
#include <glib-unix.h>
#include <gmodule.h>
#include <string.h>
#include <sys/inotify.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "agents/process.h"
#include "modules/agent_link/notifier.h"
#include "modules/agent_link/remote.h"
#include "modules/agent_link/state_file.h"
#include "modules/module.h"

/* A file says "idle" just before the hook says how the turn ended, so the hook gets a head start.
 */
#define SETTLE_MS 1200

typedef struct Link {
    ModuleHost *host;
    char origin[AGENT_ID_BYTES];
    GHashTable *processes; /* By pid. */
    GHashTable *folders;   /* Path to inotify watch. */
    int inotify;
    IpcServer *remote;
    Notifier *notifier;
    guint inotify_source;
    guint settle_source;
} Link;

typedef struct Process {
    Link *link;
    int pid;
    int fd;
    guint source;
} Process;

typedef struct Reading {
    Link *link;
    Session session; /* As it was when the file was read. */
    Verdict verdict;
} Reading;

/* NULL ends the list. */
static const Session *session_at(const Link *link, int index) {
    const Sessions *sessions = &link->host->world->sessions;
    return index < sessions->count ? &sessions->list[index] : NULL;
}

static bool is_local(const Link *link, const Session *session) {
    return link->origin[0] && strcmp(session->origin, link->origin) == 0;
}

static bool has_file_to_read(const Link *link, const Session *session) {
    return is_local(link, session) && session->state_file[0] == '/' && session_is_busy(session);
}

static AgentEvent event_for(const Session *session, EventKind kind) {
    AgentEvent event = {.kind = kind};
    memcpy(event.agent, session->agent, sizeof event.agent);
    memcpy(event.session, session->id, sizeof event.session);
    return event;
}

static gboolean on_death(void *user_data) {
    Process *process = user_data;
    Link *link = process->link;
    int pid = process->pid;
    /* An event changes the list and may free `process`, so they are gathered first. */
    g_autoptr(GArray) ends = g_array_new(false, false, sizeof(AgentEvent));
    const Session *session = NULL;
    process->source = 0;
    for (int i = 0; (session = session_at(link, i)); i++) {
        if (session->pid == pid && is_local(link, session)) {
            AgentEvent event = event_for(session, EVENT_ENDED);
            g_array_append_val(ends, event);
        }
    }
    for (guint i = 0; i < ends->len; i++) {
        link->host->send_event(link->host, &g_array_index(ends, AgentEvent, i));
    }
    g_hash_table_remove(link->processes, GINT_TO_POINTER(pid));
    return G_SOURCE_REMOVE;
}

static gboolean on_process_exit(int fd, GIOCondition condition, void *process) {
    (void)fd;
    (void)condition;
    return on_death(process);
}

static Process *process_new(Link *link, int pid) {
    Process *process = g_new(Process, 1);
    *process = (Process){link, pid, (int)syscall(SYS_pidfd_open, pid, 0)};
    if (process->fd >= 0) {
        process->source = g_unix_fd_add(process->fd, G_IO_IN, on_process_exit, process);
    } else if (errno == ESRCH) {
        process->source = g_idle_add(on_death, process);
    }
    return process;
}

static void process_free(void *data) {
    Process *process = data;
    g_clear_handle_id(&process->source, g_source_remove);
    if (process->fd >= 0) {
        close(process->fd);
    }
    g_free(process);
}

static void read_file(void *job) {
    Reading *reading = job;
    reading->verdict = state_file_read(&reading->session);
}

static bool is_unchanged(Link *link, const Session *then) {
    const Session *now = NULL;
    for (int i = 0; (now = session_at(link, i)); i++) {
        if (strcmp(now->id, then->id) == 0 && strcmp(now->agent, then->agent) == 0) {
            return now->last_heard == then->last_heard;
        }
    }
    return false;
}

static void act_on_file(void *job) {
    g_autofree Reading *reading = job;
    const Session *session = &reading->session;
    AgentEvent event = event_for(session, EVENT_IDLE);
    /* The file speaks for the agent itself, not for helpers in the background. */
    event.settles = SETTLES_OWN;
    if (reading->verdict == VERDICT_API_ERROR) {
        event.kind = EVENT_ERROR;
        g_strlcpy(event.text, "the API request failed", sizeof event.text);
    } else if (reading->verdict == VERDICT_BUSY && session->state == SESSION_NEEDS_YOU &&
               session->helpers == 0) {
        event.kind = EVENT_WORKING;
    } else if (reading->verdict != VERDICT_IDLE || session->helpers > 0 || session->has_stopped) {
        return;
    }
    if (is_unchanged(reading->link, session)) {
        reading->link->host->send_event(reading->link->host, &event);
    }
}

/* A session that has spoken since the wait began is left for the next round. */
static gboolean on_settled(void *user_data) {
    Link *link = user_data;
    Time quiet_since = g_get_monotonic_time() - MILLISECONDS(SETTLE_MS);
    const Session *session = NULL;
    bool waits_again = false;
    for (int i = 0; (session = session_at(link, i)); i++) {
        if (has_file_to_read(link, session) && session->last_heard > quiet_since) {
            waits_again = true;
        } else if (has_file_to_read(link, session)) {
            link->host->run_job(link->host, read_file, act_on_file,
                                g_memdup2(&(Reading){link, *session}, sizeof(Reading)));
        }
    }
    link->settle_source = waits_again ? link->settle_source : 0;
    return waits_again;
}

static void read_files_soon(Link *link) {
    if (!link->settle_source) {
        link->settle_source = g_timeout_add(SETTLE_MS, on_settled, link);
    }
}

static gboolean on_file_change(int fd, GIOCondition condition, void *link) {
    (void)condition;
    _Alignas(struct inotify_event) char events[4096];
    if (read(fd, events, sizeof events) > 0) {
        read_files_soon(link);
    }
    return G_SOURCE_CONTINUE;
}

static void follow_processes(Link *link) {
    GHashTable *old = link->processes;
    const Session *session = NULL;
    link->processes = g_hash_table_new_full(NULL, NULL, NULL, process_free);
    for (int i = 0; (session = session_at(link, i)); i++) {
        void *pid = GINT_TO_POINTER(session->pid);
        void *process = NULL;
        if (session->pid > 0 && is_local(link, session) &&
            !g_hash_table_contains(link->processes, pid)) {
            bool is_known = g_hash_table_steal_extended(old, pid, NULL, &process);
            g_hash_table_insert(link->processes, pid,
                                is_known ? process : process_new(link, session->pid));
        }
    }
    g_hash_table_unref(old);
}

/* Folders rather than files, since a file may be replaced or not be there yet. */
static void follow_folders(Link *link) {
    g_autoptr(GHashTable) old = link->folders;
    const Session *session = NULL;
    link->folders = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (int i = 0; (session = session_at(link, i)); i++) {
        g_autofree char *folder =
            has_file_to_read(link, session) ? g_path_get_dirname(session->state_file) : NULL;
        if (!folder || g_hash_table_contains(link->folders, folder)) {
            continue;
        }
        int watch = GPOINTER_TO_INT(g_hash_table_lookup(old, folder));
        g_hash_table_remove(old, folder);
        if (watch <= 0) {
            watch = inotify_add_watch(link->inotify, folder, IN_MODIFY | IN_MOVED_TO);
            read_files_soon(link);
        }
        g_hash_table_insert(link->folders, g_steal_pointer(&folder), GINT_TO_POINTER(watch));
    }
    GHashTableIter unwanted;
    void *watch = NULL;
    for (g_hash_table_iter_init(&unwanted, old); g_hash_table_iter_next(&unwanted, NULL, &watch);) {
        inotify_rm_watch(link->inotify, GPOINTER_TO_INT(watch));
    }
}

static void sessions_changed(void *state) {
    follow_processes(state);
    follow_folders(state);
}

/* A pet that a fullscreen window hides cannot call for you. */
static void update(void *state) {
    const Link *link = state;
    const World *world = link->host->world;
    bool is_due = world->status.tone == TONE_ATTENTION && world->pets[0].is_covered &&
                  link->host->settings->notifies;
    notifier_show(link->notifier, is_due ? world->status.line : NULL);
}

static void *start(ModuleHost *host, GError **error) {
    int inotify = inotify_init1(IN_CLOEXEC | IN_NONBLOCK);
    if (inotify < 0) {
        g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_FAILED, "cannot watch files: %s",
                    g_strerror(errno));
        return NULL;
    }
    IpcServer *remote = remote_listen(host, error);
    if (!remote) {
        close(inotify);
        return NULL;
    }
    Link *link = g_new(Link, 1);
    *link = (Link){host,
                   "",
                   g_hash_table_new(NULL, NULL),
                   g_hash_table_new(g_str_hash, g_str_equal),
                   inotify,
                   remote,
                   notifier_new()};
    link->inotify_source = g_unix_fd_add(inotify, G_IO_IN, on_file_change, link);
    process_get_origin(link->origin);
    return link;
}

static void stop(void *state) {
    Link *link = state;
    g_clear_handle_id(&link->settle_source, g_source_remove);
    g_source_remove(link->inotify_source);
    ipc_server_free(link->remote);
    notifier_free(link->notifier);
    g_hash_table_unref(link->processes);
    g_hash_table_unref(link->folders);
    close(link->inotify);
    g_free(link);
}

G_MODULE_EXPORT const Module PERCH_MODULE = {PERCH_VERSION, start, stop, sessions_changed, update};
