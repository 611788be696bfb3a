/* Round the pet while an agent works: a ring for the plan's progress, and an orb for each helper.
 */
#pragma once

#include "modules/module.h"

#define HALO_MOST_ORBS 4

typedef struct Halo {
    int size; /* The pet's, which the images are for. */
    int progress;
    Image *ring;
    Image *orbs[HALO_MOST_ORBS];
} Halo;

void halo_show(Halo *halo, ModuleHost *host, GArray *sprites);
void halo_forget(Halo *halo, ModuleHost *host);
