/* What `perch ask` and the parts of `perch chat` share. */
#pragma once

#include "chat/errand.h"
#include "cli/cli.h"

typedef struct ChatCall {
    char **operands; /* After the action. */
    const char *character;
    const char *address;
    const char *model;
    const char *key_variable;
    bool is_for_vision;
    bool prints_json;
} ChatCall;

/* Runs perch-talk to its end, and takes the request. The caller puts the result, whose "error" is
 * set if it failed. `heard` may be NULL. */
json_object *chat_run(json_object *request, void (*heard)(json_object *line, void *data));

/* The actions that concern the server. Each returns the exit status. */
int chat_use(const ChatCall *call);
int chat_key(const ChatCall *call);
int chat_models(const ChatCall *call);
int chat_test(const ChatCall *call);
int chat_balance(const ChatCall *call);

/* Like cli_print(), but line breaks and tabs stay, and no break is added. */
void chat_print(const char *text);
