/* The round menu: a list for each ring, in which entries are moved and hidden. */
#include "panel/settings/pages.h"

#include <glib/gi18n.h>

#include "ipc/fields.h"
#include "panel/settings/catalogue.h"
#include "panel/settings/row.h"

#define ENTRY_KEY "perch-entry"

typedef struct Entry {
    char *id;
    int usual_place;
    int place; /* Entries of a ring are sorted by this. */
    GtkWidget *earlier;
    GtkWidget *later;
    GtkWidget *toggle;
} Entry;

static Entry *entry_of(void *row) {
    return g_object_get_data(row, ENTRY_KEY);
}

/* NULL beyond either end. */
static GtkListBoxRow *row_at(void *list, int index) {
    return index < 0 ? NULL : gtk_list_box_get_row_at_index(list, index);
}

static int index_in(char *const *ids, const char *id) {
    for (int i = 0; ids && ids[i]; i++) {
        if (g_str_equal(ids[i], id)) {
            return i;
        }
    }
    return -1;
}

static int compare_rows(GtkListBoxRow *first, GtkListBoxRow *second, void *user_data) {
    (void)user_data;
    return entry_of(first)->place - entry_of(second)->place;
}

static void sort(GtkWidget *list) {
    gtk_list_box_invalidate_sort(GTK_LIST_BOX(list));
    for (int i = 0; row_at(list, i); i++) {
        gtk_widget_set_sensitive(entry_of(row_at(list, i))->earlier, i > 0);
        gtk_widget_set_sensitive(entry_of(row_at(list, i))->later, row_at(list, i + 1) != NULL);
    }
}

static void show_ring(GtkWidget *list) {
    const MenuLayout *layout = &model_of(list)->now->menu_layout;
    if (!model_is_settled(model_of(list)) && gtk_widget_get_mapped(list)) {
        return;
    }
    int ordered = layout->order ? (int)g_strv_length(layout->order) : 0;
    for (int i = 0; row_at(list, i); i++) {
        Entry *entry = entry_of(row_at(list, i));
        int place = index_in(layout->order, entry->id);
        entry->place = place >= 0 ? place : ordered + entry->usual_place;
        gtk_switch_set_active(GTK_SWITCH(entry->toggle), index_in(layout->hidden, entry->id) < 0);
    }
    sort(list);
}

static bool change_layout(Edit *edit, GError **error) {
    return menu_layout_change((MenuChange)edit->number, edit->words, error);
}

static void on_flipped(GtkWidget *row) {
    const Entry *entry = entry_of(row);
    bool is_shown = gtk_switch_get_active(GTK_SWITCH(entry->toggle));
    model_edit(model_of(gtk_widget_get_parent(row)),
               (Edit){change_layout, NULL, is_shown ? MENU_SHOW : MENU_HIDE,
                      g_strdupv((char *[]){entry->id, NULL})});
}

static void move(GtkWidget *button, GtkWidget *row) {
    GtkWidget *list = gtk_widget_get_parent(row);
    Entry *entry = entry_of(row);
    int index = gtk_list_box_row_get_index(GTK_LIST_BOX_ROW(row));
    Entry *other = entry_of(row_at(list, index + (button == entry->later ? 1 : -1)));
    int place = entry->place;
    entry->place = other->place;
    other->place = place;
    sort(list);
    if (!gtk_widget_get_sensitive(button)) {
        gtk_widget_grab_focus(button == entry->later ? entry->earlier : entry->later);
    }
    g_autoptr(GStrvBuilder) ids = g_strv_builder_new();
    for (int i = 0; row_at(list, i); i++) {
        g_strv_builder_add(ids, entry_of(row_at(list, i))->id);
    }
    model_edit(model_of(list), (Edit){change_layout, NULL, MENU_ORDER, g_strv_builder_end(ids)});
}

static void entry_free(void *entry) {
    g_free(((Entry *)entry)->id);
    g_free(entry);
}

