/* The user's own service. A record on disk names the process that Perch started, by its id, its
 * start time and the boot, and no other is ever signalled. The command and the panel share this. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct Service {
    int pid; /* 0 for none. */
    gint64 start_time;
} Service;

/* It asks only the kernel, and so never waits. */
bool service_runs(Service service);

/* The rest touch the disk. */

/* The one that runs, or none. */
Service service_find(void);
/* Whether `command` can be split into words. */
bool service_check_command(const char *command, GError **error);
/* Waits a moment, to catch one that ends at once. */
bool service_start(const char *command, GError **error);
/* Sends SIGTERM to it and its process group, and waits up to `patience_ms` for it to end. */
bool service_stop(int patience_ms, GError **error);
