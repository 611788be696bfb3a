/* Where the pictures go, what the pet waits for, and the applications that it may look at. */
#include <glib/gi18n.h>
#include <string.h>

#include "ipc/fields.h"
#include "panel/settings/application_chooser.h"
#include "panel/settings/pages.h"
#include "panel/settings/row.h"

#define ID "proactive"
#define SHOWN_KEY "perch-shown"
#define CLASS_KEY "perch-class"
#define BUTTON_KEY "perch-button"
#define WATCH_KEY "perch-watch"
#define FIELD_WIDTH 230

static void show_destination(GtkWidget *widget) {
    const Snapshot *now = model_of(widget)->now;
    ChatServer server = chat_server(&now->global, remarks_purpose(now->modules));
    bool is_new = now->allow_list.count > 0 && !allow_list_is_for(&now->allow_list, &server);
    g_autofree char *text =
        g_strdup_printf(_("A picture of the one window that you are in goes to %s, with its "
                          "application’s name and the persona. It is never saved."),
                        server.destination);
    note_set(row_of(widget)->description, text);
    row_remark(row_of(widget),
               is_new ? _("The server has changed. Nothing is sent until you agree.") : NULL,
               "warning");
    gtk_widget_set_visible(g_object_get_data(G_OBJECT(widget), BUTTON_KEY), is_new);
}

static void agree(Model *model) {
    model_run(model, (const char *[]){ID, "agree", NULL});
}

static GtkWidget *destination_row_new(Model *model) {
    Row *row = row_new(_("What Is Sent"), NULL);
    GtkWidget *button = named_button_new(_("Agree"), _("Agree to This Server"));
    row_add(row, button);
    g_object_set_data(G_OBJECT(row->widget), BUTTON_KEY, button);
    g_signal_connect_swapped(button, "clicked", G_CALLBACK(agree), model);
    model_follow(model, row->widget, show_destination);
    return row->widget;
}

static void show_today(const Row *row, json_object *status) {
    json_object *data = peek(status, ID);
    g_autofree char *count =
        g_strdup_printf(_("Sent today: %d of %d"), peek_int(data, "count"), peek_int(data, "cap"));
    const char *title = data ? count : _("Today");
    note_set(row->title, title);
    widget_name(row->widget, title);
    note_set(row->description,
             data ? peek_text(data, "note") : _("Start the pet to see today’s count."));
    row_remark((Row *)row, peek(data, "cause") ? peek_text(data, "cause") : NULL, "warning");
}

static void stop_watching(GtkWidget *widget) {
    g_object_set_data(G_OBJECT(widget), WATCH_KEY, NULL);
}

static void on_status(json_object *status, void *widget) {
    show_today(row_of(widget), status);
    if (!status) {
        stop_watching(widget);
    }
}

/* It follows the pet for as long as the page is in view. */
static void start_watching(GtkWidget *widget) {
    json_object *status = model_of(widget)->now->status;
    if (g_object_get_data(G_OBJECT(widget), WATCH_KEY)) {
        return;
    }
    show_today(row_of(widget), status);
    if (status && gtk_widget_get_mapped(widget)) {
        g_object_set_data_full(G_OBJECT(widget), WATCH_KEY, watch_start(on_status, widget, NULL),
                               (GDestroyNotify)watch_stop);
    }
}

static GtkWidget *today_row_new(Model *model) {
    GtkWidget *widget = row_new("", NULL)->widget;
    model_follow(model, widget, start_watching);
    g_signal_connect_after(widget, "map", G_CALLBACK(start_watching), NULL);
    g_signal_connect(widget, "unmap", G_CALLBACK(stop_watching), NULL);
    return widget;
}

static void forbid(GObject *button, GtkWidget *list) {
    model_run(model_of(list),
              (const char *[]){ID, "forbid", "--", g_object_get_data(button, CLASS_KEY), NULL});
}

static GtkWidget *item_row_new(GtkWidget *list, const Allowed *item) {
    g_autofree char *name = g_strdup_printf(_("Remove %s"), item->name);
    Row *row =
        row_new(item->name, g_str_equal(item->name, item->classes[0]) ? NULL : item->classes[0]);
    GtkWidget *button = icon_button_new("user-trash-symbolic", name);
    g_object_set_data_full(G_OBJECT(button), CLASS_KEY, g_strdup(item->classes[0]), g_free);
    g_signal_connect(button, "clicked", G_CALLBACK(forbid), list);
    row_add(row, button);
    return row->widget;
}

static void show_list(GtkWidget *list) {
    const AllowList *allowed = &model_of(list)->now->allow_list;
    const char *shown = g_object_get_data(G_OBJECT(list), SHOWN_KEY);
    if (shown && memcmp(shown, (const char *)allowed, sizeof *allowed) == 0) {
        return;
    }
    g_object_set_data_full(G_OBJECT(list), SHOWN_KEY, g_memdup2(allowed, sizeof *allowed), g_free);
    list_clear(GTK_LIST_BOX(list));
    for (int i = 0; i < allowed->count; i++) {
        gtk_list_box_append(GTK_LIST_BOX(list), item_row_new(list, &allowed->items[i]));
    }
    if (allowed->count == 0) {
        gtk_list_box_append(GTK_LIST_BOX(list), row_new(_("Nothing yet"), NULL)->widget);
    }
}

static void allow(GtkWidget *button, Model *model) {
    GtkWidget *field = gtk_widget_get_prev_sibling(button);
    const char *application = GTK_IS_EDITABLE(field) ? gtk_editable_get_text(GTK_EDITABLE(field))
                                                     : application_chooser_id(field);
    if (application && *application) {
        model_run(model, (const char *[]){ID, "allow", "--", application, NULL});
    }
    if (GTK_IS_EDITABLE(field)) {
        gtk_editable_set_text(GTK_EDITABLE(field), "");
    }
}

static GtkWidget *allowing_row_new(Model *model, const char *title, GtkWidget *field,
                                   const char *button_name) {
    Row *row = row_new(title, NULL);
    GtkWidget *button = named_button_new(_("Allow"), button_name);
    gtk_widget_set_size_request(field, FIELD_WIDTH, -1);
    row_add(row, field);
    row_name(row, field);
    row_add(row, button);
    g_signal_connect(button, "clicked", G_CALLBACK(allow), model);
    if (GTK_IS_ENTRY(field)) {
        g_signal_connect_swapped(field, "activate", G_CALLBACK(gtk_widget_activate), button);
    }
    return row->widget;
}

void proactive_groups_add(AdwPreferencesPage *page, Model *model) {
    AdwPreferencesGroup *top = group_add(page, "", NULL);
    adw_preferences_group_add(top, destination_row_new(model));
    adw_preferences_group_add(top, today_row_new(model));

    AdwPreferencesGroup *group =
        group_add(page, _("Allowed Applications"),
                  _("The pet looks only at these, and says so first. Allowing a browser allows "
                    "every page in it."));
    GtkWidget *list = list_new(_("Allowed Applications"));
    gtk_widget_set_margin_top(list, 12);
    model_follow(model, list, show_list);
    adw_preferences_group_add(group,
                              allowing_row_new(model, _("Application"), application_chooser_new(),
                                               _("Allow the Application")));
    adw_preferences_group_add(group, allowing_row_new(model, _("Window Class or App ID"),
                                                      gtk_entry_new(), _("Allow the Name")));
    adw_preferences_group_add(group, list);
}
