#include "store/metric_list.h"

#include <glib/gi18n.h>

const char *const METRIC_NAMES[METRIC_COUNT + 1] = {"clock", "cpu", "memory", "network",
                                                    "gpu",   "fps", "balance"};
const char *const METRIC_TITLES[METRIC_COUNT] = {N_("Clock"),           N_("CPU"), N_("Memory"),
                                                 N_("Network"),         N_("GPU"), N_("Game FPS"),
                                                 N_("DeepSeek Balance")};

bool metric_list_has(const MetricList *list, Metric metric) {
    for (int i = 0; i < list->count; i++) {
        if (list->metrics[i] == metric) {
            return true;
        }
    }
    return false;
}

bool metric_list_parse(const char *text, MetricList *list) {
    g_auto(GStrv) words = g_strsplit_set(text, ", ", -1);
    *list = (MetricList){0};
    for (char **word = words; *word; word++) {
        if (!**word) {
            continue;
        }
        Metric metric = 0;
        while (metric < METRIC_COUNT && g_ascii_strcasecmp(*word, METRIC_NAMES[metric]) != 0) {
            metric++;
        }
        if (metric == METRIC_COUNT || metric_list_has(list, metric)) {
            return false;
        }
        list->metrics[list->count++] = metric;
    }
    return true;
}
