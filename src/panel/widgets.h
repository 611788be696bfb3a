/* Small parts that the pages share. All text that they take is plain, never markup. */
#pragma once

#include <adwaita.h>
#include <stdbool.h>

#define CLASSES(...) "css-classes", ((const char *[]){__VA_ARGS__, NULL})

/* The name that a screen reader gives it. */
void widget_name(void *widget, const char *name);
void widget_set_class(void *widget, const char *class, bool has);
/* It wraps, and is hidden while it has no text. `class` may be NULL. */
GtkWidget *note_new(const char *text, const char *class);
void note_set(GtkWidget *note, const char *text);
GtkWidget *column_new(int spacing);
GtkWidget *icon_button_new(const char *icon, const char *name);
/* For where the label alone does not tell a screen reader what it acts on. */
GtkWidget *named_button_new(const char *label, const char *name);
/* A boxed list, for rows that come and go. */
GtkWidget *list_new(const char *name);
void list_clear(GtkListBox *list);
/* One of the round menu's icons. */
GtkWidget *glyph_new(const char *name, int size);
/* `description` may be NULL. */
AdwPreferencesGroup *group_add(AdwPreferencesPage *page, const char *title,
                               const char *description);
