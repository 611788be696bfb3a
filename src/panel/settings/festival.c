/* What is coming up, and the user's own dates. Both come from the running pet. */
#include "panel/settings/pages.h"

#include <glib/gi18n.h>

#include "ipc/fields.h"
#include "panel/settings/row.h"

#define SHOWN_KEY "perch-shown"
#define NAME_KEY "perch-name"

typedef struct Form {
    Model *model;
    GtkEditable *name;
    GtkEditable *date;
    GtkCheckButton *lunar;
    int command; /* The number of the one that it waits for, or 0. */
} Form;

static json_object *report_of(GtkWidget *widget) {
    return peek(model_of(widget)->now->status, "festival");
}

static void show_next(GtkWidget *widget) {
    json_object *report = report_of(widget);
    json_object *today = peek(report, "today");
    json_object *next =
        peek_length(today) ? json_object_array_get_idx(today, 0) : peek(report, "next");
    Row *row = row_of(widget);
    note_set(row->title, next     ? peek_text(next, "name")
                         : report ? _("No days are switched on.")
                                  : _("Starts when Perch restarts."));
    note_set(row->description, peek_length(today) ? _("Today") : peek_text(next, "day"));
}

static void on_remove(GtkWidget *button, Model *model) {
    const char *name = g_object_get_data(G_OBJECT(button), NAME_KEY);
    model_run(model, (const char *[]){"festival", "remove", "--", name, NULL});
}

static GtkWidget *date_row_new(Model *model, json_object *own) {
    const char *name = peek_text(own, "name");
    g_autofree char *when =
        g_strdup_printf(json_object_get_boolean(peek(own, "lunar")) ? _("Lunar %s, next on %s")
                                                                    : _("Every %s, next on %s"),
                        peek_text(own, "date"), peek_text(own, "day"));
    g_autofree char *action = g_strdup_printf(_("Remove %s"), name);
    Row *row = row_new(name, when);
    GtkWidget *button = icon_button_new("user-trash-symbolic", action);
    g_object_set_data_full(G_OBJECT(button), NAME_KEY, g_strdup(name), g_free);
    g_signal_connect(button, "clicked", G_CALLBACK(on_remove), model);
    row_add(row, button);
    return row->widget;
}

static void show_dates(GtkWidget *list) {
    json_object *dates = peek(report_of(list), "own");
    const char *json = json_object_to_json_string(dates);
    if (g_strcmp0(json, g_object_get_data(G_OBJECT(list), SHOWN_KEY)) == 0) {
        return;
    }
    g_object_set_data_full(G_OBJECT(list), SHOWN_KEY, g_strdup(json), g_free);
    list_clear(GTK_LIST_BOX(list));
    for (size_t i = 0; i < peek_length(dates); i++) {
        gtk_list_box_append(GTK_LIST_BOX(list),
                            date_row_new(model_of(list), json_object_array_get_idx(dates, i)));
    }
    gtk_widget_set_visible(list, peek_length(dates) > 0);
}

static void on_add(Form *form) {
    const char *arguments[7] = {"festival", "add"};
    int count = 2;
    if (gtk_check_button_get_active(form->lunar)) {
        arguments[count++] = "--lunar";
    }
    arguments[count++] = "--";
    arguments[count++] = gtk_editable_get_text(form->date);
    arguments[count] = gtk_editable_get_text(form->name);
    model_run(form->model, arguments);
    form->command = form->model->commands_begun;
}

/* What was refused stays, to be mended. */
static void show_form(GtkWidget *widget) {
    Form *form = g_object_get_data(G_OBJECT(widget), SHOWN_KEY);
    gtk_widget_set_sensitive(widget, report_of(widget) != NULL);
    if (form->command && form->model->commands_ended >= form->command) {
        form->command = 0;
        if (!form->model->failure) {
            gtk_editable_set_text(form->name, "");
            gtk_editable_set_text(form->date, "");
        }
    }
}

static GtkEditable *field_new(Form *form, const char *name, const char *hint, bool expands) {
    GtkEditable *field = g_object_new(GTK_TYPE_ENTRY, "placeholder-text", hint, "hexpand", expands,
                                      "width-chars", 7, "max-width-chars", 7, NULL);
    widget_name(field, name);
    g_signal_connect_swapped(field, "activate", G_CALLBACK(on_add), form);
    return field;
}

static GtkWidget *form_new(Model *model) {
    Form *form = g_new0(Form, 1);
    *form = (Form){model, field_new(form, _("Occasion"), _("Occasion"), true),
                   field_new(form, _("Month and Day"), _("MM-DD"), false),
                   GTK_CHECK_BUTTON(gtk_check_button_new_with_label(_("Lunar")))};
    GtkWidget *button = named_button_new(_("Add"), _("Add the Date"));
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
    gtk_box_append(GTK_BOX(box), GTK_WIDGET(form->name));
    gtk_box_append(GTK_BOX(box), GTK_WIDGET(form->date));
    gtk_box_append(GTK_BOX(box), GTK_WIDGET(form->lunar));
    gtk_widget_set_hexpand(button, false);
    gtk_box_append(GTK_BOX(box), button);
    g_signal_connect_swapped(button, "clicked", G_CALLBACK(on_add), form);
    g_object_set_data_full(G_OBJECT(box), SHOWN_KEY, form, g_free);
    model_follow(model, box, show_form);
    return box;
}

void festival_groups_add(AdwPreferencesPage *page, Model *model) {
    Row *next = row_new("", NULL);
    row_set_glyph(next, "festival");
    model_follow(model, next->widget, show_next);
    adw_preferences_group_add(group_add(page, _("Coming Up"), NULL), next->widget);

    GtkWidget *column = column_new(12);
    GtkWidget *list = list_new(_("Your Own Dates"));
    model_follow(model, list, show_dates);
    gtk_box_append(GTK_BOX(column), list);
    gtk_box_append(GTK_BOX(column), form_new(model));
    adw_preferences_group_add(
        group_add(page, _("Your Own Dates"), _("Birthdays and other days that come every year.")),
        column);
}
