#include "modules/weather/forecast.h"

#include <glib/gi18n.h>
#include <math.h>

#include "ipc/fields.h"
#include "net/net.h"

#define COLD_CELSIUS 5
#define MOST_CELSIUS 100
#define MOST_OFFSET (18 * 60 * 60)

typedef struct Sky {
    int code;
    const char *name;
    Gear gear;
} Sky;

static const Sky SKIES[] = {
    {0, N_("clear sky"), GEAR_SUNGLASSES},
    {1, N_("mainly clear"), GEAR_SUNGLASSES},
    {2, N_("partly cloudy")},
    {3, N_("overcast")},
    {45, N_("fog")},
    {48, N_("rime fog")},
    {51, N_("light drizzle"), GEAR_UMBRELLA},
    {53, N_("drizzle"), GEAR_UMBRELLA},
    {55, N_("dense drizzle"), GEAR_UMBRELLA},
    {56, N_("freezing drizzle"), GEAR_UMBRELLA},
    {57, N_("freezing drizzle"), GEAR_UMBRELLA},
    {61, N_("light rain"), GEAR_UMBRELLA},
    {63, N_("rain"), GEAR_UMBRELLA},
    {65, N_("heavy rain"), GEAR_UMBRELLA},
    {66, N_("freezing rain"), GEAR_UMBRELLA},
    {67, N_("freezing rain"), GEAR_UMBRELLA},
    {71, N_("light snow"), GEAR_WOOLLY_HAT},
    {73, N_("snow"), GEAR_WOOLLY_HAT},
    {75, N_("heavy snow"), GEAR_WOOLLY_HAT},
    {77, N_("snow grains"), GEAR_WOOLLY_HAT},
    {80, N_("light showers"), GEAR_UMBRELLA},
    {81, N_("showers"), GEAR_UMBRELLA},
    {82, N_("violent showers"), GEAR_UMBRELLA},
    {85, N_("snow showers"), GEAR_WOOLLY_HAT},
    {86, N_("heavy snow showers"), GEAR_WOOLLY_HAT},
    {95, N_("thunderstorm"), GEAR_UMBRELLA},
    {96, N_("thunderstorm with hail"), GEAR_UMBRELLA},
    {99, N_("thunderstorm with hail"), GEAR_UMBRELLA},
};

static const Sky *sky_of(double code) {
    static const Sky UNKNOWN = {-1, N_("sky unknown")};
    for (size_t i = 0; i < G_N_ELEMENTS(SKIES); i++) {
        if (SKIES[i].code == code) {
            return &SKIES[i];
        }
    }
    return &UNKNOWN;
}

const char *sky_name(double code) {
    return _(sky_of(code)->name);
}

char *forecast_url(const char *base, const City *city) {
    static const char CURRENT[] = "temperature_2m,apparent_temperature,relative_humidity_2m,"
                                  "weather_code,wind_speed_10m,is_day";
    static const char DAILY[] =
        "weather_code,temperature_2m_max,temperature_2m_min,precipitation_probability_max";
    char latitude[G_ASCII_DTOSTR_BUF_SIZE];
    char longitude[G_ASCII_DTOSTR_BUF_SIZE];
    g_ascii_formatd(latitude, sizeof latitude, "%.2f", city->latitude);
    g_ascii_formatd(longitude, sizeof longitude, "%.2f", city->longitude);
    return net_url(base, "/v1/forecast",
                   (const char *[]){"latitude", latitude, "longitude", longitude, "timezone",
                                    "auto", "current", CURRENT, "daily", DAILY, "forecast_days",
                                    G_STRINGIFY(FORECAST_DAYS), NULL});
}

static double number(json_object *value, double min, double max) {
    bool is_number =
        json_object_is_type(value, json_type_double) || json_object_is_type(value, json_type_int);
    double found = is_number ? json_object_get_double(value) : NAN;
    return found >= min && found <= max ? found : NAN;
}

static double celsius(json_object *value) {
    return number(value, -MOST_CELSIUS, MOST_CELSIUS);
}

static json_object *item(json_object *daily, const char *name, size_t index) {
    json_object *list = peek(daily, name);
    return index < peek_length(list) ? json_object_array_get_idx(list, index) : NULL;
}

static bool read_day(json_object *daily, size_t index, Day *day) {
    const char *date = json_object_get_string(item(daily, "time", index));
    g_autofree char *text = g_strconcat(date ? date : "", "T00:00:00Z", NULL);
    g_autoptr(GDateTime) start = g_date_time_new_from_iso8601(text, NULL);
    if (!start) {
        return false;
    }
    *day = (Day){.code = number(item(daily, "weather_code", index), 0, 99),
                 .low = celsius(item(daily, "temperature_2m_min", index)),
                 .high = celsius(item(daily, "temperature_2m_max", index)),
                 .rain_chance = number(item(daily, "precipitation_probability_max", index), 0, 100),
                 .starts = SECONDS(g_date_time_to_unix(start))};
    return true;
}

bool forecast_read(json_object *reply, Time fetched_at, Forecast *forecast) {
    json_object *now = peek(reply, "current");
    Forecast read = {
        .fetched_at = fetched_at,
        .utc_offset = CLAMP(peek_int(reply, "utc_offset_seconds"), -MOST_OFFSET, MOST_OFFSET),
        .code = number(peek(now, "weather_code"), 0, 99),
        .temperature = celsius(peek(now, "temperature_2m")),
        .feels_like = celsius(peek(now, "apparent_temperature")),
        .humidity = number(peek(now, "relative_humidity_2m"), 0, 100),
        .wind = number(peek(now, "wind_speed_10m"), 0, 1000),
        .is_day = peek_int(now, "is_day") == 1,
    };
    if (isnan(read.temperature)) {
        return false;
    }
    for (size_t i = 0; i < FORECAST_DAYS; i++) {
        read.day_count += read_day(peek(reply, "daily"), i, &read.days[read.day_count]);
    }
    *forecast = read;
    return true;
}

bool forecast_is_within(const Forecast *forecast, Time now, Time age) {
    return forecast->fetched_at && now >= forecast->fetched_at && now < forecast->fetched_at + age;
}

Gear forecast_gear(const Forecast *forecast) {
    Gear gear = sky_of(forecast->code)->gear;
    double felt = isnan(forecast->feels_like) ? forecast->temperature : forecast->feels_like;
    if (gear != GEAR_UMBRELLA && felt < COLD_CELSIUS) {
        return GEAR_WOOLLY_HAT;
    }
    return gear == GEAR_SUNGLASSES && !forecast->is_day ? GEAR_NONE : gear;
}
