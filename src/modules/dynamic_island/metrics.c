#include "modules/dynamic_island/metrics.h"

#include <glib/gi18n.h>

#include "ipc/fields.h"
#include "ipc/text.h"

/* Three seconds, on wake-ups that the pet's breath has anyway. */
#define SAMPLE_PERIOD (18 * TIME_BREATH_FRAME)
#define NO_VALUE "--"

static const struct {
    const char *short_name;
    float width;
} CELLS[METRIC_COUNT] = {
    [METRIC_CLOCK] = {NULL, 52},
    [METRIC_CPU] = {N_("CPU"), 46},
    [METRIC_MEMORY] = {N_("RAM"), 46},
    [METRIC_NETWORK] = {N_("Network"), 86},
    [METRIC_GPU] = {N_("GPU"), 46},
    [METRIC_FPS] = {N_("FPS"), 46},
    [METRIC_BALANCE] = {N_("Balance"), 72},
};

typedef struct Sample {
    Metrics *metrics;
    MetricList chosen;
    Gauges gauges;
    Reading readings[METRIC_COUNT];
} Sample;

static void forget_readings(Metrics *metrics, const Reading *in_place) {
    for (Metric metric = 0; metric < METRIC_COUNT; metric++) {
        metrics->readings[metric] = *in_place;
    }
    metrics->gauges = (Gauges){0};
    metrics->sample_due = metrics->minute = TIME_LONG_AGO;
}

static void show_or_hide(Metrics *metrics, bool is_in_sight) {
    static const Reading HIDDEN = {.reason = N_("the island is hidden")};
    metrics->is_in_sight = is_in_sight;
    forget_readings(metrics, is_in_sight ? &NO_READING_YET : &HIDDEN);
}

void metrics_init(Metrics *metrics, ModuleHost *host) {
    *metrics = (Metrics){host, .settings_serial = -1};
    balance_init(&metrics->balance, host);
    show_or_hide(metrics, false);
}

static bool is_gauge(Metric metric) {
    return metric != METRIC_CLOCK && metric != METRIC_BALANCE;
}

static void take_sample(void *job) {
    Sample *sample = job;
    for (Metric metric = 0; metric < METRIC_COUNT; metric++) {
        if (is_gauge(metric) && metric_list_has(&sample->chosen, metric)) {
            sample->readings[metric] = gauges_read(&sample->gauges, metric);
        } else {
            sample->readings[metric] = NO_READING_YET;
        }
    }
}

static void keep_sample(void *job) {
    g_autofree Sample *sample = job;
    Metrics *metrics = sample->metrics;
    metrics->is_sampling = false;
    metrics->samples++;
    if (metrics->is_in_sight) {
        metrics->gauges = sample->gauges;
        for (Metric metric = 0; metric < METRIC_COUNT; metric++) {
            if (is_gauge(metric)) {
                metrics->readings[metric] = sample->readings[metric];
            }
        }
        metrics->host->redraw(metrics->host);
    }
}

static bool has_clock(const Metrics *metrics) {
    return metric_list_has(&metrics->chosen, METRIC_CLOCK);
}

static bool has_balance(const Metrics *metrics) {
    return metric_list_has(&metrics->chosen, METRIC_BALANCE);
}

Time metrics_next_wake(const Metrics *metrics) {
    bool has_gauges = metrics->chosen.count > (int)has_clock(metrics) + (int)has_balance(metrics);
    return metrics->is_in_sight && has_gauges && !metrics->is_sampling ? metrics->sample_due
                                                                       : TIME_NEVER;
}

Time metrics_next_alarm(const Metrics *metrics) {
    if (!metrics->is_in_sight) {
        return TIME_NEVER;
    }
    return time_min(has_clock(metrics) ? (metrics->minute + 1) * MINUTE : TIME_NEVER,
                    has_balance(metrics) ? balance_next_alarm(&metrics->balance) : TIME_NEVER);
}

static void read_clock(Metrics *metrics) {
    Time minute = metrics->host->wall_clock(metrics->host) / MINUTE;
    g_autoptr(GDateTime) now =
        minute == metrics->minute ? NULL : g_date_time_new_from_unix_local(minute * 60);
    metrics->minute = minute;
    if (now) {
        g_autofree char *time = g_date_time_format(now, "%H:%M");
        g_autofree char *day = g_date_time_format(now, "%a");
        Reading *reading = &metrics->readings[METRIC_CLOCK];
        reading->reason = NULL;
        text_fit(reading->value, READING_BYTES, time);
        text_fit(reading->beside, READING_BYTES, day ? day : "");
    }
}

