/* Follows the bridge directory of dsh-pet, while `agent_link.dsh` is on. */
#pragma once

#include "modules/module.h"

typedef struct Bridge Bridge;

Bridge *bridge_new(ModuleHost *host);
/* Only once the host's jobs have finished. */
void bridge_free(Bridge *bridge);
/* From the module's update(). It may send events. */
void bridge_update(Bridge *bridge);
