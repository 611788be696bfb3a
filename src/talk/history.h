/* What of a conversation goes to the model. */
#pragma once

#include <glib.h>
#include <json.h>
#include <stdbool.h>

/* What an earlier picture counts for. */
#define HISTORY_IMAGE_CHARACTERS 2000

typedef struct Turn {
    bool is_users;
    GString *text;     /* With its text attachments. */
    GPtrArray *images; /* Attachments, which stay the messages'. */
} Turn;

/* The question whole, after as many of the first `count` messages as `room` characters allow, from
 * the newest back. The turns alternate and begin with the user's, as some models insist. */
GPtrArray *history_turns(json_object *messages, size_t count, long room, json_object *question);