static GtkWidget *entry_row_new(json_object *item, int place) {
    const char *label = peek_text(item, "label");
    g_autofree char *up = g_strdup_printf(_("Move %s Up"), label);
    g_autofree char *down = g_strdup_printf(_("Move %s Down"), label);
    g_autofree char *shown = g_strdup_printf(_("Show %s"), label);
    Row *row = row_new(label, NULL);
    Entry *entry = g_new(Entry, 1);
    *entry =
        (Entry){g_strdup(peek_text(item, "id")), place, place,
                icon_button_new("go-up-symbolic", up), icon_button_new("go-down-symbolic", down)};
    g_object_set_data_full(G_OBJECT(row->widget), ENTRY_KEY, entry, entry_free);
    row_tag_scope(row, false);
    row_set_glyph(row, peek_text(item, "icon"));
    row_add(row, entry->earlier);
    row_add(row, entry->later);
    entry->toggle = row_add_switch(row);
    /* A click beside an arrow must not hide the entry. */
    gtk_list_box_row_set_activatable(GTK_LIST_BOX_ROW(row->widget), false);
    widget_name(entry->toggle, shown);
    g_signal_connect(entry->earlier, "clicked", G_CALLBACK(move), row->widget);
    g_signal_connect(entry->later, "clicked", G_CALLBACK(move), row->widget);
    g_signal_connect_swapped(entry->toggle, "notify::active", G_CALLBACK(on_flipped), row->widget);
    return row->widget;
}

/* `ring` is "" for the first. */
static GtkWidget *ring_new(Model *model, json_object *entries, const char *ring) {
    GtkWidget *list = g_object_new(GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE,
                                   CLASSES("boxed-list"), NULL);
    gtk_list_box_set_sort_func(GTK_LIST_BOX(list), compare_rows, NULL, NULL);
    for (size_t i = 0; i < peek_length(entries); i++) {
        json_object *item = json_object_array_get_idx(entries, i);
        if (g_str_equal(peek_text(item, "ring"), ring)) {
            gtk_list_box_append(GTK_LIST_BOX(list), entry_row_new(item, (int)i));
        }
    }
    model_follow(model, list, show_ring);
    return list;
}

static void show_restore(GtkWidget *button) {
    const MenuLayout *layout = &model_of(button)->now->menu_layout;
    bool is_changed = false;
    for (char **id = g_object_get_data(G_OBJECT(button), "perch-ids"); *id; id++) {
        is_changed |= index_in(layout->order, *id) >= 0 || index_in(layout->hidden, *id) >= 0;
    }
    gtk_widget_set_sensitive(button, is_changed);
}

static void restore(GtkWidget *button) {
    model_edit(model_of(button),
               (Edit){change_layout, NULL, MENU_FORGET,
                      g_strdupv(g_object_get_data(G_OBJECT(button), "perch-ids"))});
}

static void add_rings(AdwPreferencesPage *page, Model *model, json_object *catalogue) {
    json_object *entries = peek(catalogue, "menu");
    AdwPreferencesGroup *first =
        group_add(page, _("First Ring"),
                  _("Right-click any pet to open it. Buttons go clockwise, and some show only "
                    "when they are of use."));
    adw_preferences_group_add(first, ring_new(model, entries, ""));
    g_autoptr(GStrvBuilder) ids = g_strv_builder_new();
    for (size_t i = 0; i < peek_length(entries); i++) {
        json_object *item = json_object_array_get_idx(entries, i);
        g_strv_builder_add(ids, peek_text(item, "id"));
        if (json_object_get_boolean(peek(item, "opens_ring"))) {
            adw_preferences_group_add(group_add(page, peek_text(item, "label"), NULL),
                                      ring_new(model, entries, peek_text(item, "id")));
        }
    }
    GtkWidget *button = icon_button_new("edit-undo-symbolic", _("Restore the Usual Menu"));
    g_object_set_data_full(G_OBJECT(button), "perch-ids", g_strv_builder_end(ids),
                           (GDestroyNotify)g_strfreev);
    g_signal_connect(button, "clicked", G_CALLBACK(restore), NULL);
    model_follow(model, button, show_restore);
    adw_preferences_group_set_header_suffix(first, button);
}

void menu_groups_add(AdwPreferencesPage *page, Model *model) {
    catalogue_fetch(page, model, add_rings);
}
