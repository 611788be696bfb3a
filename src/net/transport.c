#include "net/transport.h"

#include <gmodule.h>

#include "net/soup_parts.h"

static bool is_secure(GUri *uri) {
    return g_str_equal(g_uri_get_scheme(uri), "https");
}

static bool is_web_address(GUri *uri) {
    return uri && (is_secure(uri) || g_str_equal(g_uri_get_scheme(uri), "http")) &&
           g_uri_get_host(uri) && *g_uri_get_host(uri);
}

/* libsoup takes an early hang-up for the end. */
static bool is_cut_short(SoupMessageHeaders *headers, size_t length) {
    return !soup_message_headers_get_one(headers, "Content-Encoding") &&
           (goffset)length < soup_message_headers_get_content_length(headers);
}

static NetFailure read_body(GInputStream *stream, SoupMessageHeaders *headers, size_t max_bytes,
                            GCancellable *cancellable, NetReply *reply) {
    g_autoptr(GString) body = g_string_new(NULL);
    g_autoptr(GError) error = NULL;
    char chunk[8192];
    gssize count = 0;
    while ((count = g_input_stream_read(stream, chunk, sizeof chunk, cancellable, &error)) > 0) {
        if (body->len + count > max_bytes) {
            return NET_TOO_LARGE;
        }
        g_string_append_len(body, chunk, count);
    }
    if (error || is_cut_short(headers, body->len)) {
        return error ? net_failure_of(error) : NET_UNREACHABLE;
    }
    reply->length = body->len;
    reply->body = g_string_free(g_steal_pointer(&body), false);
    return NET_OK;
}

/* Returns where it is redirected to, or NULL. */
static GUri *exchange(SoupSession *session, GUri *uri, size_t max_bytes, GCancellable *cancellable,
                      NetReply *reply) {
    g_autoptr(GError) error = NULL;
    g_autoptr(SoupMessage) message = soup_message_new_from_uri(SOUP_METHOD_GET, uri);
    soup_message_add_flags(message, SOUP_MESSAGE_NO_REDIRECT);
    g_autoptr(GInputStream) stream = soup_session_send(session, message, cancellable, &error);
    if (!stream) {
        *reply = (NetReply){net_failure_of(error)};
        return NULL;
    }
    SoupMessageHeaders *headers = soup_message_get_response_headers(message);
    const char *location = soup_message_headers_get_one(headers, "Location");
    *reply =
        (NetReply){NET_REFUSED, (int)soup_message_get_status(message), net_retry_after(headers)};
    if (SOUP_STATUS_IS_SUCCESSFUL(reply->status)) {
        reply->failure = read_body(stream, headers, max_bytes, cancellable, reply);
    } else if (reply->status == 429 || reply->retry_after) {
        reply->failure = NET_RATE_LIMITED;
    }
    net_hang_up(stream);
    return SOUP_STATUS_IS_REDIRECTION(reply->status) && location
               ? g_uri_parse_relative(uri, location, SOUP_HTTP_URI_FLAGS, NULL)
               : NULL;
}

static NetReply follow(SoupSession *session, const NetRequest *request, GCancellable *cancellable) {
    NetReply reply = {NET_BAD_ADDRESS};
    g_autoptr(GUri) uri = g_uri_parse(request->url, SOUP_HTTP_URI_FLAGS, NULL);
    for (int hops = 0; hops <= NET_MAX_REDIRECTS && is_web_address(uri); hops++) {
        g_autoptr(GUri) from = uri;
        uri = exchange(session, from, request->max_bytes, cancellable, &reply);
        if (uri && is_secure(from) && !is_secure(uri)) {
            return (NetReply){NET_UNTRUSTED, reply.status};
        }
    }
    return reply;
}

static NetReply get(const NetRequest *request, GProxyResolver *proxies, GCancellable *cancellable) {
    /* Keeps libsoup's own timers off the frame loop. */
    g_autoptr(GMainContext) context = g_main_context_new();
    g_main_context_push_thread_default(context);
    SoupSession *session = soup_session_new_with_options(
        "proxy-resolver", proxies, "user-agent", "Perch/" PERCH_VERSION, "timeout", 0, NULL);
    NetReply reply = follow(session, request, cancellable);
    soup_session_abort(session);
    g_object_unref(session);
    while (g_main_context_iteration(context, false)) {
    }
    g_main_context_pop_thread_default(context);
    return reply;
}

G_MODULE_EXPORT const Transport PERCH_TRANSPORT = {PERCH_VERSION, get};
