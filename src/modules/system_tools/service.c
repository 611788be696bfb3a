#include "modules/system_tools/service.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <string.h>
#include <sys/file.h>

#include "ipc/protocol.h"
#include "platform/leaving.h"
#include "platform/system/processes.h"
#include "store/file_table.h"
#include "store/stored_file.h"

#define FIRST_MOMENT_MS 200
#define GLANCE_MS 20
#define HASH_MASK "\xff" /* Never in UTF-8. */
#define FAIL(error, ...) (g_set_error(error, IPC_ERROR, IPC_ERROR_FAILED, __VA_ARGS__), false)

bool service_runs(Service service) {
    return service.pid > 1 && service.start_time > 0 &&
           process_facts(service.pid).start_time == service.start_time;
}

static char *record_of(Service service) {
    g_autofree char *space = process_space();
    return g_strdup_printf("%d %" G_GINT64_FORMAT " %s\n", service.pid, service.start_time,
                           space ? space : "");
}

Service service_find(void) {
    g_autofree char *path = file_path_of(FILE_SERVICE_RECORD);
    g_autofree char *text = NULL;
    if (!g_file_get_contents(path, &text, NULL, NULL)) {
        return (Service){0};
    }
    char *rest = NULL;
    Service service = {(int)g_ascii_strtoll(text, &rest, 10)};
    service.start_time = g_ascii_strtoll(rest, NULL, 10);
    g_autofree char *expected = record_of(service);
    return strcmp(text, expected) == 0 && service_runs(service) ? service : (Service){0};
}

static bool ends_within(Service service, int milliseconds) {
    for (; milliseconds > 0 && service_runs(service); milliseconds -= GLANCE_MS) {
        g_usleep((gulong)GLANCE_MS * 1000);
    }
    return !service_runs(service);
}

static char **split(const char *command, GError **error) {
    char **words = NULL;
    /* GLib would take a # for a comment, and run less than the question showed. */
    g_autofree char *masked = g_strstrip(g_strdelimit(g_strdup(command), "#", *HASH_MASK));
    if (!g_shell_parse_argv(masked, NULL, &words, NULL)) {
        g_set_error_literal(error, IPC_ERROR, IPC_ERROR_FAILED,
                            *masked ? _("the service’s command has a quote that is not closed")
                                    : _("no service is set; give system_tools.service a command"));
    }
    for (char **word = words; word && *word; word++) {
        g_strdelimit(*word, HASH_MASK, '#');
        if (g_str_has_prefix(*word, "~/")) {
            g_autofree char *given = *word;
            *word = g_build_filename(g_get_home_dir(), given + 2, NULL);
        }
    }
    return words;
}

bool service_check_command(const char *command, GError **error) {
    g_auto(GStrv) words = split(command, error);
    return words != NULL;
}

/* In a session of its own it outlasts Perch's terminal, and its helpers can be ended with it. */
static void set_apart(void *data) {
    spawn_restore_signals(data);
    setsid();
}

static bool start_logged(char **words, const char *log_path, int log, GError **error) {
    g_autofree char *record_path = file_path_of(FILE_SERVICE_RECORD);
    g_autoptr(GError) failure = NULL;
    Service service = {0};
    if (service_find().pid) {
        return FAIL(error, _("the service is running already"));
    }
    if (process_is_leaving() || ftruncate(log, 0) != 0 ||
        !g_spawn_async_with_fds(g_get_home_dir(), words, NULL, G_SPAWN_SEARCH_PATH, set_apart, NULL,
                                &service.pid, -1, log, log, &failure)) {
        return FAIL(error, _("the service did not start: %s"),
                    failure ? failure->message : g_strerror(errno));
    }
    service.start_time = process_facts(service.pid).start_time;
    g_autofree char *record = record_of(service);
    if (!file_replace(record_path, record, error)) {
        /* Nothing could stop it later. */
        if (service_runs(service)) {
            kill(-service.pid, SIGTERM);
        }
        return false;
    }
    return !ends_within(service, FIRST_MOMENT_MS) ||
           FAIL(error, _("the service ended at once; its output is in %s"), log_path);
}

bool service_start(const char *command, GError **error) {
    g_auto(GStrv) words = split(command, error);
    g_autofree char *log_path = file_path_of(FILE_SERVICE_LOG);
    g_autofree char *folder = g_path_get_dirname(log_path);
    if (!words) {
        return false;
    }
    g_mkdir_with_parents(folder, 0700);
    int log = open(log_path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600);
    if (log < 0) {
        return FAIL(error, _("cannot write %s: %s"), log_path, g_strerror(errno));
    }
    /* Two starts at once would leave one process with no record. */
    flock(log, LOCK_EX);
    bool has_started = start_logged(words, log_path, log, error);
    flock(log, LOCK_UN);
    close(log);
    return has_started;
}

bool service_stop(int patience_ms, GError **error) {
    Service service = service_find();
    if (!service.pid) {
        return FAIL(error, _("no service that Perch started is running"));
    }
    kill(-service.pid, SIGTERM);
    return ends_within(service, patience_ms) ||
           FAIL(error, _("the service was asked to stop, but has not yet (process %d)"),
                service.pid);
}
