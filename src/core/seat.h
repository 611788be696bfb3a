/* The island's seat: when the pet goes there, and how it shrinks to fit. */
#pragma once

#include "core/pet.h"

bool seat_holds(const Pet *pet);
/* The share of its size that the pet should have now. */
float seat_zoom(const Pet *pet, const Senses *senses);
/* Sets off to the seat or from it. Returns whether the seat decides where the pet is. */
bool seat_errand(Pet *pet, const Senses *senses, bool may_move);
