#include "modules/system_tools/heaviest.h"

#include <unistd.h>

#include "ipc/text.h"
#include "platform/system/processes.h"

static int compare_pids(const void *first, const void *second) {
    return ((const Consumer *)first)->pid - ((const Consumer *)second)->pid;
}

Census census_take(void) {
    Census census = {g_get_monotonic_time(), g_array_new(FALSE, FALSE, sizeof(Consumer))};
    g_autoptr(GArray) all = process_list();
    for (guint i = 0; i < all->len; i++) {
        int pid = g_array_index(all, int, i);
        ProcessFacts facts = process_facts(pid);
        Consumer consumer = {pid, .bytes = facts.resident_bytes, .cpu_time = facts.cpu_time};
        text_fit(consumer.name, sizeof consumer.name, facts.name);
        g_array_append_val(census.consumers, consumer);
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
    double passed = (double)(now.taken_at - before.taken_at) / G_USEC_PER_SEC;
    Heaviest heaviest = {0};
    for (guint i = 0; i < now.consumers->len; i++) {
        Consumer *consumer = &g_array_index(now.consumers, Consumer, i);
        guint at = 0;
        double earlier = g_array_binary_search(before.consumers, consumer, compare_pids, &at)
                             ? g_array_index(before.consumers, Consumer, at).cpu_time
                             : 0;
        consumer->cpu = 100 * MAX(consumer->cpu_time - earlier, 0) / passed;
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
