/* Text that can be selected and does nothing else. A long one unfolds a part at a time. */
#pragma once

#include <gtk/gtk.h>
#include <stdbool.h>

GtkWidget *markdown_view_new(bool is_plain);
/* Only the blocks that differ are touched, so a selection outlasts a stream. */
void markdown_view_set(GtkWidget *widget, const char *source);

/* It copies what `text_of` gives for `owner`, which must outlive it. */
GtkWidget *copy_button_new(const char *name, const char *(*text_of)(void *owner), void *owner);
