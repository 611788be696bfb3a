/* What differs between OpenAI's API and Anthropic's. */
#pragma once

#include <json.h>

#include "talk/reply.h"

typedef struct Finish {
    const char *reason; /* NULL ends a list. */
    Ending ending;
} Finish;

typedef struct Dialect {
    const char *chat_path;
    const char *models_path;
    const char *key_header;
    const char *key_prefix;
    const char *version_header; /* May be NULL. */
    const char *version;
    /* These add to a request's body, whose "messages" is empty when the system prompt is put. */
    void (*put_system)(json_object *body, const char *prompt);
    void (*put_image)(json_object *part, const char *media_type, const char *base64);
    int max_tokens; /* 0 leaves it to the server. */
    void (*read)(json_object *record, Reply *reply);
} Dialect;

extern const Dialect OPENAI_DIALECT;
extern const Dialect ANTHROPIC_DIALECT;

/* Takes the data of one server-sent event. */
void dialect_read(const Dialect *dialect, const char *data, Reply *reply);
/* NULL unless it is a JSON object of a sane shape. Its texts may not be valid UTF-8. */
json_object *dialect_parse(const char *text);
/* What an error says, in any of the servers' forms; or "". */
const char *dialect_complaint(json_object *body);
/* A reason that is not listed ends the reply whole, and an empty one does not end it. */
void dialect_finish(Reply *reply, const Finish *finishes, const char *reason);
