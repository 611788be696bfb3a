/* Questions to Open-Meteo, none of which is put while it has asked for a pause. */
#pragma once

#include "modules/weather/weather.h"

/* Either `reply` is a JSON object, or `failure` is a sentence; or, as the module stops, neither. */
typedef void (*Answered)(json_object *reply, const char *failure, void *data);

/* `answered` runs exactly once, perhaps before this returns. */
void service_ask(Weather *weather, const char *base, const char *url, Answered answered,
                 void *data);
void service_stop(Weather *weather);
/* For a reply that is JSON and yet of no use. The caller frees it. */
char *service_nonsense(void);
