#include "agents/process.h"

#include <glib.h>
#include <string.h>
#include <unistd.h>

#include "platform/system/processes.h"

#define FARTHEST_ANCESTOR 5
/* In seconds. A hook's own shell is gone sooner. */
#define LASTING_SHELL 1.0

/* The program, or the script after an interpreter and its options, such as "node gemini.js". */
static bool runs(int pid, const char *agent) {
    g_auto(GStrv) words = process_arguments(pid);
    int seen = 0;
    for (char **word = words; *word && seen < 2; word++) {
        const char *slash = strrchr(*word, '/');
        const char *name = slash ? slash + 1 : *word;
        if (g_str_has_prefix(name, agent) && strchr(".", name[strlen(agent)])) {
            return true;
        }
        seen += **word != '-';
    }
    return false;
}

int process_find_agent(const char *agent) {
    int pid = getppid();
    for (int i = 0; i < FARTHEST_ANCESTOR && pid > 1; i++) {
        if (runs(pid, agent)) {
            return pid;
        }
        pid = process_facts(pid).parent;
    }
    return 0;
}

void process_get_origin(char origin[AGENT_ID_BYTES]) {
    g_autofree char *space = process_space();
    g_strlcpy(origin, space ? space : "", AGENT_ID_BYTES);
}

int process_find_on_terminal(const char *agent, const char *project) {
    g_autoptr(GArray) all = process_list();
    int found = 0;
    for (guint i = 0; i < all->len; i++) {
        int pid = g_array_index(all, int, i);
        int64_t terminal = runs(pid, agent) ? process_facts(pid).terminal : 0;
        g_autofree char *folder = terminal ? process_folder(pid) : NULL;
        if (!folder || strcmp(strrchr(folder, '/') + 1, project) != 0) {
            continue;
        }
        if (found && process_facts(found).terminal != terminal) {
            return 0;
        }
        found = pid;
    }
    return found;
}

bool process_has_new_shell(int pid, double seconds) {
    g_autoptr(GArray) children = process_children(pid);
    for (guint i = 0; i < children->len; i++) {
        int child = g_array_index(children, int, i);
        double age = process_facts(child).age;
        if (age > LASTING_SHELL && age < seconds && runs(child, "bash")) {
            return true;
        }
    }
    return false;
}

/* A shared server, such as Codex's, has the environment of whichever terminal first started it. */
static bool is_shared_server(int pid) {
    g_auto(GStrv) words = process_arguments(pid);
    return *words && g_strv_contains((const char *const *)words + 1, "app-server");
}

TerminalHint process_hint_terminal(int agent_pid) {
    TerminalHint hint = {0};
    if (agent_pid && is_shared_server(agent_pid)) {
        return hint;
    }
    const char *window = g_getenv("WINDOWID");
    const char *tmux = g_getenv("TMUX");
    const char *pane = g_getenv("TMUX_PANE");
    /* This process and its shell are soon gone. The session's leader lasts, but in a sandbox it may
     * be out of sight. */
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
