/* What the pet does about the perches that programs offer in their windows. */
#pragma once

#include "core/pet.h"

/* For a pet at rest. It tries each new perch once, and watches typing from one if the window has
 * any. Returns whether that leaves no other errand to run. Newer slots must have higher ids. */
bool offers_errand(Pet *pet, const Senses *senses);
