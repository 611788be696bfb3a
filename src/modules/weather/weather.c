/* The weather module: it keeps the main city's forecast fresh, and dresses the pet for it. */
#include "modules/weather/weather.h"

#include <glib/gi18n.h>
#include <gmodule.h>

#include "core/voice.h"
#include "modules/weather/service.h"
#include "modules/weather/wording.h"

#define REFRESH_AFTER SECONDS(60 * 60)
/* For a user who asks. The service's own readings are 15 minutes apart. */
#define GOOD_ENOUGH_FOR SECONDS(15 * 60)
#define FIRST_PATIENCE SECONDS(2 * 60)
#define SHIVER SECONDS(4)

/* One city's forecast on its way, and all who wait for it. */
typedef struct Fetch {
    Weather *weather;
    City city;
    GQueue requests;
    bool is_for_pet;
} Fetch;

static bool is_main(const Weather *weather, const City *city) {
    return weather->cities.count && cities_main(&weather->cities)->id == city->id;
}

static Telling telling_of(Weather *weather, const City *city, const Forecast *forecast) {
    return (Telling){city, forecast, weather_now(weather), weather->host->settings->weather.units};
}

static void shiver_if_cold(Weather *weather) {
    ModuleHost *host = weather->host;
    if (weather->gear == GEAR_WOOLLY_HAT) {
        host->act(host, &weather->gear,
                  (Act){MOOD_SHIVERING, .ends = host->world->senses.now + SHIVER});
    }
}

static void dress(Weather *weather, Time now) {
    bool is_fresh = forecast_is_within(&weather->forecast, now, FORECAST_STALE_AFTER);
    Gear gear = is_fresh ? forecast_gear(&weather->forecast) : GEAR_NONE;
    if (gear != weather->gear) {
        weather->gear = gear;
        weather->host->act(weather->host, weather, (Act){.gear = gear, .ends = TIME_NEVER});
        if (!voice_is_quiet(weather->host->world)) {
            shiver_if_cold(weather);
        }
    }
}

/* After any change to the cities, the cache or the address. */
static void take_stock(Weather *weather) {
    const City *city = cities_main(&weather->cities);
    Time now = weather_now(weather);
    weather->forecast = city ? cache_forecast(weather->cache, city) : (Forecast){0};
    weather->held_until = cache_held_until(weather->cache, weather->address, now);
    weather->host->redraw(weather->host);
}

static void forget_failure(Weather *weather) {
    g_clear_pointer(&weather->failure, g_free);
    weather->patience = 0;
}

void weather_set_cities(Weather *weather, const Cities *cities) {
    weather->cities = *cities;
    g_ptr_array_set_size(weather->problems, 0);
    forget_failure(weather);
    cache_save(weather->cache, cities, weather->host);
    take_stock(weather);
}

static void tell(Fetch *fetch, const char *failure) {
    Weather *weather = fetch->weather;
    Forecast forecast = cache_forecast(weather->cache, &fetch->city);
    Telling telling = telling_of(weather, &fetch->city, &forecast);
    IpcRequest *request = NULL;
    while ((request = g_queue_pop_head(&fetch->requests))) {
        if (!forecast.fetched_at) {
            ipc_request_fail(request, "%s", failure);
            continue;
        }
        json_object *data = json_object_new_object();
        wording_put(data, telling);
        put_text(data, "failure", failure);
        ipc_request_reply(request, data);
    }
    if (fetch->is_for_pet) {
        g_autofree char *line = forecast.fetched_at ? wording_line(telling) : g_strdup(failure);
        weather->host->say(weather->host, line);
        shiver_if_cold(weather);
    }
}

static void note_outcome(Weather *weather, const char *failure) {
    Time patience = CLAMP(2 * weather->patience, FIRST_PATIENCE, REFRESH_AFTER);
    forget_failure(weather);
    if (failure) {
        weather->failure = g_strdup(failure);
        weather->failed_at = weather_now(weather);
        weather->patience = patience;
    }
}

static void on_forecast(json_object *reply, const char *failure, void *data) {
    g_autofree Fetch *fetch = data;
    Weather *weather = fetch->weather;
    g_queue_remove(&weather->fetches, fetch);
    if (!reply && !failure) {
        fetch->is_for_pet = false;
        tell(fetch, _("Perch is stopping."));
        return;
    }
    g_autofree char *nonsense = service_nonsense();
    bool is_kept = cache_keep(weather->cache, &fetch->city, reply, weather_now(weather));
    if (!is_kept && !failure) {
        failure = nonsense;
    }
    if (is_main(weather, &fetch->city)) {
        note_outcome(weather, failure);
    }
    take_stock(weather);
    tell(fetch, failure);
    /* Last, since it forgets a city that was removed meanwhile. */
    if (is_kept) {
        cache_save(weather->cache, &weather->cities, weather->host);
    }
}

static Fetch *fetch_of(const Weather *weather, const City *city) {
    for (const GList *link = weather->fetches.head; link; link = link->next) {
        if (((Fetch *)link->data)->city.id == city->id) {
            return link->data;
        }
    }
    return NULL;
}

