#include "modules/dynamic_island/gauges.h"

#include <glib/gi18n.h>

#include "platform/system/machine.h"

#define SILENT ((Reading){.reason = N_("the system does not tell")})

const Reading NO_READING_YET = {.reason = N_("still measuring")};

static Reading percentage(double share) {
    Reading reading = {0};
    g_snprintf(reading.value, READING_BYTES, "%.0f%%", CLAMP(share, 0, 1) * 100);
    return reading;
}

/* Stores the totals, and gives their rise in a second if that is known. */
static bool take_rates(Counters *counters, Counters now, double rates[2]) {
    Counters before = *counters;
    *counters = now;
    for (int i = 0; i < 2; i++) {
        if (!before.at || now.at <= before.at || now.totals[i] < before.totals[i]) {
            return false;
        }
        rates[i] = (double)(now.totals[i] - before.totals[i]) / time_seconds(now.at - before.at);
    }
    return true;
}

static Reading read_cpu(Gauges *gauges) {
    Counters now = {gauges->now};
    double rates[2];
    if (!machine_cpu_ticks(&now.totals[0], &now.totals[1])) {
        return SILENT;
    }
    return take_rates(&gauges->cpu, now, rates) && rates[1] > 0 ? percentage(rates[0] / rates[1])
                                                                : NO_READING_YET;
}

static Reading read_memory(Gauges *gauges G_GNUC_UNUSED) {
    double used = machine_memory_used();
    return used >= 0 ? percentage(used) : SILENT;
}

/* In at most three digits, so that the width holds. */
static void format_rate(char text[READING_BYTES], const char *arrow, double bytes) {
    const char *unit = "kMGT";
    double amount = bytes / 1000;
    for (; amount >= 999.5 && unit[1]; unit++) {
        amount /= 1000;
    }
    g_snprintf(text, READING_BYTES, "%s%.*f %cB/s", arrow, amount < 9.95, amount, *unit);
}

static Reading read_network(Gauges *gauges) {
    Counters now = {gauges->now};
    double rates[2];
    if (!machine_network_bytes(&now.totals[0], &now.totals[1])) {
        return (Reading){.reason = N_("there is no network interface")};
    }
    if (!take_rates(&gauges->network, now, rates)) {
        return NO_READING_YET;
    }
    Reading reading = {0};
    format_rate(reading.value, "↓", rates[0]);
    format_rate(reading.beside, "↑", rates[1]);
    return reading;
}

static Reading read_gpu(Gauges *gauges G_GNUC_UNUSED) {
    bool is_one_asleep = false;
    double busy = machine_gpu_busy(&is_one_asleep);
    const char *reason =
        is_one_asleep ? N_("the graphics card is asleep") : N_("the driver does not tell");
    return busy >= 0 ? percentage(busy) : (Reading){.reason = reason};
}

Reading gauges_read(Gauges *gauges, Metric metric) {
    static Reading (*const READERS[METRIC_COUNT])(Gauges *) = {
        [METRIC_CPU] = read_cpu, [METRIC_MEMORY] = read_memory,  [METRIC_NETWORK] = read_network,
        [METRIC_GPU] = read_gpu, [METRIC_FPS] = frame_rate_read,
    };
    return READERS[metric](gauges);
}
