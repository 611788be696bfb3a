/* The windows of perch-panel. Each is a function here and a row in main.c. */
#pragma once

#include <adwaita.h>

GtkWindow *hatch_window_new(GError **error);
GtkWindow *settings_window_new(GError **error);
/* `arguments` are a page or "", and a slot. Either may be left off the end. */
void settings_window_go(GtkWindow *window, char **arguments);
GtkWindow *chat_window_new(GError **error);
/* `arguments` are a character and a conversation. Either may be "", or left off the end. */
void chat_window_go(GtkWindow *window, char **arguments);
GtkWindow *ask_window_new(GError **error);
/* `arguments` are a slot, or none for the lead. */
void ask_window_go(GtkWindow *window, char **arguments);
GtkWindow *region_window_new(GError **error);
