#include "modules/dynamic_island/gauges.h"

#include <glib/gi18n.h>
#include <string.h>

#define SILENT ((Reading){.reason = N_("the system does not tell")})

/* The columns of /proc/stat and /proc/net/dev. */
enum {
    CPU_IDLE = 3,
    CPU_WAITING = 4,
    CPU_COLUMNS = 8,
    NETWORK_RECEIVED = 0,
    NETWORK_SENT = 8,
    NETWORK_COLUMNS = 9,
};

const Reading NO_READING_YET = {.reason = N_("still measuring")};

/* Tests put a /proc and /sys of their own under PERCH_FAKE_ROOT. */
static char *path_in(const char *folder, const char *name, const char *file) {
    const char *root = g_getenv("PERCH_FAKE_ROOT");
    return g_build_filename(root ? root : "/", folder, name, file, NULL);
}

/* Empty if it cannot be read. */
static char *read_text(const char *folder, const char *name, const char *file) {
    g_autofree char *path = path_in(folder, name, file);
    char *text = NULL;
    return g_file_get_contents(path, &text, NULL, NULL) ? text : g_strdup("");
}

static void read_numbers(char *text, uint64_t *numbers, int count) {
    for (int i = 0; i < count; i++) {
        numbers[i] = g_ascii_strtoull(text, &text, 10);
    }
}

static uint64_t number_after(char *text, const char *name) {
    char *at = strstr(text, name);
    return at ? g_ascii_strtoull(at + strlen(name), NULL, 10) : 0;
}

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
    g_autofree char *text = read_text("proc", "stat", NULL);
    uint64_t ticks[CPU_COLUMNS] = {0};
    uint64_t all = 0;
    double rates[2];
    if (g_str_has_prefix(text, "cpu ")) {
        read_numbers(text + strlen("cpu "), ticks, CPU_COLUMNS);
    }
    for (int i = 0; i < CPU_COLUMNS; i++) {
        all += ticks[i];
    }
    if (all == 0) {
        return SILENT;
    }
    Counters now = {gauges->now, {all - ticks[CPU_IDLE] - ticks[CPU_WAITING], all}};
    return take_rates(&gauges->cpu, now, rates) && rates[1] > 0 ? percentage(rates[0] / rates[1])
                                                                : NO_READING_YET;
}

static Reading read_memory(Gauges *gauges G_GNUC_UNUSED) {
    g_autofree char *text = read_text("proc", "meminfo", NULL);
    double total = (double)number_after(text, "MemTotal:");
    double available = (double)number_after(text, "MemAvailable:");
    return total > 0 && available > 0 ? percentage(1 - available / total) : SILENT;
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

/* A tunnel or a bridge would count the same bytes again, so those count only if there is no card.
 */
static Reading read_network(Gauges *gauges) {
    g_autofree char *text = read_text("proc", "net", "dev");
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    Counters of_cards = {0};
    Counters of_others = {0};
    for (char **line = lines; *line; line++) {
        char *colon = strchr(g_strchug(*line), ':');
        if (!colon || g_str_has_prefix(*line, "lo:")) {
            continue;
        }
        uint64_t bytes[NETWORK_COLUMNS];
        *colon = '\0';
        read_numbers(colon + 1, bytes, NETWORK_COLUMNS);
        g_autofree char *device = path_in("sys/class/net", *line, "device");
        Counters *sum = g_file_test(device, G_FILE_TEST_EXISTS) ? &of_cards : &of_others;
        sum->at = gauges->now;
        sum->totals[0] += bytes[NETWORK_RECEIVED];
        sum->totals[1] += bytes[NETWORK_SENT];
    }
    double rates[2];
    if (!of_cards.at && !of_others.at) {
        return (Reading){.reason = N_("there is no network interface")};
    }
    if (!take_rates(&gauges->network, of_cards.at ? of_cards : of_others, rates)) {
        return NO_READING_YET;
    }
    Reading reading = {0};
    format_rate(reading.value, "↓", rates[0]);
    format_rate(reading.beside, "↑", rates[1]);
    return reading;
}

/* The busiest. Asking one that sleeps would wake it. */
static Reading read_gpu(Gauges *gauges G_GNUC_UNUSED) {
    static const char CARDS[] = "sys/class/drm";
    g_autofree char *path = path_in(CARDS, NULL, NULL);
    g_autoptr(GDir) cards = g_dir_open(path, 0, NULL);
    const char *reason = N_("the driver does not tell");
    double most = -1;
    for (const char *name = NULL; cards && (name = g_dir_read_name(cards));) {
        if (!g_str_has_prefix(name, "card") || strchr(name, '-')) {
            continue;
        }
        g_autofree char *power = read_text(CARDS, name, "device/power/runtime_status");
        if (g_str_has_prefix(power, "suspended")) {
            reason = N_("the graphics card is asleep");
            continue;
        }
        g_autofree char *busy = read_text(CARDS, name, "device/gpu_busy_percent");
        most = g_ascii_isdigit(*busy) ? MAX(most, g_ascii_strtod(busy, NULL)) : most;
    }
    return most >= 0 ? percentage(most / 100) : (Reading){.reason = reason};
}

Reading gauges_read(Gauges *gauges, Metric metric) {
    static Reading (*const READERS[METRIC_COUNT])(Gauges *) = {
        [METRIC_CPU] = read_cpu, [METRIC_MEMORY] = read_memory,  [METRIC_NETWORK] = read_network,
        [METRIC_GPU] = read_gpu, [METRIC_FPS] = frame_rate_read,
    };
    return READERS[metric](gauges);
}