void metrics_update(Metrics *metrics, bool is_in_sight) {
    ModuleHost *host = metrics->host;
    Time now = host->world->senses.now;
    if (metrics->settings_serial != host->settings_serial) {
        MetricList before = metrics->chosen;
        metrics->settings_serial = host->settings_serial;
        metric_list_parse(host->settings->island.metrics, &metrics->chosen);
        if (before.count != metrics->chosen.count) {
            show_or_hide(metrics, is_in_sight);
        }
    }
    if (is_in_sight != metrics->is_in_sight) {
        show_or_hide(metrics, is_in_sight);
    }
    if (is_in_sight && has_clock(metrics)) {
        read_clock(metrics);
    }
    if (is_in_sight && has_balance(metrics)) {
        metrics->readings[METRIC_BALANCE] = balance_update(&metrics->balance);
    }
    if (now >= metrics_next_wake(metrics)) {
        Sample sample = {metrics, metrics->chosen, metrics->gauges};
        sample.gauges.now = MAX(now, 1);
        g_strlcpy(sample.gauges.fps_folder, host->settings->island.fps_folder, SETTING_TEXT_BYTES);
        metrics->is_sampling = true;
        metrics->sample_due = time_next_multiple(now, SAMPLE_PERIOD);
        host->run_job(host, take_sample, keep_sample, g_memdup2(&sample, sizeof sample));
    }
}

/* Returns how many fit. */
static int measure(const Metrics *metrics, float *width) {
    const Screen *screen = &metrics->host->world->desk.screens[0];
    float room = box_width(screen->work) / screen->scale - CAPSULE_WIDTH - 2 * PANEL_MARGIN;
    int count = 0;
    for (*width = 0; count < metrics->chosen.count; count++) {
        float wider =
            *width + CELLS[metrics->chosen.metrics[count]].width + (count ? 0 : CELLS_END);
        if (wider > room) {
            break;
        }
        *width = wider;
    }
    return count;
}

float metrics_width(const Metrics *metrics) {
    float width = 0;
    measure(metrics, &width);
    return width;
}

void metrics_fill_capsule(const Metrics *metrics, Capsule *capsule) {
    capsule->cell_count = measure(metrics, &capsule->cells_width);
    for (int i = 0; i < capsule->cell_count; i++) {
        Metric metric = metrics->chosen.metrics[i];
        const Reading *reading = &metrics->readings[metric];
        const char *name = CELLS[metric].short_name;
        Cell *cell = &capsule->cells[i];
        cell->width = CELLS[metric].width;
        cell->has_value = !reading->reason;
        g_strlcpy(cell->value, reading->reason ? NO_VALUE : reading->value, READING_BYTES);
        g_strlcpy(cell->label, *reading->beside || !name ? reading->beside : _(name),
                  READING_BYTES);
    }
}

void metrics_fill_card(const Metrics *metrics, Card *card) {
    for (int i = 0; i < metrics->chosen.count; i++) {
        Metric metric = metrics->chosen.metrics[i];
        const char *reason = metrics->readings[metric].reason;
        /* One that is about to go would only make the card jump. */
        if (reason && reason != NO_READING_YET.reason) {
            g_autofree char *note =
                g_strdup_printf(_("%s: %s"), _(METRIC_TITLES[metric]), _(reason));
            text_fit(card->notes[card->note_count++], LINE_BYTES, note);
        }
    }
}

void metrics_report(const Metrics *metrics, json_object *island) {
    json_object *list = put_array(island, "metrics");
    put_int(island, "samples", metrics->samples);
    for (int i = 0; i < metrics->chosen.count; i++) {
        Metric metric = metrics->chosen.metrics[i];
        const Reading *reading = &metrics->readings[metric];
        g_autofree char *text = g_strchomp(g_strjoin(" ", reading->value, reading->beside, NULL));
        json_object *item = append_object(list);
        put_text(item, "id", METRIC_NAMES[metric]);
        put_text(item, "text", reading->reason ? NO_VALUE : text);
        put_text(item, "reason", reading->reason ? _(reading->reason) : NULL);
    }
}
