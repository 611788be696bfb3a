/* A permission request that the user may answer from the pet, while the agent's own dialog is up.
 */
#pragma once

#include "ipc/protocol.h"

/* Adds `tool`, `detail` and `offers_always` to `ask`, or returns false if the request is for the
 * terminal alone. */
bool permission_describe(const char *agent, json_object *payload, json_object *ask);
/* What the hook prints for "allow", "always" or "deny"; NULL for anything else. The caller puts it.
 */
json_object *permission_reply(json_object *payload, const char *decision);
