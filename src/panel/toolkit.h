/* What every window asks of GTK in the same way. */
#pragma once

#include <gtk/gtk.h>

/* Adds a window's style sheet to the display, after the rules that all windows share. */
void style_add(const char *style);
/* `keys` is as in "<Control>w|<Control>q". It takes the action. */
void shortcut_add(void *widget, GtkPropagationPhase phase, const char *keys,
                  GtkShortcutAction *action);
