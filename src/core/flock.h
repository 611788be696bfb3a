/* What the world's own files share about its list of pets. The rest is in world.h. */
#pragma once

#include "core/world.h"

void flock_choose_lead(World *world);
