/* The metrics that the user chose: when they are sampled, and what is told of them. */
#pragma once

#include "modules/dynamic_island/balance.h"
#include "modules/dynamic_island/card_art.h"

typedef struct Metrics {
    ModuleHost *host;
    MetricList chosen;
    int settings_serial;
    Reading readings[METRIC_COUNT];
    Gauges gauges;
    Balance balance;
    bool is_in_sight;
    bool is_sampling;
    int samples;
    Time sample_due;
    Time minute; /* That the clock shows, since 1970. */
} Metrics;

void metrics_init(Metrics *metrics, ModuleHost *host);
void metrics_update(Metrics *metrics, bool is_in_sight);
Time metrics_next_wake(const Metrics *metrics);
Time metrics_next_alarm(const Metrics *metrics);

/* What they add to the capsule, in points. Those that the screen has no room for are left out. */
float metrics_width(const Metrics *metrics);
void metrics_fill_capsule(const Metrics *metrics, Capsule *capsule);
void metrics_fill_card(const Metrics *metrics, Card *card);
void metrics_report(const Metrics *metrics, json_object *island);
