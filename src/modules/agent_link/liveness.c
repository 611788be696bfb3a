#include "modules/agent_link/liveness.h"

#include <errno.h>
#include <glib-unix.h>
#include <glib/gi18n.h>
#include <string.h>
#include <unistd.h>

#include "agents/event_json.h"
#include "agents/process.h"
#include "modules/agent_link/state_file.h"
#include "platform/system/file_watch.h"
#include "platform/system/processes.h"

/* A file says "idle" just before the hook says how the turn ended, so the hook gets a head start.
 */
#define SETTLE_MS 1200

struct Liveness {
    ModuleHost *host;
    char origin[AGENT_ID_BYTES];
    GHashTable *processes; /* By pid. */
    GHashTable *folders;   /* Path to its id in `changes`. */
    GArray *followed;      /* Copies of the sessions that have a file to read. */
    int changes;
    guint changes_source;
    guint settle_source;
};

typedef struct Process {
    Liveness *liveness;
    int pid;
    int fd;
    guint source;
} Process;

typedef struct Reading {
    Liveness *liveness;
    Session session; /* As it was when the file was read. */
    Verdict verdict;
} Reading;

/* NULL ends the list. */
static const Session *session_at(const Liveness *liveness, int index) {
    const Sessions *sessions = &liveness->host->world->sessions;
    return index < sessions->count ? &sessions->list[index] : NULL;
}

static bool is_local(const Liveness *liveness, const Session *session) {
    return liveness->origin[0] && strcmp(session->origin, liveness->origin) == 0;
}

static bool has_file_to_read(const Liveness *liveness, const Session *session) {
    return is_local(liveness, session) && session->state_file[0] == '/' && session_is_busy(session);
}

static AgentEvent event_for(const Session *session, EventKind kind) {
    AgentEvent event = {.kind = kind};
    memcpy(event.agent, session->agent, sizeof event.agent);
    memcpy(event.session, session->id, sizeof event.session);
    return event;
}

static gboolean on_death(void *user_data) {
    Process *process = user_data;
    Liveness *liveness = process->liveness;
    int pid = process->pid;
    /* An event changes the list and may free `process`, so they are gathered first. */
    g_autoptr(GArray) ends = g_array_new(false, false, sizeof(AgentEvent));
    const Session *session = NULL;
    process->source = 0;
    for (int i = 0; (session = session_at(liveness, i)); i++) {
        if (session->pid == pid && is_local(liveness, session)) {
            AgentEvent event = event_for(session, EVENT_ENDED);
            g_array_append_val(ends, event);
        }
    }
    for (guint i = 0; i < ends->len; i++) {
        liveness->host->send_event(liveness->host, &g_array_index(ends, AgentEvent, i));
    }
    g_hash_table_remove(liveness->processes, GINT_TO_POINTER(pid));
    return G_SOURCE_REMOVE;
}

static gboolean on_process_exit(int fd, GIOCondition condition, void *process) {
    (void)fd;
    (void)condition;
    return on_death(process);
}

