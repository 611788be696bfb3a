/* What perch-talk tells and asks the pet. If none runs, or it is slow, all goes on without it. */
#pragma once

#include <json.h>

/* `phase` is "thinking" or "talking". It lasts until the next, or until this program ends. */
void pet_link_act(const char *phase);
/* In the bubble. `phase` is "talking" or "puzzled". */
void pet_link_say(const char *phase, const char *text);
/* Its level and the agents' doings; or NULL. The caller puts it. */
json_object *pet_link_news(void);
