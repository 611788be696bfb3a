/* Adding Perch's hooks to an agent's files, and taking them out again.
 *
 * What was added is recorded in $XDG_DATA_HOME/perch/connections.json, so that a hook that the user
 * has removed is not put back, and a file that nobody has touched since returns byte for byte. */
#pragma once

#include "connect/change.h"
#include "connect/clients.h"

typedef struct Wiring {
    const Client *client;
    GPtrArray *changes;  /* Change */
    json_object *record; /* To be kept once they are made. NULL for none. */
} Wiring;

/* These write nothing. `program` is the path of `perch`; `plugin` the text of the client's. */
Wiring *wiring_plan_connect(const Client *client, const char *program, const char *plugin,
                            GError **error);
Wiring *wiring_plan_disconnect(const Client *client, GError **error);
void wiring_free(Wiring *wiring);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Wiring, wiring_free)

bool wiring_is_needed(const Wiring *wiring);
bool wiring_apply(const Wiring *wiring, GError **error);

/* The shell command that the client's files would run at the start of a session, or NULL if there
 * is none. `missing` gets how many of our hooks are not there. The caller frees it. */
char *wiring_find_command(const Client *client, int *missing, GError **error);
