/* A connection to a compositor's socket that never blocks. */
#pragma once

#include "ipc/fields.h"

/* Of one message. */
#define LINK_MAX_BYTES ((size_t)2 * 1024 * 1024)

typedef enum LinkNews {
    LINK_DATA,
    LINK_ENDED,  /* The other end has hung up. Nothing follows this, or the next. */
    LINK_BROKEN, /* It was never there, or its answer is late or too long. */
} LinkNews;

typedef struct Link Link;

/* Erases from `inbox` what it has used. It may close the link. */
typedef void (*LinkHeard)(void *owner, LinkNews news, GString *inbox);

/* Any failure, here or in sending, is told later as LINK_BROKEN. */
Link *link_open(const char *path, LinkHeard heard, void *owner);
void link_close(Link *link);
void link_send(Link *link, const void *bytes, size_t length);
/* While an answer is awaited, a few seconds without one break the link. */
void link_await(Link *link, bool awaits);

/* NULL unless it is JSON of this type, and of a size that is cheap to parse. */
json_object *link_parse(const char *text, size_t length, json_type type);
/* Whether the text differs from `last`, which it then replaces. */
bool link_is_news(GString *last, const char *text, size_t length);
