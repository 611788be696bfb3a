#include "platform/system/processes.h"

#include <string.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

/* Of /proc/PID/stat, counted from the first after the program's name, which may hold spaces. */
enum {
    STAT_STATE,
    STAT_PARENT,
    STAT_TERMINAL = 4,
    STAT_USER_TICKS = 11,
    STAT_SYSTEM_TICKS,
    STAT_STARTED = 19,
    STAT_PAGES = 21,
    STAT_COUNT,
};

static char *read_proc(int pid, const char *name, size_t *length) {
    g_autofree char *path = g_strdup_printf("/proc/%d/%s", pid, name);
    char *text = NULL;
    return g_file_get_contents(path, &text, length, NULL) ? text : NULL;
}

ProcessFacts process_facts(int pid) {
    g_autofree char *stat = read_proc(pid, "stat", NULL);
    char *name = stat ? strchr(stat, '(') : NULL;
    char *name_end = name ? strrchr(name, ')') : NULL;
    g_auto(GStrv) fields = g_strsplit(name_end ? g_strchug(name_end + 1) : "", " ", STAT_COUNT + 1);
    if (!name_end || g_strv_length(fields) < STAT_COUNT || *fields[STAT_STATE] == 'Z') {
        return (ProcessFacts){0};
    }
    int64_t numbers[STAT_COUNT];
    for (int i = 0; i < STAT_COUNT; i++) {
        numbers[i] = g_ascii_strtoll(fields[i], NULL, 10);
    }
    double tick = 1 / (double)sysconf(_SC_CLK_TCK);
    struct timespec now;
    clock_gettime(CLOCK_BOOTTIME, &now);
    ProcessFacts facts = {
        .parent = (int)numbers[STAT_PARENT],
        .terminal = numbers[STAT_TERMINAL],
        .start_time = numbers[STAT_STARTED] + 1,
        .age =
            (double)now.tv_sec + (double)now.tv_nsec / 1e9 - (double)numbers[STAT_STARTED] * tick,
        .cpu_time = (double)(numbers[STAT_USER_TICKS] + numbers[STAT_SYSTEM_TICKS]) * tick,
        .resident_bytes = numbers[STAT_PAGES] * sysconf(_SC_PAGESIZE),
    };
    *name_end = '\0';
    g_strlcpy(facts.name, name + 1, sizeof facts.name);
    return facts;
}

static void add_if_id(GArray *ids, const char *text) {
    int pid = (int)g_ascii_strtoll(text, NULL, 10);
    if (pid > 0) {
        g_array_append_val(ids, pid);
    }
}

GArray *process_list(void) {
    GArray *ids = g_array_new(false, false, sizeof(int));
    g_autoptr(GDir) folder = g_dir_open("/proc", 0, NULL);
    for (const char *name = NULL; folder && (name = g_dir_read_name(folder));) {
        add_if_id(ids, name);
    }
    return ids;
}

GArray *process_children(int pid) {
    GArray *ids = g_array_new(false, false, sizeof(int));
    g_autofree char *name = g_strdup_printf("task/%d/children", pid);
    g_autofree char *list = read_proc(pid, name, NULL);
    g_auto(GStrv) words = g_strsplit(list ? list : "", " ", -1);
    for (char **word = words; *word; word++) {
        add_if_id(ids, *word);
    }
    return ids;
}

static GStrv read_words(int pid, const char *name) {
    size_t length = 0;
    g_autofree char *bytes = read_proc(pid, name, &length);
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    for (size_t at = 0; bytes && at < length; at += strlen(bytes + at) + 1) {
        g_strv_builder_add(words, bytes + at);
    }
    return g_strv_builder_end(words);
}

GStrv process_arguments(int pid) {
    return read_words(pid, "cmdline");
}

GStrv process_environment(int pid) {
    return read_words(pid, "environ");
}

char *process_folder(int pid) {
    g_autofree char *link = g_strdup_printf("/proc/%d/cwd", pid);
    return g_file_read_link(link, NULL);
}

char *process_space(void) {
    g_autofree char *boot = NULL;
    g_autofree char *space = g_file_read_link("/proc/self/ns/pid", NULL);
    return space && g_file_get_contents("/proc/sys/kernel/random/boot_id", &boot, NULL, NULL)
               ? g_strjoin(" ", g_strchomp(boot), space, NULL)
               : NULL;
}

int process_watch_exit(int pid) {
    return (int)syscall(SYS_pidfd_open, pid, 0);
}
