/* What the panel's windows must ask of the desktop past GTK. On Wayland the compositor decides. */
#pragma once

#include <gtk/gtk.h>

/* Moves a mapped window beside that box, which is in the screen's own pixels. */
void window_move_beside(GtkWindow *window, GdkRectangle pet);
/* Calls it a dialog, since i3 tiles any other window of GTK's. Before it is shown. */
void window_float(GtkWindow *window);
/* Before it is shown: the user asked for it, though their click went to the pet. */
void window_claim_keyboard(GtkWindow *window);
/* The same for one that is open already. */
void window_raise(GtkWindow *window);
/* Units of perch-look's picture to one of GTK's: X11 counts pixels, and Wayland as GTK does. */
int monitor_capture_scale(GdkMonitor *monitor);
