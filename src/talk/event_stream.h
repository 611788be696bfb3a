/* Server-sent events, from bytes that arrive in any pieces. Only a record's data is of interest. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#define EVENT_MAX_BYTES ((size_t)1024 * 1024)

typedef struct EventStream {
    void (*record)(const char *data, void *user_data);
    void *user_data;
    GString *line;
    GString *data;
    bool follows_return;
} EventStream;

EventStream event_stream_start(void (*record)(const char *data, void *user_data), void *user_data);
/* False once a record is over EVENT_MAX_BYTES. */
bool event_stream_feed(EventStream *stream, const char *bytes, size_t length);
/* Also gives a last record that lacks its blank line. */
void event_stream_finish(EventStream *stream);
