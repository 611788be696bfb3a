/* An agent's JSON file of command hooks: {"hooks": {"Event": [entry, ...]}}. */
#pragma once

#include "connect/change.h"
#include "connect/clients.h"

/* The caller frees these two. */
char *json_quote(const char *text);
char *hook_command(const Client *client, const char *program, const char *event);

/* Appends our entries, but for those that `record` says were added before, and notes them there. */
bool hook_file_add(const Client *client, Change *file, const char *program, json_object *record,
                   GError **error);
/* Also removes what that leaves empty, unless `original`, which may be NULL, has it. */
bool hook_file_remove(const Client *client, Change *file, const char *original, GError **error);
/* See wiring_find_command(). */
char *hook_file_find_command(const Client *client, const Change *file, int *missing,
                             GError **error);
