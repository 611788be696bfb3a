/* One window of each mode to a pet, with no need of a session bus. */
#pragma once

#include <gtk/gtk.h>
#include <stdbool.h>

/* Returns false if another process has this mode open, having asked it to raise its window. When a
 * later process asks, `*window` is raised. */
bool instance_claim(const char *mode, GtkWindow **window);
