/* Which mood the pet is in: a short reaction if it has one, else what its activity brings. */
#pragma once

#include "core/pet.h"

/* After this, a request is pleaded for. */
#define FEELINGS_PATIENCE SECONDS(60)

Mood feelings_mood(const Pet *pet, const Senses *senses);
/* When time alone may next change that. */
Time feelings_next_change(const Pet *pet, const Senses *senses);
/* Boredom and sleep count from this. */
Time feelings_left_alone_at(const Pet *pet, const Senses *senses);
