/* The characters that other programs have on this computer. */
#include "panel/settings/characters.h"

#include <glib/gi18n.h>

#include "ipc/fields.h"
#include "panel/settings/importing.h"
#include "panel/toolkit.h"

#define FINDS_KEY "perch-finds"
#define PATH_KEY "perch-path"

typedef struct Finds {
    GtkListBox *list;
    int asked_at; /* The model's count of readings of the wardrobe. */
    bool is_asking;
    char *answer;
} Finds;

static Finds *finds_of(GtkWidget *group) {
    return g_object_get_data(G_OBJECT(group), FINDS_KEY);
}

/* The progress is at the top of the page, which may be out of sight. */
static void import_find(GtkWidget *button, Model *model) {
    GtkWidget *scroller = gtk_widget_get_ancestor(button, GTK_TYPE_SCROLLED_WINDOW);
    import_start(model, (const char *[]){g_object_get_data(G_OBJECT(button), PATH_KEY), NULL});
    gtk_adjustment_set_value(gtk_scrolled_window_get_vadjustment(GTK_SCROLLED_WINDOW(scroller)), 0);
}

static GtkWidget *find_new(Model *model, json_object *find) {
    const char *path = peek_text(find, "path");
    g_autofree char *place = path_shown(path);
    Row *row = row_new(peek_text(find, "id"), place);
    bool is_installed = peek(find, "installed") != NULL;
    g_autofree char *name = g_strdup_printf(is_installed ? _("Import %s Again") : _("Import %s"),
                                            peek_text(find, "id"));
    GtkWidget *button = named_button_new(is_installed ? _("Import Again") : _("Import"), name);
    note_set(row->tag, peek_text(find, "program"));
    widget_set_class(button, "suggested-action", !is_installed);
    g_object_set_data_full(G_OBJECT(button), PATH_KEY, g_strdup(path), g_free);
    g_signal_connect(button, "clicked", G_CALLBACK(import_find), model);
    row_add(row, button);
    return row->widget;
}

static void ask_if_due(GtkWidget *group);

static void on_found(GtkWidget *group, const char *output) {
    Finds *finds = finds_of(group);
    finds->is_asking = false;
    if (g_strcmp0(output, finds->answer) != 0) {
        g_autoptr(json_object) found = json_tokener_parse(output);
        g_free(finds->answer);
        finds->answer = g_strdup(output);
        list_clear(finds->list);
        for (size_t i = 0; i < peek_length(found); i++) {
            gtk_list_box_append(finds->list,
                                find_new(model_of(group), json_object_array_get_idx(found, i)));
        }
        gtk_widget_set_visible(group, peek_length(found) > 0);
    }
    ask_if_due(group);
}

static void ask_if_due(GtkWidget *group) {
    Finds *finds = finds_of(group);
    int readings = model_of(group)->wardrobe_readings;
    if (!finds->is_asking && finds->asked_at != readings) {
        finds->asked_at = readings;
        finds->is_asking = true;
        command_ask_found(group, on_found);
    }
}

static void finds_free(void *finds) {
    g_free(((Finds *)finds)->answer);
    g_free(finds);
}

void finds_group_add(AdwPreferencesPage *page, Model *model) {
    const char *title = _("Found on This Computer");
    AdwPreferencesGroup *group = group_add(
        page, title, _("Other programs’ characters. Importing one leaves theirs as it is."));
    Finds *finds = g_memdup2(&(Finds){GTK_LIST_BOX(list_new(title))}, sizeof(Finds));
    g_object_set_data_full(G_OBJECT(group), FINDS_KEY, finds, finds_free);
    adw_preferences_group_add(group, GTK_WIDGET(finds->list));
    gtk_widget_set_visible(GTK_WIDGET(group), false);
    model_follow(model, group, ask_if_due);
}
