/* A forecast as the command, the settings window and the pet tell it. */
#pragma once

#include "modules/weather/forecast.h"

typedef struct Telling {
    const City *city;
    const Forecast *forecast;
    Time now;
    bool is_imperial;
} Telling;

/* Numbers for scripts and translated texts for people, as docs/weather.md lists them. */
void wording_put(json_object *object, Telling telling);
void wording_put_credit(json_object *object);
/* For a speech bubble. The caller frees it. */
char *wording_line(Telling telling);
