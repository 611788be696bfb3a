/* Whether the user is at the desk. The first keys after a long absence go to a screen locker, and
 * nothing behind it is seen. */
#pragma once

#include <stdbool.h>

#include "core/time.h"

typedef struct Presence {
    Time acted_at;
    Time returned_at;
} Presence;

void presence_note_input(Presence *presence, Time now);
bool presence_holds(Presence presence, Time now);
