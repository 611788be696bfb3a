/* What every window asks of GTK in the same way. */
#pragma once

#include <adwaita.h>

/* Adds a window's style sheet to the display, after the rules that all windows share. */
void style_add(const char *style);
/* `keys` is as in "<Control>w|<Control>q". It takes the action. */
void shortcut_add(void *widget, GtkPropagationPhase phase, const char *keys,
                  GtkShortcutAction *action);
/* A dialog with Cancel, and `answer`, whose response is "yes". Only a suggested one is the default.
 */
AdwMessageDialog *question_new(GtkWindow *window, const char *heading, const char *body,
                               const char *answer, AdwResponseAppearance appearance);
/* Replaces all the text, as one step that Ctrl+Z takes back. */
void buffer_replace_undoably(GtkTextBuffer *buffer, const char *text);
/* Sets the item at `place`, which may be just past the end. One that is the same is left alone. */
void string_list_put(GtkStringList *items, guint place, const char *item);
/* With ~ for the home folder. The caller frees it. */
char *path_shown(const char *path);
