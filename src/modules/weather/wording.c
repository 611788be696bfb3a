#include "modules/weather/wording.h"

#include <glib/gi18n.h>
#include <math.h>

#include "ipc/fields.h"

#define CREDIT N_("Weather data by Open-Meteo.com")
#define ONE_DAY SECONDS(24 * 60 * 60)
#define KM_IN_A_MILE 1.609344

static double degrees(Telling telling, double celsius) {
    return telling.is_imperial ? celsius * 9 / 5 + 32 : celsius;
}

static double speed(Telling telling, double kmh) {
    return telling.is_imperial ? kmh / KM_IN_A_MILE : kmh;
}

static char *amount(double value, const char *unit) {
    return isnan(value) ? g_strdup("--") : g_strdup_printf("%ld%s", lround(value), unit);
}

static char *temperature(Telling telling, double celsius) {
    return amount(degrees(telling, celsius), telling.is_imperial ? "°F" : "°C");
}

static void put_reading(json_object *object, const char *name, double value) {
    if (isnan(value)) {
        put_text(object, name, NULL);
    } else {
        put_number(object, name, value);
    }
}

static void put_taken(json_object *object, const char *name, char *text) {
    put_text(object, name, text);
    g_free(text);
}

static char *summary(Telling telling) {
    g_autofree char *warmth = temperature(telling, telling.forecast->temperature);
    /* TRANSLATORS: a temperature and the sky, as in "12°C, light rain". */
    return g_strdup_printf(C_("weather", "%s, %s"), warmth, sky_name(telling.forecast->code));
}

/* NULL while it is fresh. */
static char *staleness(Telling telling) {
    if (forecast_is_within(telling.forecast, telling.now, FORECAST_STALE_AFTER)) {
        return NULL;
    }
    g_autoptr(GDateTime) fetched =
        g_date_time_new_from_unix_local(telling.forecast->fetched_at / SECONDS(1));
    g_autofree char *when = g_date_time_format(fetched, "%F %R");
    return g_strdup_printf(_("Out of date: this is from %s."), when);
}

static void put_now(json_object *now, Telling telling) {
    const Forecast *forecast = telling.forecast;
    g_autofree char *felt = temperature(telling, forecast->feels_like);
    g_autofree char *humidity = amount(forecast->humidity, "%");
    g_autofree char *wind =
        amount(speed(telling, forecast->wind), telling.is_imperial ? " mph" : " km/h");
    put_reading(now, "code", forecast->code);
    put_reading(now, "temperature", degrees(telling, forecast->temperature));
    put_reading(now, "feels_like", degrees(telling, forecast->feels_like));
    put_reading(now, "humidity", forecast->humidity);
    put_reading(now, "wind", speed(telling, forecast->wind));
    put_taken(now, "text", summary(telling));
    put_taken(now, "detail",
              g_strdup_printf(_("Feels like %s, humidity %s, wind %s"), felt, humidity, wind));
}

static void put_day(json_object *object, Telling telling, const Day *day, bool is_today) {
    g_autoptr(GDateTime) date = g_date_time_new_from_unix_utc(day->starts / SECONDS(1));
    g_autofree char *low = temperature(telling, day->low);
    g_autofree char *high = temperature(telling, day->high);
    g_autofree char *chance = amount(day->rain_chance, "%");
    put_taken(object, "date", g_date_time_format(date, "%F"));
    put_reading(object, "code", day->code);
    put_reading(object, "low", degrees(telling, day->low));
    put_reading(object, "high", degrees(telling, day->high));
    put_reading(object, "rain_chance", day->rain_chance);
    put_taken(object, "name", is_today ? g_strdup(_("Today")) : g_date_time_format(date, "%A"));
    put_taken(object, "range", g_strdup_printf(C_("temperatures", "%s to %s"), low, high));
    put_taken(object, "text",
              day->rain_chance > 0
                  ? g_strdup_printf(_("%s, %s chance of rain or snow"), sky_name(day->code), chance)
                  : g_strdup(sky_name(day->code)));
}

void wording_put(json_object *object, Telling telling) {
    const Forecast *forecast = telling.forecast;
    g_autofree char *stale = staleness(telling);
    put_taken(object, "city", city_label(telling.city));
    put_text(object, "units", telling.is_imperial ? "imperial" : "metric");
    put_int(object, "fetched_at", forecast->fetched_at / SECONDS(1));
    put_bool(object, "stale", stale != NULL);
    put_text(object, "stale_text", stale);
    put_now(put_object(object, "now"), telling);
    json_object *days = put_array(object, "days");
    Time there = telling.now + SECONDS(forecast->utc_offset);
    for (const Day *day = forecast->days; day < forecast->days + forecast->day_count; day++) {
        if (there < day->starts + ONE_DAY) {
            put_day(append_object(days), telling, day, there >= day->starts);
        }
    }
    wording_put_credit(object);
}

void wording_put_credit(json_object *object) {
    put_text(object, "credit", _(CREDIT));
    put_text(object, "credit_url", "https://open-meteo.com/");
}

char *wording_line(Telling telling) {
    g_autofree char *now = summary(telling);
    g_autofree char *stale = staleness(telling);
    /* TRANSLATORS: a city, and its weather. */
    g_autofree char *line = g_strdup_printf(C_("weather", "%s: %s."), telling.city->name, now);
    return stale ? g_strjoin(" ", stale, line, _(CREDIT), NULL)
                 : g_strjoin(" ", line, _(CREDIT), NULL);
}
