/* The to-do list: a line to add to it, and a row for each. */
#include "panel/settings/pages.h"

#include <glib/gi18n.h>

#include "ipc/fields.h"
#include "panel/settings/row.h"
#include "store/todo_order.h"

#define FORM_KEY "perch-form"
#define SHOWN_KEY "perch-shown"
#define ID_KEY "perch-id"
/* So that "today" and "overdue" stay true in a window that is left open. */
#define REFRESH_SECONDS 60

typedef struct Form {
    Model *model;
    GtkWidget *entry;
    GtkWidget *daily;
    GtkWidget *fault;
    bool is_adding;
    guint refresh_source;
} Form;

static bool carry_out(const TodoOrder *order, GError **error) {
    GlobalSettings settings;
    config_load_global(&settings, NULL);
    g_auto(Clock) clock = clock_local(g_get_real_time() / G_USEC_PER_SEC);
    g_autoptr(json_object) answer = todo_carry_out(order, &settings.todo, &clock, error);
    return answer != NULL;
}

/* `subject` is the action's place in TODO_ACTION_NAMES. */
static bool store_order(Edit *edit, GError **error) {
    TodoAction action = (const char *const *)edit->subject - TODO_ACTION_NAMES;
    return carry_out(&(TodoOrder){action, .id = edit->number}, error);
}

static bool store_new(Edit *edit, GError **error) {
    return carry_out(&(TodoOrder){TODO_ADD, edit->words[0], .is_daily = edit->number}, error);
}

static void order(void *control, TodoAction action) {
    GtkWidget *list = gtk_widget_get_ancestor(control, GTK_TYPE_LIST_BOX);
    Model *model = model_of(list);
    /* If it fails, the rows must be put back as they were. */
    g_object_set_data(G_OBJECT(list), SHOWN_KEY, NULL);
    model_edit(model, (Edit){store_order, &TODO_ACTION_NAMES[action],
                             GPOINTER_TO_INT(g_object_get_data(control, ID_KEY))});
}

static void on_tick(GtkToggleButton *tick) {
    order(tick, gtk_toggle_button_get_active(tick) ? TODO_DONE : TODO_REOPEN);
}

static void on_remove(GtkWidget *button) {
    order(button, TODO_REMOVE);
}

static void strike_out(GtkWidget *label) {
    g_autoptr(PangoAttrList) attributes = pango_attr_list_new();
    pango_attr_list_insert(attributes, pango_attr_strikethrough_new(true));
    gtk_label_set_attributes(GTK_LABEL(label), attributes);
    gtk_widget_add_css_class(label, "dim-label");
}

static GtkWidget *todo_row_new(json_object *todo) {
    const char *text = peek_text(todo, "text");
    bool is_done = json_object_get_boolean(peek(todo, "done"));
    bool is_overdue = json_object_get_boolean(peek(todo, "overdue"));
    g_autofree char *tick_name = g_strdup_printf(_("Done: %s"), text);
    g_autofree char *remove_name = g_strdup_printf(_("Remove: %s"), text);
    Row *row = row_new(text, is_overdue ? NULL : peek_text(todo, "when"));
    GtkWidget *tick =
        g_object_new(GTK_TYPE_TOGGLE_BUTTON, "icon-name", "object-select-symbolic", "active",
                     is_done, "valign", GTK_ALIGN_CENTER, "tooltip-text", tick_name, NULL);
    GtkWidget *remove = icon_button_new("user-trash-symbolic", remove_name);
    gtk_widget_add_css_class(tick, "circular");
    widget_set_class(tick, "suggested-action", is_done);
    gtk_widget_set_opacity(gtk_button_get_child(GTK_BUTTON(tick)), is_done ? 1 : 0.2);
    widget_name(tick, tick_name);
    if (is_done) {
        strike_out(row->title);
    } else if (is_overdue) {
        row_remark(row, peek_text(todo, "when"), "error");
    }
    g_object_set_data(G_OBJECT(tick), ID_KEY, GINT_TO_POINTER(peek_int(todo, "id")));
    g_object_set_data(G_OBJECT(remove), ID_KEY, GINT_TO_POINTER(peek_int(todo, "id")));
    g_signal_connect(tick, "toggled", G_CALLBACK(on_tick), NULL);
    g_signal_connect(remove, "clicked", G_CALLBACK(on_remove), NULL);
    gtk_box_prepend(GTK_BOX(row->header), tick);
    row_add(row, remove);
    return row->widget;
}

/* The place of the row that has the keyboard, or -1. */
static int focused_place(GtkWidget *list) {
    GtkWidget *row = gtk_widget_get_focus_child(list);
    return row ? gtk_list_box_row_get_index(GTK_LIST_BOX_ROW(row)) : -1;
}

