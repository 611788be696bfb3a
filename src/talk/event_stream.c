#include "talk/event_stream.h"

#include <string.h>

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

EventStream event_stream_start(void (*record)(const char *data, void *user_data), void *user_data) {
    return (EventStream){record, user_data, g_string_new(NULL), g_string_new(NULL)};
}

static const char *after(const char *text, const char *prefix) {
    return g_str_has_prefix(text, prefix) ? text + strlen(prefix) : text;
}

static void end_line(EventStream *stream) {
    const char *line = after(stream->line->str, BYTE_ORDER_MARK);
    if (g_str_has_prefix(line, "data:")) {
        g_string_append(stream->data, stream->data->len ? "\n" : "");
        g_string_append(stream->data, after(after(line, "data:"), " "));
    } else if (stream->line->len == 0 && stream->data->len > 0) {
        stream->record(stream->data->str, stream->user_data);
        g_string_truncate(stream->data, 0);
    }
    g_string_truncate(stream->line, 0);
}

bool event_stream_feed(EventStream *stream, const char *bytes, size_t length) {
    for (const char *byte = bytes; byte < bytes + length; byte++) {
        if (stream->line->len + stream->data->len >= EVENT_MAX_BYTES) {
            return false;
        }
        if (*byte != '\r' && *byte != '\n') {
            g_string_append_c(stream->line, *byte);
        } else if (*byte == '\r' || !stream->follows_return) {
            end_line(stream);
        }
        stream->follows_return = *byte == '\r';
    }
    return true;
}

void event_stream_finish(EventStream *stream) {
    end_line(stream);
    end_line(stream);
    g_string_free(stream->line, true);
    g_string_free(stream->data, true);
}
