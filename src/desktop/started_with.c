/* Tells what the settings that are read once were at start, so that a restart can be offered. */
#include "desktop/built_in.h"

#include "ipc/fields.h"

static void *start(ModuleHost *host, GError **error) {
    (void)error;
    return g_memdup2(host->settings, sizeof *host->settings);
}

static void report(void *settings, json_object *status) {
    json_object *values = put_object(status, "started_with");
    for (const Setting *setting = SETTINGS; setting < SETTINGS + SETTING_COUNT; setting++) {
        if (setting->needs_restart && setting->scope == SETTING_GLOBAL) {
            g_autofree char *value = setting_format(setting, settings);
            put_text(values, setting->key, value);
        }
    }
}

const Module STARTED_WITH = {.start = start, .stop = g_free, .report = report};
