#include "agents/process.h"

#include <glib.h>
#include <string.h>
#include <unistd.h>

#define FARTHEST_ANCESTOR 5

static char *read_proc(int pid, const char *name, size_t *length) {
    g_autofree char *path = g_strdup_printf("/proc/%d/%s", pid, name);
    char *text = NULL;
    return g_file_get_contents(path, &text, length, NULL) ? g_steal_pointer(&text) : NULL;
}

static int parent_of(int pid) {
    g_autofree char *stat = read_proc(pid, "stat", NULL);
    const char *name_end = stat ? strrchr(stat, ')') : NULL;
    return name_end ? (int)g_ascii_strtoll(name_end + strlen(") S "), NULL, 10) : 0;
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
        pid = parent_of(pid);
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