/* `request` may be NULL. */
static void look_up(Weather *weather, const City *city, IpcRequest *request, bool is_for_pet) {
    Fetch *running = fetch_of(weather, city);
    Fetch *fetch = running ? running : g_memdup2(&(Fetch){weather, *city}, sizeof(Fetch));
    fetch->is_for_pet |= is_for_pet;
    if (request) {
        g_queue_push_tail(&fetch->requests, request);
    }
    if (running) {
        return;
    }
    Forecast cached = cache_forecast(weather->cache, city);
    if (forecast_is_within(&cached, weather_now(weather), GOOD_ENOUGH_FOR)) {
        tell(fetch, NULL);
        g_free(fetch);
        return;
    }
    const char *base = weather->host->settings->weather.forecast_address;
    g_autofree char *url = forecast_url(base, city);
    g_queue_push_tail(&weather->fetches, fetch);
    service_ask(weather, base, url, on_forecast, fetch);
}

static Time refresh_time(const Weather *weather, Time now) {
    const City *city = cities_main(&weather->cities);
    if (!city || fetch_of(weather, city)) {
        return TIME_NEVER;
    }
    Time ages = forecast_is_within(&weather->forecast, now, REFRESH_AFTER)
                    ? weather->forecast.fetched_at + REFRESH_AFTER
                    : now;
    Time retry = now >= weather->failed_at ? weather->failed_at + weather->patience : now;
    return MAX(ages, MAX(retry, weather->held_until));
}

static void update(void *state) {
    Weather *weather = state;
    const char *address = weather->host->settings->weather.forecast_address;
    if (!g_str_equal(address, weather->address)) {
        g_strlcpy(weather->address, address, sizeof weather->address);
        forget_failure(weather);
        take_stock(weather);
    }
    Time now = weather_now(weather);
    dress(weather, now);
    if (now >= refresh_time(weather, now)) {
        look_up(weather, cities_main(&weather->cities), NULL, false);
    }
}

static Time next_alarm(void *state) {
    Weather *weather = state;
    Time undress = weather->gear ? weather->forecast.fetched_at + FORECAST_STALE_AFTER : TIME_NEVER;
    return time_min(undress, refresh_time(weather, weather_now(weather)));
}

static bool show(Weather *weather, IpcRequest *request, GError **error) {
    const City *city = places_named(weather, request, IPC_OPTIONAL, error);
    if (city) {
        look_up(weather, city, request, false);
    }
    return city != NULL;
}

static bool take_request(void *state, IpcRequest *request, GError **error) {
    static const char *const NAMES[] = {"show", "list", "search", "add", "remove", "main"};
    static bool (*const ACTIONS[])(Weather *, IpcRequest *, GError **) = {
        show, places_list, places_search, places_add, places_remove, places_make_main};
    int action = 0;
    return ipc_field_choice(ipc_request_body(request), "action", IPC_OPTIONAL, NAMES,
                            G_N_ELEMENTS(NAMES), &action, error) &&
           ACTIONS[action](state, request, error);
}

static void run_entry(void *state, int value) {
    (void)value;
    Weather *weather = state;
    if (weather->cities.count) {
        look_up(weather, cities_main(&weather->cities), NULL, true);
    } else {
        weather->host->open_settings(weather->host, "weather");
    }
}

static void report(void *state, json_object *status) {
    Weather *weather = state;
    json_object *object = put_object(status, "weather");
    if (weather->forecast.fetched_at) {
        wording_put(object, telling_of(weather, cities_main(&weather->cities), &weather->forecast));
        json_object_object_del(object, "days");
    }
    put_text(object, "failure", weather->failure);
    put_bool(object, "fetching", weather->fetches.length > 0);
}

static void list_problems(void *state, GPtrArray *problems) {
    const Weather *weather = state;
    problems_copy(problems, weather->problems);
}

/* The first update() takes stock, as it finds the address changed. */
static void *start(ModuleHost *host, GError **error) {
    (void)error;
    Weather *weather = g_new0(Weather, 1);
    weather->host = host;
    weather->problems = g_ptr_array_new_with_free_func(g_free);
    weather->cache = cache_load(weather->problems);
    cities_load(&weather->cities, weather->problems);
    return weather;
}

static void stop(void *state) {
    Weather *weather = state;
    service_stop(weather);
    forget_failure(weather);
    json_object_put(weather->cache);
    g_ptr_array_unref(weather->problems);
    g_free(weather);
}

static const MenuEntry MENU[] = {
    MENU_EVERYDAY,
    {"weather", "everyday", N_("Weather"), "weather", .run = run_entry},
    {0},
};

G_MODULE_EXPORT const Module PERCH_MODULE = {
    .version = PERCH_VERSION,
    .start = start,
    .stop = stop,
    .update = update,
    .next_alarm = next_alarm,
    .request = take_request,
    .report = report,
    .menu = MENU,
    .list_problems = list_problems,
};
