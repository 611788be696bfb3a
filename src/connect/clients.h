/* Where each agent keeps its hooks, and what ours look like there. */
#pragma once

#include "agents/adapter.h"

typedef struct Client {
    const char *id; /* NULL ends the list. */
    const char *title;
    const char *program;
    /* Its folder is `variable`'s value and `under_variable`, or else `under_home`. */
    const char *variable;
    const char *under_variable;
    const char *under_home;
    const char *file;

    /* For command hooks. `entry` is JSON, with COMMAND for the command as a string and
     * SECONDS for a timeout that lets a permission request wait for the user. */
    const HookRow *hooks;
    const char *entry;
    bool has_version;
    bool names_event;
    /* For a plugin that has to be listed: the YAML file that lists them. */
    const char *plugin_list;

    const char *probe;     /* A payload that starts the session SESSION. */
    const char *next_step; /* Marked with N_(). */
} Client;

extern const Client CLIENTS[];

const Client *client_find(const char *id);
/* The path of `name` in its folder. The caller frees it. */
char *client_path(const Client *client, const char *name);
bool client_is_installed(const Client *client);
