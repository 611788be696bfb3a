/* What the module's files share. */
#pragma once

#include "ipc/fields.h"
#include "modules/weather/cache.h"

typedef struct Weather {
    ModuleHost *host;
    Cities cities;
    GPtrArray *problems; /* With their file. */
    json_object *cache;
    GQueue questions; /* service.c's. */
    GQueue fetches;   /* Of forecasts. */

    /* Of the main city. */
    Forecast forecast;
    char *failure; /* Of the last refresh, or NULL. */
    Time failed_at;
    Time patience; /* How long it waits after that. */
    Gear gear;

    char address[SETTING_TEXT_BYTES]; /* Of forecasts, as it was last seen. */
    Time held_until;
} Weather;

static inline Time weather_now(Weather *weather) {
    return weather->host->wall_clock(weather->host);
}

void weather_set_cities(Weather *weather, const Cities *cities);

/* places.c: the requests about cities. Each is as Module.request. */
bool places_list(Weather *weather, IpcRequest *request, GError **error);
bool places_search(Weather *weather, IpcRequest *request, GError **error);
bool places_add(Weather *weather, IpcRequest *request, GError **error);
bool places_remove(Weather *weather, IpcRequest *request, GError **error);
bool places_make_main(Weather *weather, IpcRequest *request, GError **error);
/* The one that the request names, or if `need` allows, the main one. */
const City *places_named(Weather *weather, IpcRequest *request, IpcNeed need, GError **error);
