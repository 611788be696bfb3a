#include "panel/agent_list.h"

#include <glib/gi18n.h>

#include "connect/wiring.h"
#include "panel/command.h"
#include "panel/toolkit.h"

typedef struct Agent {
    const Client *client;
    GtkWidget *row;
    GtkSwitch *toggle;
    bool is_connected;
} Agent;

struct AgentList {
    GtkWidget *group;
    GPtrArray *agents;

    guint connecting; /* An index into `agents`. */
    const Agent *first_failed;
    AgentsConnected done;
    void *user_data;
};

char *agent_shown_path(const Client *client, const char *name) {
    g_autofree char *path = client_path(client, name);
    return path_shown(path);
}

static void describe(Agent *agent) {
    const Client *client = agent->client;
    g_autofree char *file = agent_shown_path(client, client->file);
    g_autoptr(GString) text = g_string_new(NULL);
    if (client->plugin_list) {
        g_string_printf(text,
                        agent->is_connected ? _("Connected in %s and %s") : _("Changes %s and %s"),
                        file, client->plugin_list);
    } else {
        g_string_printf(text, agent->is_connected ? _("Connected in %s") : _("Changes %s"), file);
    }
    if (client->next_step && gtk_switch_get_active(agent->toggle)) {
        g_string_append_printf(text, "\n%s", _(client->next_step));
    }
    adw_action_row_set_subtitle(ADW_ACTION_ROW(agent->row), text->str);
    gtk_widget_remove_css_class(agent->row, "error");
    gtk_widget_set_sensitive(GTK_WIDGET(agent->toggle), !agent->is_connected);
}

static void add_agent(AgentList *list, const Client *client) {
    int missing = 0;
    g_autofree char *hook = wiring_find_command(client, &missing, NULL);
    GtkWidget *toggle = gtk_switch_new();
    Agent *agent = g_new(Agent, 1);
    *agent = (Agent){client, adw_action_row_new(), GTK_SWITCH(toggle), hook && missing == 0};
    g_object_set(toggle, "valign", GTK_ALIGN_CENTER, "active", agent->is_connected, NULL);
    g_object_set(agent->row, "use-markup", false, "title", client->title, NULL);
    adw_action_row_add_suffix(ADW_ACTION_ROW(agent->row), toggle);
    adw_action_row_set_activatable_widget(ADW_ACTION_ROW(agent->row), toggle);
    g_signal_connect_swapped(toggle, "notify::active", G_CALLBACK(describe), agent);
    describe(agent);
    adw_preferences_group_add(ADW_PREFERENCES_GROUP(list->group), agent->row);
    g_ptr_array_add(list->agents, agent);
}

static void agent_list_free(void *list) {
    g_ptr_array_unref(((AgentList *)list)->agents);
    g_free(list);
}

AgentList *agent_list_new(void) {
    AgentList *list = g_new(AgentList, 1);
    *list = (AgentList){adw_preferences_group_new(), g_ptr_array_new_with_free_func(g_free)};
    g_object_set_data_full(G_OBJECT(list->group), "perch-agents", list, agent_list_free);
    for (const Client *client = CLIENTS; client->id; client++) {
        if (client_is_installed(client)) {
            add_agent(list, client);
        }
    }
    g_object_set(list->group, "title", _("Coding Agents"), "description",
                 list->agents->len > 0
                     ? _("Connect one, and your pet shows when it works, needs you or is done.")
                     : _("None was found. Once you have one, run “perch connect”."),
                 NULL);
    return list;
}

GtkWidget *agent_list_widget(const AgentList *list) {
    return list->group;
}

static void connect_next(AgentList *list);

static void on_connected(const char *failure, void *user_data) {
    AgentList *list = user_data;
    Agent *agent = list->agents->pdata[list->connecting++];
    agent->is_connected = !failure;
    describe(agent);
    if (failure) {
        adw_action_row_set_subtitle(ADW_ACTION_ROW(agent->row), failure);
        gtk_widget_add_css_class(agent->row, "error");
        list->first_failed = list->first_failed ? list->first_failed : agent;
    }
    connect_next(list);
}

static void connect_next(AgentList *list) {
    for (; list->connecting < list->agents->len; list->connecting++) {
        const Agent *agent = list->agents->pdata[list->connecting];
        if (!agent->is_connected && gtk_switch_get_active(agent->toggle)) {
            command_run((const char *[]){"connect", agent->client->id, "--yes", NULL}, on_connected,
                        list);
            return;
        }
    }
    list->done(!list->first_failed, list->user_data);
}

void agent_list_connect(AgentList *list, AgentsConnected done, void *user_data) {
    *list = (AgentList){list->group, list->agents, .done = done, .user_data = user_data};
    connect_next(list);
}

void agent_list_focus_failure(const AgentList *list) {
    if (list->first_failed) {
        gtk_widget_grab_focus(list->first_failed->row);
    }
}
