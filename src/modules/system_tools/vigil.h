/* Keeps the machine from sleeping, with logind's inhibitor. That is a descriptor, so it ends with
 * Perch at the latest. The system bus is joined when one is first wanted. */
#pragma once

#include <gio/gio.h>

#include "modules/module.h"

typedef struct Vigil {
    ModuleHost *host;
    GCancellable *wanted; /* NULL while it is not. */
    GDBusConnection *bus;
    GUnixFDList *inhibitor; /* NULL unless it is held. */
    char *failure;          /* Of the last try, or NULL. */
} Vigil;

void vigil_want(Vigil *vigil, bool is_wanted);
void vigil_finish(Vigil *vigil);
