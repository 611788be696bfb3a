/* Each agent's link: connecting it, and what `perch doctor` finds. */
#include "panel/settings/pages.h"

#include <glib/gi18n.h>
#include <string.h>

#include "connect/clients.h"
#include "ipc/fields.h"
#include "panel/agent_list.h"
#include "panel/command.h"
#include "panel/settings/row.h"

#define LINKS_KEY "perch-links"
#define CLIENT_KEY "perch-client"
/* Each line of the doctor's begins with a verdict of this length, in every language. */
#define VERDICT_LENGTH 5

typedef struct Links {
    GPtrArray *rows; /* Row, one for each of CLIENTS. */
    char *checked;   /* The circumstances of the last check. */
    bool is_checking;
} Links;

static Links *links_of(GtkWidget *group) {
    return g_object_get_data(G_OBJECT(group), LINKS_KEY);
}

static bool has_bit(unsigned bits, const Client *client) {
    return bits & 1U << (client - CLIENTS);
}

static void show_findings(Row *row, const Client *client, char **lines) {
    g_autoptr(GString) findings = g_string_new(NULL);
    const char *class = "success";
    for (char **line = lines; *line; line++) {
        const char *text = *line + strnlen(*line, VERDICT_LENGTH);
        if (!g_str_has_prefix(text, client->title)) {
            continue;
        }
        text += strlen(client->title);
        while (*text && !g_unichar_isalnum(g_utf8_get_char(text)) && *text != '/') {
            text = g_utf8_next_char(text);
        }
        if (*text) {
            g_string_append_printf(findings, "%s%c%s", findings->len ? "\n" : "",
                                   g_ascii_toupper(*text), text + 1);
        }
        class = g_str_has_prefix(*line, "FAIL") ? "error" : class;
    }
    row_remark(row, findings->str, class);
}

static void check_if_due(GtkWidget *group);

static void on_checked(GtkWidget *group, const char *output) {
    Links *links = links_of(group);
    g_auto(GStrv) lines = g_strsplit(output, "\n", -1);
    links->is_checking = false;
    for (const Client *client = CLIENTS; client->id; client++) {
        if (has_bit(model_of(group)->now->connected_clients, client)) {
            show_findings(links->rows->pdata[client - CLIENTS], client, lines);
        }
    }
    check_if_due(group);
}

static void check_if_due(GtkWidget *group) {
    Links *links = links_of(group);
    const Model *model = model_of(group);
    g_autofree char *now =
        g_strdup_printf("%u %d %d", model->now->connected_clients,
                        peek_int(model->now->status, "pid"), model->commands_ended);
    if (links->is_checking || model_runs_command(model) || !model->now->connected_clients ||
        g_strcmp0(now, links->checked) == 0) {
        return;
    }
    g_free(links->checked);
    links->checked = g_steal_pointer(&now);
    links->is_checking = true;
    for (const Client *client = CLIENTS; client->id; client++) {
        if (has_bit(model->now->connected_clients, client)) {
            row_remark(links->rows->pdata[client - CLIENTS], _("Checking…"), "dim-label");
        }
    }
    command_ask_doctor(group, on_checked);
}

static void check_again(GtkWidget *group) {
    g_clear_pointer(&links_of(group)->checked, g_free);
    check_if_due(group);
}

static void show_link(GtkWidget *widget) {
    const Model *model = model_of(widget);
    const Client *client = g_object_get_data(G_OBJECT(widget), CLIENT_KEY);
    Row *row = row_of(widget);
    GtkWidget *button = gtk_widget_get_first_child(row->controls);
    bool is_connected = has_bit(model->now->connected_clients, client);
    g_autofree char *file = agent_shown_path(client, client->file);
    g_autofree char *state = is_connected ? g_strdup_printf(_("Connected in %s"), file)
                             : has_bit(model->now->installed_clients, client)
                                 ? g_strdup_printf(_("Not connected. Connecting changes %s"), file)
                                 : g_strdup(_("Not found on this computer"));
    g_autofree char *description = g_strjoin(
        "\n", state, is_connected && client->next_step ? _(client->next_step) : NULL, NULL);
    g_autofree char *name =
        g_strdup_printf(is_connected ? _("Disconnect %s") : _("Connect %s"), client->title);
    note_set(row->description, description);
    gtk_label_set_text(GTK_LABEL(gtk_button_get_child(GTK_BUTTON(button))),
                       is_connected ? _("Disconnect") : _("Connect"));
    widget_name(button, name);
    widget_set_class(button, "suggested-action",
                     !is_connected && has_bit(model->now->installed_clients, client));
    if (!is_connected) {
        row_remark(row, NULL, NULL);
    }
}

static void toggle_link(GtkWidget *widget) {
    Model *model = model_of(widget);
    const Client *client = g_object_get_data(G_OBJECT(widget), CLIENT_KEY);
    bool is_connected = has_bit(model->now->connected_clients, client);
    if (!model_runs_command(model)) {
        model_run(model, (const char *[]){is_connected ? "disconnect" : "connect", client->id,
                                          is_connected ? NULL : "--yes", NULL});
    }
}

static Row *link_new(Model *model, const Client *client) {
    Row *row = row_new(client->title, NULL);
    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "child", gtk_label_new(NULL), "hexpand", true,
                                     CLASSES("text-button"), NULL);
    g_object_set_data(G_OBJECT(row->widget), CLIENT_KEY, (void *)client);
    g_signal_connect_swapped(button, "clicked", G_CALLBACK(toggle_link), row->widget);
    row_tag_scope(row, false);
    row_add(row, button);
    model_follow(model, row->widget, show_link);
    return row;
}

static void links_free(void *links) {
    g_ptr_array_unref(((Links *)links)->rows);
    g_free(((Links *)links)->checked);
    g_free(links);
}

void agents_group_add(AdwPreferencesPage *page, Model *model) {
    AdwPreferencesGroup *group =
        group_add(page, _("Coding Agents"),
                  _("Connect one, and your pets show when it works, needs you or is done. That "
                    "also switches on Agent Link and the island."));
    AdwExpanderRow *others = g_object_new(ADW_TYPE_EXPANDER_ROW, "title", _("Other Agents"),
                                          "expanded", !model->now->installed_clients, NULL);
    Links *links = g_memdup2(&(Links){g_ptr_array_new()}, sizeof(Links));
    g_object_set_data_full(G_OBJECT(group), LINKS_KEY, links, links_free);
    bool has_others = false;
    for (const Client *client = CLIENTS; client->id; client++) {
        Row *row = link_new(model, client);
        g_ptr_array_add(links->rows, row);
        if (has_bit(model->now->installed_clients, client)) {
            adw_preferences_group_add(group, row->widget);
        } else {
            adw_expander_row_add_row(others, row->widget);
            has_others = true;
        }
    }
    gtk_widget_set_visible(GTK_WIDGET(others), has_others);
    adw_preferences_group_add(group, GTK_WIDGET(others));
    GtkWidget *again = icon_button_new("view-refresh-symbolic", _("Check Again"));
    g_signal_connect_swapped(again, "clicked", G_CALLBACK(check_again), group);
    adw_preferences_group_set_header_suffix(group, again);
    model_follow(model, group, check_if_due);
}