static void show_list(GtkWidget *list) {
    Model *model = model_of(list);
    json_object *todos = peek(model->now->todos, "todos");
    const char *now = json_object_to_json_string(todos);
    const char *shown = g_object_get_data(G_OBJECT(list), SHOWN_KEY);
    bool has_rows = gtk_list_box_get_row_at_index(GTK_LIST_BOX(list), 0) != NULL;
    if (g_strcmp0(now, shown) == 0 || (has_rows && !model_is_settled(model))) {
        return;
    }
    int focused = MIN(focused_place(list), (int)peek_length(todos) - 1);
    g_object_set_data_full(G_OBJECT(list), SHOWN_KEY, g_strdup(now), g_free);
    list_clear(GTK_LIST_BOX(list));
    for (int i = 0; i < (int)peek_length(todos); i++) {
        GtkWidget *row = todo_row_new(json_object_array_get_idx(todos, i));
        gtk_list_box_append(GTK_LIST_BOX(list), row);
        if (i == focused) {
            gtk_widget_grab_focus(gtk_widget_get_first_child(row_of(row)->header));
        }
    }
    if (peek_length(todos) == 0) {
        gtk_list_box_append(GTK_LIST_BOX(list), row_new(_("Nothing to do"), NULL)->widget);
    }
}

static void on_add(Form *form) {
    const char *text = gtk_editable_get_text(GTK_EDITABLE(form->entry));
    if (!form->is_adding) {
        bool is_daily = gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(form->daily));
        form->is_adding = true;
        model_edit(form->model, (Edit){store_new, .number = is_daily,
                                       .words = g_strdupv((char *[]){(char *)text, NULL})});
    }
}

/* What was refused stays in the field, to be put right. */
static void show_form(GtkWidget *widget) {
    Form *form = g_object_get_data(G_OBJECT(widget), FORM_KEY);
    const char *failure = form->model->failure;
    if (!form->is_adding || !model_is_settled(form->model)) {
        return;
    }
    g_autofree char *refusal = failure ? g_strdup_printf(_("Not saved: %s."), failure) : NULL;
    form->is_adding = false;
    note_set(form->fault, refusal);
    if (refusal) {
        model_dismiss_failure(form->model);
    } else {
        gtk_editable_set_text(GTK_EDITABLE(form->entry), "");
        gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(form->daily), false);
    }
}

static gboolean on_refresh(void *model) {
    model_reload_soon(model);
    return G_SOURCE_CONTINUE;
}

static void form_free(void *data) {
    g_autofree Form *form = data;
    g_source_remove(form->refresh_source);
}

static GtkWidget *form_new(Model *model) {
    Form *form = g_new(Form, 1);
    *form = (Form){
        model,
        g_object_new(GTK_TYPE_ENTRY, "hexpand", true, "placeholder-text", _("Call Sam 3pm"), NULL),
        gtk_toggle_button_new_with_label(_("Daily")),
        note_new(NULL, "error"),
        .refresh_source = g_timeout_add_seconds(REFRESH_SECONDS, on_refresh, model),
    };
    GtkWidget *add = gtk_button_new_with_label(_("Add"));
    GtkWidget *line = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
    GtkWidget *column = column_new(6);
    widget_name(form->entry, _("New To-do"));
    gtk_widget_add_css_class(add, "suggested-action");
    gtk_box_append(GTK_BOX(line), form->entry);
    gtk_box_append(GTK_BOX(line), form->daily);
    gtk_box_append(GTK_BOX(line), add);
    gtk_box_append(GTK_BOX(column), line);
    gtk_box_append(GTK_BOX(column), form->fault);
    gtk_widget_set_margin_bottom(column, 12);
    g_signal_connect_swapped(form->entry, "activate", G_CALLBACK(on_add), form);
    g_signal_connect_swapped(add, "clicked", G_CALLBACK(on_add), form);
    g_object_set_data_full(G_OBJECT(column), FORM_KEY, form, form_free);
    model_follow(model, column, show_form);
    return column;
}

void todo_groups_add(AdwPreferencesPage *page, Model *model) {
    AdwPreferencesGroup *group =
        group_add(page, _("To-dos"),
                  _("End one with a time, such as 15:00, in 20m or tomorrow 9:00, and your pet "
                    "reminds you."));
    GtkWidget *list = list_new(_("To-dos"));
    adw_preferences_group_add(group, form_new(model));
    adw_preferences_group_add(group, list);
    model_follow(model, list, show_list);
}
