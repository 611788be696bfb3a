/* perch run: a command behaves as it would alone, and the pet shows it as work. */
#include <errno.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "agents/event_json.h"
#include "cli/cli.h"
#include "ipc/client.h"
#include "ipc/text.h"

/* The command must not wait on a pet that hangs. */
#define REPORT_TIMEOUT_MS 200
/* Keeps a long command from going stale, and tells a pet that started since. */
#define REMIND_SECONDS 30
/* So that one that is over, or was killed with no chance to say so, is soon forgotten. */
#define EXPIRY_SECONDS (3 * REMIND_SECONDS)
#define STATUS_CANNOT_RUN 126
#define STATUS_NOT_FOUND 127

static const int PASSED_ON[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2, SIGALRM};

/* Only the program is named, as its arguments may hold secrets. */
static void report(const char *program, EventKind kind, const char *outcome) {
    g_autofree char *folder = g_get_current_dir();
    g_autofree char *project = g_path_get_basename(folder);
    g_autofree char *name = g_path_get_basename(program);
    g_autofree char *text = g_strconcat(name, " ", outcome, NULL);
    AgentEvent event = {.kind = kind, .agent = "run", .expires = EXPIRY_SECONDS};
    g_snprintf(event.session, sizeof event.session, "%d", (int)getpid());
    text_fit(event.project, sizeof event.project, project);
    text_fit(event.text, sizeof event.text, text);
    json_object *request = agent_event_to_request(&event);
    agent_event_put_own_terminal(request);
    json_object_put(ipc_call(request, REPORT_TIMEOUT_MS, NULL));
}

static int wait_for(pid_t child, const char *program, const sigset_t *signals) {
    int status = 0;
    while (waitpid(child, &status, WNOHANG) == 0) {
        siginfo_t signal_info;
        int received = sigtimedwait(signals, &signal_info, &(struct timespec){REMIND_SECONDS});
        if (received < 0 && errno == EAGAIN) {
            report(program, EVENT_WORKING, "");
        }
        /* The terminal's signals go to the whole group, so the child has those already. */
        if (received > 0 && received != SIGCHLD && signal_info.si_code != SI_KERNEL) {
            kill(child, received);
        }
    }
    return status;
}

/* So that the caller sees the same death, and a shell loop stops at Ctrl-C. */
static int die_by(int signal_number) {
    sigset_t only;
    sigemptyset(&only);
    sigaddset(&only, signal_number);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0});
    signal(signal_number, SIG_DFL);
    sigprocmask(SIG_UNBLOCK, &only, NULL);
    raise(signal_number);
    return 128 + signal_number;
}

static int spawn(char **command, const sigset_t *mask, pid_t *child) {
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, mask);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
    int failure = posix_spawnp(child, command[0], NULL, &attributes, command, environ);
    if (failure == ENOEXEC) {
        /* A script with no #! line, which any shell would run. */
        g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
        g_strv_builder_add_many(builder, "sh", "-c", "exec \"$0\" \"$@\"", NULL);
        g_strv_builder_addv(builder, (const char **)command);
        g_auto(GStrv) through_shell = g_strv_builder_end(builder);
        failure = posix_spawn(child, "/bin/sh", NULL, &attributes, through_shell, environ);
    }
    posix_spawnattr_destroy(&attributes);
    return failure;
}

int command_run(int argc, char **argv) {
    char **command = argv + 1 + (argc > 1 && strcmp(argv[1], "--") == 0);
    if (!command[0]) {
        return cli_wrong_usage(_("the command is missing"));
    }
    sigset_t signals;
    sigset_t original;
    sigemptyset(&signals);
    sigaddset(&signals, SIGCHLD);
    for (size_t i = 0; i < G_N_ELEMENTS(PASSED_ON); i++) {
        sigaddset(&signals, PASSED_ON[i]);
    }
    signal(SIGCHLD, SIG_DFL);
    sigprocmask(SIG_BLOCK, &signals, &original);

    report(command[0], EVENT_WORKING, "");
    pid_t child = 0;
    int failure = spawn(command, &original, &child);
    if (failure != 0) {
        report(command[0], EVENT_ERROR, _("could not be run"));
        cli_warn(_("cannot run %s: %s; check its name and mode"), command[0], g_strerror(failure));
        return failure == ENOENT ? STATUS_NOT_FOUND : STATUS_CANNOT_RUN;
    }
    int status = wait_for(child, command[0], &signals);
    if (WIFSIGNALED(status)) {
        int killer = WTERMSIG(status);
        bool was_asked = killer == SIGINT || killer == SIGTERM || killer == SIGHUP;
        report(command[0], was_asked || killer == SIGPIPE ? EVENT_ENDED : EVENT_ERROR,
               _("was killed"));
        return die_by(killer);
    }
    int code = WEXITSTATUS(status);
    g_autofree char *outcome = g_strdup_printf(_("exited with status %d"), code);
    report(command[0], code == 0 ? EVENT_FINISHED : EVENT_ERROR, code == 0 ? "" : outcome);
    return code;
}
