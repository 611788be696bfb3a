/* The machine's load, as the island words it. It belongs in a job. */
#pragma once

#include "core/time.h"
#include "store/metric_list.h"
#include "store/settings.h"

#define READING_BYTES 24

typedef struct Reading {
    char value[READING_BYTES];  /* Empty if there is none, */
    const char *reason;         /* and then this says why. It is marked with N_(). */
    char beside[READING_BYTES]; /* In place of the metric's short name. */
} Reading;

/* Two totals that only rise, from which the next sample takes a rate. */
typedef struct Counters {
    Time at; /* 0 if there are none yet. */
    uint64_t totals[2];
} Counters;

typedef struct Gauges {
    Time now;
    char fps_folder[SETTING_TEXT_BYTES];
    Counters cpu;
    Counters network;
} Gauges;

extern const Reading NO_READING_YET;

/* Of any metric but the clock and the balance. */
Reading gauges_read(Gauges *gauges, Metric metric);
/* frame_rate.c: from the newest of MangoHud's logs in the folder. */
Reading frame_rate_read(Gauges *gauges);
