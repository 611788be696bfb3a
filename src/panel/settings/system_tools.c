/* The service's button, and the heaviest processes. */
#include "panel/settings/pages.h"

#include <glib/gi18n.h>
#include <string.h>

#include "ipc/fields.h"
#include "panel/settings/row.h"

#define ID "system_tools"
#define BUTTON_KEY "perch-button"

static void on_confirmed(GObject *dialog G_GNUC_UNUSED, const char *response, Model *model) {
    if (strcmp(response, "close") != 0) {
        model_run(model, (const char *[]){ID, response, "--yes", NULL});
    }
}

static void confirm(GtkWidget *button, Model *model) {
    bool starts = !model->now->service_pid;
    g_autofree char *process = g_strdup_printf(_("Process %d"), model->now->service_pid);
    AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG(
        adw_message_dialog_new(GTK_WINDOW(gtk_widget_get_root(button)),
                               starts ? _("Start your service?") : _("Stop your service?"),
                               starts ? model->now->global.tools.service : process));
    adw_message_dialog_add_responses(dialog, "close", _("_Cancel"), starts ? "start" : "stop",
                                     starts ? _("_Start") : _("_Stop"), NULL);
    adw_message_dialog_set_default_response(dialog, "close");
    g_signal_connect_object(dialog, "response", G_CALLBACK(on_confirmed), model, 0);
    gtk_window_present(GTK_WINDOW(dialog));
}

static void show_service(GtkWidget *widget) {
    const Snapshot *now = model_of(widget)->now;
    GtkWidget *button = g_object_get_data(G_OBJECT(widget), BUTTON_KEY);
    g_autofree char *running =
        g_strdup_printf(_("The service is running, as process %d."), now->service_pid);
    note_set(row_of(widget)->description,
             now->service_pid ? running : _("The service is not running."));
    gtk_button_set_label(GTK_BUTTON(button),
                         now->service_pid ? _("Stop the Service") : _("Start the Service"));
    gtk_widget_set_sensitive(button, now->service_pid || *now->global.tools.service);
}

static void add_cell(GtkWidget *grid, int column, int line, const char *text) {
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", column ? 1.0 : 0.0,
                                    "hexpand", column == 0, CLASSES("numeric"), NULL);
    widget_set_class(label, "dim-label", line == 0);
    gtk_grid_attach(GTK_GRID(grid), label, column, line, 1, 1);
}

static GtkWidget *table_row_new(const char *title, json_object *consumers) {
    const char *headings[] = {_("Name"), _("Process"), _("CPU"), _("Memory")};
    Row *row = row_new(title, peek_length(consumers) ? NULL : _("Nothing is busy."));
    GtkWidget *grid = g_object_new(GTK_TYPE_GRID, "column-spacing", 24, "row-spacing", 4, "visible",
                                   peek_length(consumers) > 0, NULL);
    for (int i = 0; i < (int)peek_length(consumers); i++) {
        json_object *consumer = json_object_array_get_idx(consumers, i);
        g_autofree char *pid = g_strdup_printf("%d", peek_int(consumer, "pid"));
        g_autofree char *cpu =
            g_strdup_printf(_("%.0f%%"), json_object_get_double(peek(consumer, "cpu")));
        g_autofree char *size = g_format_size(json_object_get_uint64(peek(consumer, "bytes")));
        const char *cells[] = {peek_text(consumer, "name"), pid, cpu, size};
        for (int column = 0; column < LENGTH_OF(cells); column++) {
            add_cell(grid, column, i + 1, cells[column]);
        }
    }
    for (int column = 0; column < LENGTH_OF(headings); column++) {
        add_cell(grid, column, 0, headings[column]);
    }
    gtk_box_append(GTK_BOX(row->body), grid);
    return row->widget;
}

static void show_heaviest(GtkWidget *list, const char *output) {
    g_autoptr(json_object) data = ipc_parse(output, strcspn(output, "\n"), G_MAXSIZE, NULL);
    list_clear(GTK_LIST_BOX(list));
    if (data) {
        gtk_list_box_append(GTK_LIST_BOX(list),
                            table_row_new(_("By Memory"), peek(data, "memory")));
        gtk_list_box_append(GTK_LIST_BOX(list), table_row_new(_("By CPU"), peek(data, "cpu")));
    } else {
        gtk_list_box_append(GTK_LIST_BOX(list),
                            row_new(_("The perch command ended early."), NULL)->widget);
    }
    gtk_widget_set_visible(list, true);
}

static void look(GtkWidget *list) {
    command_ask_heaviest(list, show_heaviest);
}

void system_tools_groups_add(AdwPreferencesPage *page, Model *model) {
    Row *row = row_new(_("Your Service"), NULL);
    GtkWidget *toggle = gtk_button_new();
    row_add(row, toggle);
    g_object_set_data(G_OBJECT(row->widget), BUTTON_KEY, toggle);
    g_signal_connect(toggle, "clicked", G_CALLBACK(confirm), model);
    model_follow(model, row->widget, show_service);
    adw_preferences_group_add(group_add(page, "", NULL), row->widget);

    AdwPreferencesGroup *group = group_add(page, _("Heaviest Processes"),
                                           _("Measured when you ask. CPU is a share of one core."));
    GtkWidget *list = list_new(_("Heaviest Processes"));
    GtkWidget *button =
        g_object_new(GTK_TYPE_BUTTON, "label", _("Measure"), "valign", GTK_ALIGN_CENTER, NULL);
    gtk_widget_set_visible(list, false);
    g_signal_connect_swapped(button, "clicked", G_CALLBACK(look), list);
    adw_preferences_group_set_header_suffix(group, button);
    adw_preferences_group_add(group, list);
}
