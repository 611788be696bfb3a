#include "agents/process.h"

#include <glib.h>
#include <string.h>
#include <unistd.h>

#define FARTHEST_ANCESTOR 5
/* In seconds. A hook's own shell is gone sooner. */
#define LASTING_SHELL 1.0

static char *read_proc(int pid, const char *name, size_t *length) {
    g_autofree char *path = g_strdup_printf("/proc/%d/%s", pid, name);
    char *text = NULL;
    return g_file_get_contents(path, &text, length, NULL) ? g_steal_pointer(&text) : NULL;
}

/* Counted from the first after the program's name, which may hold spaces. */
enum {
    STAT_PARENT = 2,
    STAT_TERMINAL = 5,
    STAT_STARTED = 20
};

static gint64 read_stat(int pid, int field) {
    g_autofree char *stat = read_proc(pid, "stat", NULL);
    const char *at = stat ? strrchr(stat, ')') : NULL;
    for (int i = 0; at && i < field; i++) {
        at = strchr(at + 1, ' ');
    }
    return at ? g_ascii_strtoll(at, NULL, 10) : 0;
}

int process_parent(int pid) {
    return (int)read_stat(pid, STAT_PARENT);
}

int64_t process_start_time(int pid) {
    g_autofree char *stat = read_proc(pid, "stat", NULL);
    const char *at = stat ? strrchr(stat, ')') : NULL;
    return at && !g_str_has_prefix(at, ") Z") ? read_stat(pid, STAT_STARTED) + 1 : 0;
}

/* The program, or the script after an interpreter and its options, such as "node gemini.js". */
static bool runs(int pid, const char *agent) {
    size_t length = 0;
    g_autofree char *words = read_proc(pid, "cmdline", &length);
    int seen = 0;
    for (size_t at = 0; at < length && seen < 2; at += strlen(words + at) + 1) {
        const char *slash = strrchr(words + at, '/');
        const char *name = slash ? slash + 1 : words + at;
        if (g_str_has_prefix(name, agent) && strchr(".", name[strlen(agent)])) {
            return true;
        }
        seen += words[at] != '-';
    }
    return false;
}

int process_find_agent(const char *agent) {
    int pid = getppid();
    for (int i = 0; i < FARTHEST_ANCESTOR && pid > 1; i++) {
        if (runs(pid, agent)) {
            return pid;
        }
        pid = process_parent(pid);
    }
    return 0;
}

void process_get_origin(char origin[AGENT_ID_BYTES]) {
    g_autofree char *boot = NULL;
    g_autofree char *space = g_file_read_link("/proc/self/ns/pid", NULL);
    origin[0] = '\0';
    if (space && g_file_get_contents("/proc/sys/kernel/random/boot_id", &boot, NULL, NULL)) {
        g_snprintf(origin, AGENT_ID_BYTES, "%s %s", g_strchomp(boot), space);
    }
}

int process_find_on_terminal(const char *agent, const char *project) {
    g_autoptr(GDir) processes = g_dir_open("/proc", 0, NULL);
    int found = 0;
    for (const char *name = NULL; processes && (name = g_dir_read_name(processes));) {
        int pid = (int)g_ascii_strtoll(name, NULL, 10);
        gint64 terminal = pid > 0 && runs(pid, agent) ? read_stat(pid, STAT_TERMINAL) : 0;
        g_autofree char *link = g_strdup_printf("/proc/%d/cwd", pid);
        g_autofree char *folder = terminal ? g_file_read_link(link, NULL) : NULL;
        if (!folder || strcmp(strrchr(folder, '/') + 1, project) != 0) {
            continue;
        }
        if (found && read_stat(found, STAT_TERMINAL) != terminal) {
            return 0;
        }
        found = pid;
    }
    return found;
}

bool process_has_new_shell(int pid, double seconds) {
    g_autofree char *name = g_strdup_printf("task/%d/children", pid);
    g_autofree char *list = read_proc(pid, name, NULL);
    g_auto(GStrv) children = g_strsplit(list ? g_strstrip(list) : "", " ", -1);
    struct timespec now;
    clock_gettime(CLOCK_BOOTTIME, &now);
    for (char **text = children; *text; text++) {
        int child = (int)g_ascii_strtoll(*text, NULL, 10);
        double started = (double)read_stat(child, STAT_STARTED) / (double)sysconf(_SC_CLK_TCK);
        double age = (double)now.tv_sec + (double)now.tv_nsec / 1e9 - started;
        if (age > LASTING_SHELL && age < seconds && runs(child, "bash")) {
            return true;
        }
    }
    return false;
}

/* A shared server, such as Codex's, has the environment of whichever terminal first started it. */
static bool is_shared_server(int pid) {
    size_t length = 0;
    g_autofree char *words = read_proc(pid, "cmdline", &length);
    return words && memmem(words, length, "\0app-server", sizeof "\0app-server");
}

TerminalHint process_hint_terminal(int agent_pid) {
    TerminalHint hint = {0};
    if (agent_pid && is_shared_server(agent_pid)) {
        return hint;
    }
    const char *window = g_getenv("WINDOWID");
    const char *tmux = g_getenv("TMUX");
    const char *pane = g_getenv("TMUX_PANE");
    /* This process and its shell are soon gone, but the session's leader lasts. */
    /* In a sandbox, the session's leader may be out of sight. */
    int leader = getsid(0) > 0 ? getsid(0) : getppid();
    hint.pid = agent_pid ? agent_pid : leader;
    hint.window = window ? (int)CLAMP(g_ascii_strtoll(window, NULL, 10), 0, G_MAXINT) : 0;
    if (tmux && pane && g_utf8_validate(tmux, -1, NULL) && g_str_is_ascii(pane)) {
        g_snprintf(hint.tmux_socket, sizeof hint.tmux_socket, "%.*s", (int)strcspn(tmux, ","),
                   tmux);
        g_strlcpy(hint.tmux_pane, pane, sizeof hint.tmux_pane);
    }
    return hint;
}
