/* The agents on this machine, each with a switch. Nothing changes until they are connected. */
#pragma once

#include <adwaita.h>
#include <stdbool.h>

#include "connect/clients.h"

/* A file of the client's, with ~ for the home folder. The caller frees it. */
char *agent_shown_path(const Client *client, const char *name);

typedef struct AgentList AgentList;
typedef void (*AgentsConnected)(bool are_all_connected, void *user_data);

/* It lives as long as its widget. */
AgentList *agent_list_new(void);
GtkWidget *agent_list_widget(const AgentList *list);
/* Connects those that are switched on, one by one. One that fails says why in its row. */
void agent_list_connect(AgentList *list, AgentsConnected done, void *user_data);
/* Moves the focus to the first that failed, which scrolls it into view. */
void agent_list_focus_failure(const AgentList *list);
