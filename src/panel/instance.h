/* One window of each mode to a pet, with no need of a session bus. */
#pragma once

#include <gtk/gtk.h>
#include <stdbool.h>

typedef void (*WindowGo)(GtkWindow *window, char **arguments);

typedef struct Instance {
    GtkWindow *window; /* NULL until it is made. */
    WindowGo go;       /* May be NULL. */
    int lock;
} Instance;

/* Returns false if another process has this mode open, having asked it to raise its window and
 * handed it the arguments. When a later process asks, this one's window is raised. */
bool instance_claim(Instance *instance, const char *mode, char **arguments);
/* Lets another process open this mode, while this one goes on. */
void instance_release(void);
