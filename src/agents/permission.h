/* Requests and questions that the user may answer from the pet. */
#pragma once

#include "ipc/protocol.h"

/* A plugin sends a request's event in its turn, then runs the hook again with this to wait. */
#define HOOK_THAT_ONLY_ASKS "ask"

typedef struct Dialog {
    json_object *asks; /* What to put to the user, in order: each has an "ask" request's fields. */
    bool hides_own;    /* The agent shows no dialog of its own while its hook waits. */
} Dialog;

/* `asks` is NULL if the payload is for the terminal alone. Otherwise the caller puts it. */
Dialog permission_read(const char *agent, const char *hook, json_object *payload);
/* What the hook prints, given the pet's answer to each ask. The caller puts it. */
json_object *permission_reply(const char *agent, json_object *payload, json_object *answers);

/* An ask's `detail` with its `own_words` in the user's language. The caller frees it. */
char *permission_translate(const char *detail, json_object *own_words);
