/* Moving one pet among the others, and what comes of its running into them. */
#pragma once

#include "core/solids.h"

/* Takes it from where the crowd last saw it toward where its own step has put it. */
void bump_along(Solids *solids, int id, const Senses *senses);
/* A dragged pet goes where it is taken, and pushes the others out of its way. */
void bump_through(Solids *solids, int id, const Senses *senses);
/* Sends it, in front of the others, to `spot`. Returns false if that is nowhere. */
bool bump_slip_to(Pet *pet, Spot spot, const Senses *senses);
