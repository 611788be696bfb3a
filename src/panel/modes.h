/* The windows of perch-panel. Each is a function here and a row in main.c. */
#pragma once

#include <adwaita.h>

GtkWindow *hatch_window_new(GError **error);
