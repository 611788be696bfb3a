/* A drop-down of the installed applications. */
#pragma once

#include <gtk/gtk.h>

GtkWidget *application_chooser_new(void);
/* The chosen one's desktop id, or NULL if none is installed. */
const char *application_chooser_id(GtkWidget *chooser);
