/* What a small window may do on X11 alone. Elsewhere the compositor decides, and these do nothing.
 */
#pragma once

#include <gtk/gtk.h>

/* Moves a mapped window beside that box, which is in the screen's own pixels. */
void window_move_beside(GtkWindow *window, GdkRectangle pet);
/* Calls it a dialog, since i3 tiles any other window of GTK's. Before it is shown. */
void window_float(GtkWindow *window);
/* Before it is shown: the user asked for it, though their click went to the pet. */
void window_claim_keyboard(GtkWindow *window);
