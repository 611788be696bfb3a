/* The user's cities, in weather.json beside the settings. */
#pragma once

#include <glib.h>
#include <json.h>
#include <stdbool.h>

#define MAX_CITIES 12
#define CITY_TEXT_BYTES 128

typedef struct City {
    int id; /* The geocoder's. */
    char name[CITY_TEXT_BYTES];
    char region[CITY_TEXT_BYTES];
    char country[CITY_TEXT_BYTES];
    double latitude;
    double longitude;
} City;

typedef struct Cities {
    City all[MAX_CITIES];
    int count;
    int main; /* An index. */
} Cities;

typedef enum CityChange {
    CITY_ADD,
    CITY_REMOVE,
    CITY_MAKE_MAIN,
} CityChange;

/* From one of the geocoder's results, or an item of the file. */
bool city_read(json_object *object, City *city);
void city_put(json_object *object, const City *city);
/* Such as "Paris, Texas, United States". The caller frees it. */
char *city_label(const City *city);
/* Whether the words are its id, or its name with or without its region and country. */
bool city_is_called(const City *city, const char *words);

/* These two give NULL if there is none. */
const City *cities_main(const Cities *cities);
const City *cities_find(const Cities *cities, const char *words, GError **error);

/* These two touch the disk. `problems` may be NULL. */
void cities_load(Cities *cities, GPtrArray *problems);
bool cities_change(CityChange change, const City *city, GError **error);
