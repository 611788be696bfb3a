/* What the user has had the pet remember. */
#include "panel/settings/pages.h"

#include <glib/gi18n.h>

#include "chat/notes.h"
#include "ipc/fields.h"
#include "panel/settings/row.h"

#define MONITOR_KEY "perch-monitor"
#define SHOWN_KEY "perch-shown"

static bool store_removal(Edit *edit, GError **error) {
    return notes_remove(edit->number, error);
}

static void on_delete(GtkWidget *button, void *id) {
    model_edit(model_of(gtk_widget_get_ancestor(button, GTK_TYPE_LIST_BOX)),
               (Edit){store_removal, .number = GPOINTER_TO_INT(id)});
}

static Row *note_row_new(json_object *note) {
    g_autofree char *text = g_utf8_make_valid(peek_text(note, "text"), -1);
    g_autofree char *name = g_strdup_printf(_("Forget: %s"), text);
    Row *row = row_new(text, NULL);
    GtkWidget *button = icon_button_new("user-trash-symbolic", name);
    g_signal_connect(button, "clicked", G_CALLBACK(on_delete),
                     GINT_TO_POINTER(peek_int(note, "id")));
    row_add(row, button);
    return row;
}

static void show(GtkWidget *list) {
    g_autoptr(GError) error = NULL;
    g_autoptr(json_object) notes = notes_load(&error);
    const char *now = error ? error->message : json_object_to_json_string(notes);
    if (g_strcmp0(now, g_object_get_data(G_OBJECT(list), SHOWN_KEY)) == 0) {
        return;
    }
    int count = (int)peek_length(notes);
    GtkWidget *focus = gtk_widget_get_focus_child(list);
    int focused = focus ? MIN(gtk_list_box_row_get_index(GTK_LIST_BOX_ROW(focus)), count - 1) : -1;
    g_object_set_data_full(G_OBJECT(list), SHOWN_KEY, g_strdup(now), g_free);
    list_clear(GTK_LIST_BOX(list));
    for (int i = 0; i < count; i++) {
        Row *row = note_row_new(json_object_array_get_idx(notes, i));
        gtk_list_box_append(GTK_LIST_BOX(list), row->widget);
        if (i == focused) {
            gtk_widget_grab_focus(gtk_widget_get_first_child(row->controls));
        }
    }
    if (count == 0) {
        gtk_list_box_append(GTK_LIST_BOX(list),
                            row_new(error ? error->message : _("No notes yet"), NULL)->widget);
    }
}

void notes_group_add(AdwPreferencesPage *page, Model *model) {
    GtkWidget *list = list_new(_("Notes"));
    g_autofree char *path = notes_path();
    g_autoptr(GFile) file = g_file_new_for_path(path);
    GFileMonitor *monitor = g_file_monitor_file(file, G_FILE_MONITOR_NONE, NULL, NULL);
    if (monitor) {
        g_signal_connect_object(monitor, "changed", G_CALLBACK(model_reload_soon), model,
                                G_CONNECT_SWAPPED);
        g_object_set_data_full(G_OBJECT(list), MONITOR_KEY, monitor, g_object_unref);
    }
    adw_preferences_group_add(
        group_add(page, _("Notes"),
                  _("Begin a message with “Remember:” to add one. They go with every message.")),
        list);
    model_follow(model, list, show);
}
