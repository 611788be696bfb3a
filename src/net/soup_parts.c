#include "net/soup_parts.h"

NetFailure net_failure_of(const GError *error) {
    if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED) ||
        g_error_matches(error, G_IO_ERROR, G_IO_ERROR_TIMED_OUT)) {
        return NET_TIMED_OUT;
    }
    return error->domain == G_TLS_ERROR          ? NET_UNTRUSTED
           : error->domain == SOUP_SESSION_ERROR ? NET_NONSENSE
                                                 : NET_UNREACHABLE;
}

/* It is a number of seconds or a date. */
int net_retry_after(SoupMessageHeaders *headers) {
    const char *text = soup_message_headers_get_one(headers, "Retry-After");
    if (!text) {
        return 0;
    }
    g_autoptr(GDateTime) date = soup_date_time_new_from_http_string(text);
    gint64 seconds = date ? g_date_time_to_unix(date) - g_get_real_time() / G_USEC_PER_SEC
                          : g_ascii_strtoll(text, NULL, 10);
    return (int)CLAMP(seconds, 1, NET_MAX_RETRY_SECONDS);
}

void net_hang_up(GInputStream *stream) {
    g_autoptr(GCancellable) at_once = g_cancellable_new();
    g_cancellable_cancel(at_once);
    g_input_stream_close(stream, at_once, NULL);
}
