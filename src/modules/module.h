/* What a module and the desktop program know of each other.
 *
 * A module is a shared library that exports PERCH_MODULE. It is opened only if it is active, and
 * runs on the default main context, which it must never block. */
#pragma once

#include <glib.h>

#include "core/session.h"

#define MODULE_SYMBOL "PERCH_MODULE"

typedef struct ModuleHost ModuleHost;
struct ModuleHost {
    /* NULL ends the list. The result lives until the next event. */
    const Session *(*session_at)(ModuleHost *host, int index);
    void (*send_event)(ModuleHost *host, const AgentEvent *event);
    /* Runs `work` on a thread for the disk, then `finish` here. All finish before stop(). */
    void (*run_job)(ModuleHost *host, void (*work)(void *job), void (*finish)(void *job),
                    void *job);
};

typedef struct Module {
    const char *version; /* PERCH_VERSION. One built for another is refused. */
    /* Returns its state, or NULL with an error. */
    void *(*start)(ModuleHost *host, GError **error);
    void (*stop)(void *state);
    /* Must not send an event before it returns. */
    void (*sessions_changed)(void *state);
} Module;