static Process *process_new(Liveness *liveness, int pid) {
    Process *process = g_new(Process, 1);
    *process = (Process){liveness, pid, process_watch_exit(pid)};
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

static const Session *find_again(const Liveness *liveness, const Session *then) {
    const Session *now = NULL;
    for (int i = 0; (now = session_at(liveness, i)); i++) {
        if (strcmp(now->id, then->id) == 0 && strcmp(now->agent, then->agent) == 0) {
            break;
        }
    }
    return now;
}

static AgentEvent api_error_for(const Session *session) {
    AgentEvent event = event_for(session, EVENT_ERROR);
    agent_event_set_words(&event, N_("the API request failed"), "");
    return event;
}

static void act_on_file(void *job) {
    g_autofree Reading *reading = job;
    const Session *session = &reading->session;
    AgentEvent event = event_for(session, EVENT_IDLE);
    /* The file speaks for the agent itself, not for helpers in the background. */
    event.settles = SETTLES_OWN;
    if (reading->verdict == VERDICT_API_ERROR) {
        event = api_error_for(session);
    } else if (reading->verdict == VERDICT_CANCELLED) {
        event.settles = SETTLES_ALL;
    } else if (reading->verdict == VERDICT_BUSY && session->state == SESSION_NEEDS_YOU &&
               session->helpers == 0) {
        event.kind = EVENT_WORKING;
    } else if (reading->verdict != VERDICT_IDLE || session->helpers > 0 || session->has_stopped) {
        return;
    }
    const Session *now = find_again(reading->liveness, session);
    if (now && now->last_heard == session->last_heard) {
        reading->liveness->host->send_event(reading->liveness->host, &event);
    }
}

/* `codex exec` ends at once on an error, so its session comes back for long enough to tell. */
static void act_on_last_words(void *job) {
    g_autofree Reading *reading = job;
    const Session *session = &reading->session;
    if (reading->verdict == VERDICT_API_ERROR && !find_again(reading->liveness, session)) {
        AgentEvent event = api_error_for(session);
        memcpy(event.project, session->project, sizeof event.project);
        event.expires = (int)(FAILURE_SHOWS_FOR / SECONDS(1));
        reading->liveness->host->send_event(reading->liveness->host, &event);
    }
}

static void start_reading(Liveness *liveness, const Session *session, void (*act)(void *job)) {
    liveness->host->run_job(liveness->host, read_file, act,
                            g_memdup2(&(Reading){liveness, *session}, sizeof(Reading)));
}

/* A session that has spoken since the wait began is left for the next round. */
static gboolean on_settled(void *user_data) {
    Liveness *liveness = user_data;
    Time quiet_since = g_get_monotonic_time() - MILLISECONDS(SETTLE_MS);
    const Session *session = NULL;
    bool waits_again = false;
    for (int i = 0; (session = session_at(liveness, i)); i++) {
        if (has_file_to_read(liveness, session) && session->last_heard > quiet_since) {
            waits_again = true;
        } else if (has_file_to_read(liveness, session)) {
            start_reading(liveness, session, act_on_file);
            waits_again |= state_file_needs_polling(session);
        }
    }
    liveness->settle_source = waits_again ? liveness->settle_source : 0;
    return waits_again;
}

static void read_files_soon(Liveness *liveness) {
    if (!liveness->settle_source) {
        liveness->settle_source = g_timeout_add(SETTLE_MS, on_settled, liveness);
    }
}

static gboolean on_file_change(int fd, GIOCondition condition, void *liveness) {
    (void)condition;
    if (file_watch_read(fd, NULL, NULL)) {
        read_files_soon(liveness);
    }
    return G_SOURCE_CONTINUE;
}

static void follow_processes(Liveness *liveness) {
    GHashTable *old = liveness->processes;
    const Session *session = NULL;
    liveness->processes = g_hash_table_new_full(NULL, NULL, NULL, process_free);
    for (int i = 0; (session = session_at(liveness, i)); i++) {
        void *pid = GINT_TO_POINTER(session->pid);
        void *process = NULL;
        if (session->pid > 0 && is_local(liveness, session) &&
            !g_hash_table_contains(liveness->processes, pid)) {
            bool is_known = g_hash_table_steal_extended(old, pid, NULL, &process);
            g_hash_table_insert(liveness->processes, pid,
                                is_known ? process : process_new(liveness, session->pid));
        }
    }
    g_hash_table_unref(old);
}

/* Folders rather than files, since a file may be replaced or not be there yet. */
static void follow_folders(Liveness *liveness) {
    g_autoptr(GHashTable) old = liveness->folders;
    const Session *session = NULL;
    liveness->folders = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (int i = 0; (session = session_at(liveness, i)); i++) {
        g_autofree char *folder =
            has_file_to_read(liveness, session) ? g_path_get_dirname(session->state_file) : NULL;
        if (folder && state_file_needs_polling(session)) {
            read_files_soon(liveness);
        }
        if (!folder || g_hash_table_contains(liveness->folders, folder)) {
            continue;
        }
        int watch = GPOINTER_TO_INT(g_hash_table_lookup(old, folder));
        g_hash_table_remove(old, folder);
        if (watch <= 0) {
            watch = file_watch_add(liveness->changes, folder, FILE_GREW | FILE_MOVED_IN);
            read_files_soon(liveness);
        }
        g_hash_table_insert(liveness->folders, g_steal_pointer(&folder), GINT_TO_POINTER(watch));
    }
    GHashTableIter unwanted;
    void *watch = NULL;
    for (g_hash_table_iter_init(&unwanted, old); g_hash_table_iter_next(&unwanted, NULL, &watch);) {
        file_watch_remove(liveness->changes, GPOINTER_TO_INT(watch));
    }
}

/* A session that ends in the middle of a turn has its file read once more. */
static void follow_ends(Liveness *liveness) {
    const Session *session = NULL;
    for (guint i = 0; i < liveness->followed->len; i++) {
        session = &g_array_index(liveness->followed, Session, i);
        if (!find_again(liveness, session)) {
            start_reading(liveness, session, act_on_last_words);
        }
    }
    g_array_set_size(liveness->followed, 0);
    for (int i = 0; (session = session_at(liveness, i)); i++) {
        if (has_file_to_read(liveness, session)) {
            g_array_append_vals(liveness->followed, session, 1);
        }
    }
}

void liveness_follow_sessions(Liveness *liveness) {
    follow_ends(liveness);
    follow_processes(liveness);
    follow_folders(liveness);
}

Liveness *liveness_new(ModuleHost *host, GError **error) {
    int changes = file_watch_open();
    if (changes < 0) {
        g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_FAILED, _("cannot watch files: %s"),
                    g_strerror(errno));
        return NULL;
    }
    Liveness *liveness = g_new(Liveness, 1);
    *liveness = (Liveness){host,
                           "",
                           g_hash_table_new(NULL, NULL),
                           g_hash_table_new(g_str_hash, g_str_equal),
                           g_array_new(false, false, sizeof(Session)),
                           changes};
    liveness->changes_source = g_unix_fd_add(changes, G_IO_IN, on_file_change, liveness);
    process_get_origin(liveness->origin);
    return liveness;
}

void liveness_free(Liveness *liveness) {
    g_clear_handle_id(&liveness->settle_source, g_source_remove);
    g_source_remove(liveness->changes_source);
    g_hash_table_unref(liveness->processes);
    g_hash_table_unref(liveness->folders);
    g_array_unref(liveness->followed);
    close(liveness->changes);
    g_free(liveness);
}
