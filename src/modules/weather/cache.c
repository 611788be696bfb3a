#include "modules/weather/cache.h"

#include "ipc/fields.h"
#include "net/net.h"
#include "store/file_table.h"
#include "store/stored_file.h"

#define LAST_SECOND ((int64_t)1 << 36)

static json_object *section(json_object *cache, const char *name) {
    json_object *found = peek(cache, name);
    return json_object_is_type(found, json_type_object) ? found : put_object(cache, name);
}

static Time time_at(json_object *object, const char *name) {
    int64_t seconds = json_object_get_int64(peek(object, name));
    return SECONDS(CLAMP(seconds, 0, LAST_SECOND));
}

json_object *cache_load(GPtrArray *problems) {
    g_autofree char *path = file_path_of(FILE_FORECASTS);
    g_autoptr(Document) document = stored_file_read(path, NULL);
    stored_file_note_newer(document, path, problems);
    json_object *cache = document && !stored_file_is_newer(document) ? document_get_all(document)
                                                                     : json_object_new_object();
    put_int(cache, "version", STORED_FILE_VERSION);
    return cache;
}

static void write_file(void *text) {
    g_autofree char *path = file_path_of(FILE_FORECASTS);
    g_autofree char *folder = g_path_get_dirname(path);
    g_autoptr(Document) stored = stored_file_read(path, NULL);
    if (stored_file_check_version(stored, path, NULL)) {
        g_mkdir_with_parents(folder, 0700);
        file_replace(path, text, NULL);
    }
}

static void free_text(void *text) {
    g_free(text);
}

void cache_save(json_object *cache, const Cities *cities, ModuleHost *host) {
    g_autoptr(json_object) before = json_object_get(section(cache, "forecasts"));
    json_object *kept = put_object(cache, "forecasts");
    for (int i = 0; i < cities->count; i++) {
        g_autofree char *id = g_strdup_printf("%d", cities->all[i].id);
        json_object_object_add(kept, id, json_object_get(peek(before, id)));
    }
    host->run_job(host, write_file, free_text, g_strdup(ipc_format(cache)));
}

Forecast cache_forecast(json_object *cache, const City *city) {
    g_autofree char *id = g_strdup_printf("%d", city->id);
    json_object *entry = peek(peek(cache, "forecasts"), id);
    Forecast forecast = {0};
    forecast_read(peek(entry, "reply"), time_at(entry, "fetched_at"), &forecast);
    return forecast;
}

bool cache_keep(json_object *cache, const City *city, json_object *reply, Time now) {
    if (!forecast_read(reply, now, &(Forecast){0})) {
        return false;
    }
    g_autofree char *id = g_strdup_printf("%d", city->id);
    json_object *entry = put_object(section(cache, "forecasts"), id);
    put_int(entry, "fetched_at", now / SECONDS(1));
    json_object_object_add(entry, "reply", json_object_get(reply));
    return true;
}

/* An address may hold a password, so only its digest is written down. */
static char *key_of(const char *address) {
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, address, -1);
}

Time cache_held_until(json_object *cache, const char *address, Time now) {
    g_autofree char *key = key_of(address);
    Time until = time_at(peek(cache, "holds"), key);
    /* A longer one is from before the clock was set back. */
    return until <= now + SECONDS(NET_MAX_RETRY_SECONDS + 1) ? until : 0;
}

void cache_hold(json_object *cache, const char *address, Time until) {
    g_autofree char *key = key_of(address);
    put_int(section(cache, "holds"), key, until / SECONDS(1) + 1);
}
