#include "import/confine.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "import/draft.h"
#include "import/report.h"
#include "platform/confinement.h"
#include "platform/system/self.h"

#define MEMORY_MIB 2048
#define CPU_SECONDS 600
#define WALL_SECONDS 1800
#define EXIT_NO_MEMORY 3

static const int INTERRUPTIONS[] = {SIGINT, SIGTERM, SIGHUP, SIGPIPE};

static volatile sig_atomic_t is_interrupted;
static volatile sig_atomic_t child;

static void interrupt(int number G_GNUC_UNUSED) {
    is_interrupted = true;
    if (child > 0) {
        kill(child, SIGKILL);
    }
}

static void handle_interruptions(void (*handler)(int)) {
    for (int i = 0; i < LENGTH_OF(INTERRUPTIONS); i++) {
        signal(INTERRUPTIONS[i], handler);
    }
}

void confine_start(void) {
    handle_interruptions(interrupt);
    signal(SIGCHLD, SIG_DFL);
    /* A write past the user's own limit then fails like one to a full disk. */
    signal(SIGXFSZ, SIG_IGN);
    self_follow_parent(SIGTERM);
    self_adopt_orphans();
}

bool confine_is_interrupted(void) {
    return is_interrupted;
}

void confine_stop_clock(void) {
    alarm(0);
}

/* GLib ends the program by way of this when it gets no memory. */
static void on_fatal(const char *domain, GLogLevelFlags level, const char *message, void *data) {
    if (strstr(message, "failed to allocate")) {
        _exit(EXIT_NO_MEMORY);
    }
    g_log_default_handler(domain, level, message, data);
}

static void enter_confinement(pid_t parent) {
    handle_interruptions(SIG_DFL);
    self_follow_parent(SIGKILL);
    if (getppid() != parent) {
        _exit(EXIT_FAILURE);
    }
    g_log_set_handler("GLib", G_LOG_LEVEL_ERROR | G_LOG_FLAG_FATAL, on_fatal, NULL);
    confinement_enter(MEMORY_MIB, CPU_SECONDS, WALL_SECONDS);
}

static GError *explain(int status) {
    int number = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    if (is_interrupted) {
        return g_error_new(IMPORT_ERROR, IMPORT_ERROR_REFUSED, _("the import was interrupted"));
    }
    if (number == SIGXCPU || number == SIGALRM) {
        return g_error_new(
            IMPORT_ERROR, IMPORT_ERROR_REFUSED, _("it took longer than the time limit of %d s"),
            number == SIGXCPU ? (int)confinement_limit(RLIMIT_CPU, CPU_SECONDS) : WALL_SECONDS);
    }
    if (number) {
        return g_error_new(IMPORT_ERROR, IMPORT_ERROR_REFUSED,
                           _("the importer was stopped while it read this (%s)"),
                           g_strsignal(number));
    }
    return g_error_new(IMPORT_ERROR, IMPORT_ERROR_REFUSED,
                       _("it needs more than the memory limit of %d MiB"),
                       (int)(confinement_limit(RLIMIT_DATA, (rlim_t)MEMORY_MIB << 20) >> 20));
}

bool confine(const char *subject, bool (*work)(const void *data), const void *data) {
    pid_t parent = getpid();
    pid_t forked = fork();
    if (forked == 0) {
        enter_confinement(parent);
        _exit(work(data) ? EXIT_SUCCESS : EXIT_FAILURE);
    }
    child = forked;
    if (is_interrupted) {
        interrupt(0);
    }
    int status = 0;
    g_autoptr(GError) error = NULL;
    if (forked < 0 || TEMP_FAILURE_RETRY(waitpid(forked, &status, 0)) < 0) {
        error = g_error_new_literal(IMPORT_ERROR, IMPORT_ERROR_REFUSED, g_strerror(errno));
    } else if (WIFSIGNALED(status) || WEXITSTATUS(status) == EXIT_NO_MEMORY) {
        error = explain(status);
    }
    child = 0;
    /* Its own children die with it, and must have stopped writing before anything is tidied. */
    while (TEMP_FAILURE_RETRY(wait(NULL)) > 0) {
    }
    return error ? report_error(subject, error) : status == 0;
}
