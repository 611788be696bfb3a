/* Text that can be selected and does nothing else. A long one unfolds a part at a time. */
#pragma once

#include <gtk/gtk.h>
#include <stdbool.h>

GtkWidget *markdown_view_new(bool is_plain);
/* Only the blocks that differ are touched, so a selection outlasts a stream. */
void markdown_view_set(GtkWidget *widget, const char *source);

/* For text that wraps in a horizontal box, which asks what width it has at a height. GTK would find
 * that out by wrapping it dozens of times; this gives the width that it has at any height. */
GtkWidget *wrapping_bin_new(GtkWidget *child);

/* It copies what `text_of` gives for `owner`, which must outlive it. */
GtkWidget *copy_button_new(const char *name, const char *(*text_of)(void *owner), void *owner);
