#include "modules/system_tools/heaviest.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "ipc/text.h"

/* Of /proc/PID/stat, counted from the first after the program's name. */
enum {
    STAT_USER_TICKS = 11,
    STAT_SYSTEM_TICKS = 12,
    STAT_PAGES = 21,
};

static gboolean read_consumer(const char *pid, Consumer *consumer) {
    g_autofree char *path = g_build_filename("/proc", pid, "stat", NULL);
    g_autofree char *stat = NULL;
    char *name = g_file_get_contents(path, &stat, NULL, NULL) ? strchr(stat, '(') : NULL;
    char *name_end = name ? strrchr(name, ')') : NULL;
    if (!name_end) {
        return FALSE;
    }
    *name_end = '\0';
    g_auto(GStrv) fields = g_strsplit(g_strchug(name_end + 1), " ", STAT_PAGES + 2);
    if (g_strv_length(fields) <= STAT_PAGES) {
        return FALSE;
    }
    consumer->pid = (int)g_ascii_strtoll(pid, NULL, 10);
    text_fit(consumer->name, sizeof consumer->name, name + 1);
    consumer->bytes = g_ascii_strtoull(fields[STAT_PAGES], NULL, 10) * sysconf(_SC_PAGESIZE);
    consumer->ticks = g_ascii_strtoull(fields[STAT_USER_TICKS], NULL, 10) +
                      g_ascii_strtoull(fields[STAT_SYSTEM_TICKS], NULL, 10);
    return TRUE;
}

static int compare_pids(const void *first, const void *second) {
    return ((const Consumer *)first)->pid - ((const Consumer *)second)->pid;
}

Census census_take(void) {
    Census census = {g_get_monotonic_time(), g_array_new(FALSE, FALSE, sizeof(Consumer))};
    g_autoptr(GDir) processes = g_dir_open("/proc", 0, NULL);
    for (const char *pid = NULL; processes && (pid = g_dir_read_name(processes));) {
        Consumer consumer = {0};
        if (g_ascii_isdigit(*pid) && read_consumer(pid, &consumer)) {
            g_array_append_val(census.consumers, consumer);
        }
    }
    g_array_sort(census.consumers, compare_pids);
    return census;
}

static double memory_of(const Consumer *consumer) {
    return (double)consumer->bytes;
}

static double cpu_of(const Consumer *consumer) {
    return consumer->cpu;
}

static void rank(Consumer *list, const Consumer *consumer, double (*weigh)(const Consumer *)) {
    for (int i = HEAVIEST_COUNT - 1; i >= 0 && weigh(consumer) > weigh(&list[i]); i--) {
        if (i + 1 < HEAVIEST_COUNT) {
            list[i + 1] = list[i];
        }
        list[i] = *consumer;
    }
}

Heaviest heaviest_since(Census before) {
    Census now = census_take();
    double ticks_passed =
        (double)(now.taken_at - before.taken_at) / G_USEC_PER_SEC * (double)sysconf(_SC_CLK_TCK);
    Heaviest heaviest = {0};
    for (guint i = 0; i < now.consumers->len; i++) {
        Consumer *consumer = &g_array_index(now.consumers, Consumer, i);
        guint at = 0;
        guint64 earlier = g_array_binary_search(before.consumers, consumer, compare_pids, &at)
                              ? g_array_index(before.consumers, Consumer, at).ticks
                              : 0;
        consumer->cpu =
            100 * (double)(consumer->ticks - MIN(earlier, consumer->ticks)) / ticks_passed;
        rank(heaviest.by_memory, consumer, memory_of);
        /* What this one has used was for the counting. */
        if (consumer->pid != getpid()) {
            rank(heaviest.by_cpu, consumer, cpu_of);
        }
    }
    g_array_unref(before.consumers);
    g_array_unref(now.consumers);
    return heaviest;
}
