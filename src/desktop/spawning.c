#include "desktop/spawning.h"

#include <glib.h>
#include <stdio.h>

#include "platform/leaving.h"

/* GLib forks twice, so it is no child of ours, and can outlast a restart without becoming a zombie.
 * It closes the descriptors too. */
int spawn_detached(char **argv) {
    g_autoptr(GError) error = NULL;
    int output = -1;
    if (!process_is_leaving() &&
        !g_spawn_async_with_pipes(NULL, argv, NULL, G_SPAWN_DEFAULT, spawn_restore_signals, NULL,
                                  NULL, NULL, &output, NULL, &error)) {
        fprintf(stderr, "perch: %s; install Perch again\n", error->message);
    }
    return output;
}
