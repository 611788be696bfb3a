/* sway, through the socket that sway-ipc(7) describes. */
#pragma once

#include <json.h>

#include "platform/providers/provider.h"

extern const ProviderOps SWAY_PROVIDER;

/* False if it is no answer to GET_TREE. */
bool sway_read_tree(json_object *root, Survey *survey);
