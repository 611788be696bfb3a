/* What a module has the lead pet act out. An agent's state and any reaction come before it. */
#pragma once

#include "core/mood.h"
#include "core/time.h"
#include "core/unlocks.h"

typedef struct Act {
    Mood mood; /* MOOD_IDLE for none. While it has one, the pet neither strolls nor naps. */
    Gear gear; /* Worn in place of its accessory. */
    Time ends; /* TIME_NEVER for one that lasts until it is replaced. */
} Act;
