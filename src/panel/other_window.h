#pragma once

#include <glib.h>
#include <stdbool.h>

/* Opens another mode of perch-panel, which outlives this one. `arguments` end with NULL. */
bool other_window_open(const char *const *arguments, GError **error);
