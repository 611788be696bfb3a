/* The server's models, as buttons under the field that takes a name. */
#include "panel/settings/inquiry.h"

#include <glib/gi18n.h>

#include "ipc/fields.h"

#define ENTRY_KEY "perch-entry"
#define MOST_MODELS 500
#define COLUMNS 2
#define LIST_HEIGHT 200

static void on_chosen(GtkButton *button, GtkWidget *list) {
    GtkWidget *entry = g_object_get_data(G_OBJECT(list), ENTRY_KEY);
    gtk_editable_set_text(GTK_EDITABLE(entry), gtk_button_get_label(button));
    gtk_entry_grab_focus_without_selecting(GTK_ENTRY(entry));
    gtk_widget_set_visible(list, false);
}

static GtkWidget *choice_new(const char *name, GtkWidget *list) {
    GtkWidget *button = gtk_button_new_with_label(name);
    g_object_set(gtk_button_get_child(GTK_BUTTON(button)), "ellipsize", PANGO_ELLIPSIZE_MIDDLE,
                 "max-width-chars", 28, NULL);
    gtk_widget_set_tooltip_text(button, name);
    g_signal_connect(button, "clicked", G_CALLBACK(on_chosen), list);
    return g_object_new(GTK_TYPE_FLOW_BOX_CHILD, "child", button, "focusable", false, NULL);
}

static void on_listed(Inquiry *inquiry, json_object *result) {
    GtkWidget *list = inquiry->data;
    json_object *models = peek(result, "models");
    size_t count = peek_length(models);
    GtkFlowBox *choices =
        g_object_new(GTK_TYPE_FLOW_BOX, "selection-mode", GTK_SELECTION_NONE, "homogeneous", true,
                     "min-children-per-line", COLUMNS, "max-children-per-line", COLUMNS, NULL);
    for (size_t i = 0; i < MIN(count, MOST_MODELS); i++) {
        const char *name = json_object_get_string(json_object_array_get_idx(models, i));
        gtk_flow_box_append(choices, choice_new(name, list));
    }
    gtk_scrolled_window_set_child(GTK_SCROLLED_WINDOW(list), GTK_WIDGET(choices));
    /* A page gives each row only the least height that it asks for. */
    int height = 0;
    gtk_widget_measure(GTK_WIDGET(choices), GTK_ORIENTATION_VERTICAL, -1, NULL, &height, NULL,
                       NULL);
    gtk_scrolled_window_set_min_content_height(GTK_SCROLLED_WINDOW(list), MIN(height, LIST_HEIGHT));
    gtk_widget_set_visible(list, count > 0);
    if (count > MOST_MODELS) {
        row_remark(inquiry->row, _("Only the first 500 are listed. Type any other’s name."),
                   "warning");
    }
}

GtkWidget *model_chooser_new(ServerView *view, GtkWidget *entry) {
    Row *row = row_new(_("Available Models"), _("Ask the server which it has, and choose one."));
    GtkWidget *list = g_object_new(GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER,
                                   "margin-top", 8, "visible", false, NULL);
    g_object_set_data(G_OBJECT(list), ENTRY_KEY, entry);
    gtk_box_append(GTK_BOX(row->body), list);
    inquiry_add_button(inquiry_add((Inquiry){view, row, "models", on_listed, list}),
                       _("List Models"));
    return row->widget;
}
