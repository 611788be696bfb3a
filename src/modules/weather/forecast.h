/* Open-Meteo's forecast, always in metric units. */
#pragma once

#include "core/time.h"
#include "core/unlocks.h"
#include "modules/weather/cities.h"

#define SERVICE_NAME "Open-Meteo"
#define FORECAST_DAYS 5
#define FORECAST_STALE_AFTER SECONDS(2 * 60 * 60)

/* In these two, a number that the service left out is NAN. */
typedef struct Day {
    Time starts; /* Its midnight, as if the city kept UTC. */
    double code; /* The WMO's. */
    double low;
    double high;
    double rain_chance;
} Day;

typedef struct Forecast {
    Time fetched_at; /* By the wall clock. 0 if there is no forecast. */
    int utc_offset;  /* In seconds. */
    double code;
    double temperature;
    double feels_like;
    double humidity;
    double wind;
    bool is_day;
    Day days[FORECAST_DAYS];
    int day_count;
} Forecast;

/* The caller frees it. */
char *forecast_url(const char *base, const City *city);
/* It fails, and leaves `forecast` alone, unless there is at least a temperature. */
bool forecast_read(json_object *reply, Time fetched_at, Forecast *forecast);

/* False too of one from the future, after the clock was set back. */
bool forecast_is_within(const Forecast *forecast, Time now, Time age);
Gear forecast_gear(const Forecast *forecast);
/* Translated, such as "light rain". */
const char *sky_name(double code);
