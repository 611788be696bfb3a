/* Finding, listing and choosing cities. */
#include <glib/gi18n.h>

#include "modules/weather/service.h"
#include "modules/weather/wording.h"
#include "net/net.h"

#define MAX_NAME_CHARACTERS 200
#define MAX_RESULTS 10

typedef struct Search {
    Weather *weather;
    IpcRequest *request;
    const char *name; /* The request's. */
    bool adds;
    int id; /* Of the result to add, or 0. */
} Search;

typedef struct Saving {
    Weather *weather;
    IpcRequest *request;
    CityChange change;
    City city;
    Cities after;
    GError *error;
} Saving;

static json_object *append_city(json_object *array, const City *city) {
    json_object *item = append_object(array);
    g_autofree char *label = city_label(city);
    city_put(item, city);
    put_text(item, "label", label);
    return item;
}

bool places_list(Weather *weather, IpcRequest *request, GError **error) {
    (void)error;
    json_object *data = json_object_new_object();
    json_object *list = put_array(data, "cities");
    for (int i = 0; i < weather->cities.count; i++) {
        put_bool(append_city(list, &weather->cities.all[i]), "main", i == weather->cities.main);
    }
    ipc_request_reply(request, data);
    return true;
}

static void write_change(void *job) {
    Saving *saving = job;
    cities_change(saving->change, &saving->city, &saving->error);
    cities_load(&saving->after, NULL);
}

static void on_saved(void *job) {
    Saving *saving = job;
    if (saving->error) {
        ipc_request_fail(saving->request, "%s", saving->error->message);
        g_error_free(saving->error);
    } else {
        weather_set_cities(saving->weather, &saving->after);
        places_list(saving->weather, saving->request, NULL);
    }
    g_free(saving);
}

static bool save(Weather *weather, IpcRequest *request, CityChange change, const City *city) {
    if (city) {
        Saving saving = {weather, request, change, *city};
        weather->host->run_job(weather->host, write_change, on_saved,
                               g_memdup2(&saving, sizeof saving));
    }
    return city != NULL;
}

const City *places_named(Weather *weather, IpcRequest *request, IpcNeed need, GError **error) {
    const char *name = NULL;
    if (!ipc_field_text(ipc_request_body(request), "name", need, MAX_NAME_CHARACTERS, &name,
                        error)) {
        return NULL;
    }
    if (!name && !weather->cities.count) {
        g_set_error(error, IPC_ERROR, IPC_ERROR_FAILED,
                    _("there is no city yet; add one with `perch weather add NAME`"));
    }
    return name ? cities_find(&weather->cities, name, error) : cities_main(&weather->cities);
}

bool places_remove(Weather *weather, IpcRequest *request, GError **error) {
    return save(weather, request, CITY_REMOVE, places_named(weather, request, IPC_REQUIRED, error));
}

bool places_make_main(Weather *weather, IpcRequest *request, GError **error) {
    return save(weather, request, CITY_MAKE_MAIN,
                places_named(weather, request, IPC_REQUIRED, error));
}

/* The service also matches the start of a name, and to take such a result would be a guess. */
static const City *choose(const Search *search, const City *found, int count) {
    const City *chosen = NULL;
    int matches = 0;
    for (const City *city = found; city < found + count; city++) {
        if (search->id ? city->id == search->id : city_is_called(city, search->name)) {
            chosen = city;
            matches++;
        }
    }
    return search->adds && matches == 1 && (search->id || count == 1) ? chosen : NULL;
}

static void answer(const Search *search, json_object *results) {
    City found[MAX_RESULTS];
    int count = 0;
    for (size_t i = 0; i < peek_length(results) && count < MAX_RESULTS; i++) {
        count += city_read(json_object_array_get_idx(results, i), &found[count]);
    }
    if (count == 0) {
        ipc_request_fail(search->request, _("No city called “%s” was found."), search->name);
    } else if (!save(search->weather, search->request, CITY_ADD, choose(search, found, count))) {
        json_object *data = json_object_new_object();
        json_object *list = put_array(data, "candidates");
        for (int i = 0; i < count; i++) {
            append_city(list, &found[i]);
        }
        wording_put_credit(data);
        ipc_request_reply(search->request, data);
    }
}

static void on_found(json_object *reply, const char *failure, void *data) {
    g_autofree Search *search = data;
    if (peek(reply, "results") || peek(reply, "generationtime_ms")) {
        answer(search, peek(reply, "results"));
    } else {
        g_autofree char *nonsense = service_nonsense();
        ipc_request_fail(search->request, "%s",
                         failure ? failure
                         : reply ? nonsense
                                 : _("Perch is stopping."));
    }
}

/* That of the pet's texts, in which the places are then named. */
static const char *language(void) {
    /* TRANSLATORS: the two-letter code of your language, in which cities are to be named. */
    return C_("language code", "en");
}

static bool begin_search(Search search, GError **error) {
    json_object *body = ipc_request_body(search.request);
    if (!ipc_field_text(body, "name", IPC_REQUIRED, MAX_NAME_CHARACTERS, &search.name, error) ||
        !ipc_field_int(body, "city", IPC_OPTIONAL, 1, G_MAXINT, &search.id, error)) {
        return false;
    }
    if (g_utf8_strlen(search.name, -1) < 2) {
        g_set_error(error, IPC_ERROR, IPC_ERROR_FAILED, _("Type at least two characters."));
        return false;
    }
    const char *base = search.weather->host->settings->weather.search_address;
    g_autofree char *url = net_url(base, "/v1/search",
                                   (const char *[]){"name", search.name, "language", language(),
                                                    "count", G_STRINGIFY(MAX_RESULTS), NULL});
    service_ask(search.weather, base, url, on_found, g_memdup2(&search, sizeof search));
    return true;
}

bool places_search(Weather *weather, IpcRequest *request, GError **error) {
    return begin_search((Search){weather, request}, error);
}

bool places_add(Weather *weather, IpcRequest *request, GError **error) {
    return begin_search((Search){weather, request, .adds = true}, error);
}
