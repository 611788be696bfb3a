/* The island's metrics, as `island.metrics` lists them: "clock, cpu". */
#pragma once

#include <stdbool.h>

typedef enum Metric {
    METRIC_CLOCK,
    METRIC_CPU,
    METRIC_MEMORY,
    METRIC_NETWORK,
    METRIC_GPU,
    METRIC_FPS,
    METRIC_BALANCE,
    METRIC_COUNT,
} Metric;

typedef struct MetricList {
    Metric metrics[METRIC_COUNT];
    int count;
} MetricList;

/* It ends with NULL. */
extern const char *const METRIC_NAMES[METRIC_COUNT + 1];
/* Marked with N_(). */
extern const char *const METRIC_TITLES[METRIC_COUNT];

/* Fails on a name that is unknown or comes twice. */
bool metric_list_parse(const char *text, MetricList *list);
bool metric_list_has(const MetricList *list, Metric metric);
