/* The last forecast of each city, and how long the server wants to be left alone. It is kept in
 * the user's cache folder, and may be lost at any time. */
#pragma once

#include "modules/module.h"
#include "modules/weather/forecast.h"

/* It touches the disk. The caller puts the result. */
json_object *cache_load(GPtrArray *problems);
/* Forgets other cities, and writes it on the disk's thread. */
void cache_save(json_object *cache, const Cities *cities, ModuleHost *host);

/* Its `fetched_at` is 0 if there is none. */
Forecast cache_forecast(json_object *cache, const City *city);
/* False, and nothing changes, if the reply is no forecast. */
bool cache_keep(json_object *cache, const City *city, json_object *reply, Time now);

/* When the server at that address may be asked again. */
Time cache_held_until(json_object *cache, const char *address, Time now);
void cache_hold(json_object *cache, const char *address, Time until);
