#include "talk/http.h"

#include <glib/gi18n.h>
#include <string.h>

#include "net/proxy.h"
#include "net/soup_parts.h"
#include "talk/refusal.h"

#define MAX_JSON_BYTES ((size_t)4 * 1024 * 1024)
#define PATIENCES_IN_ALL 10

typedef struct Exchange {
    Talk *talk;
    SoupSession *session;
    GCancellable *cancellable;
    GAsyncResult *ready;
    guint silence;
    guint deadline;
    bool has_stalled;
    bool has_overrun;
} Exchange;

static gboolean on_silence(void *data) {
    Exchange *exchange = data;
    exchange->silence = 0;
    exchange->has_stalled = true;
    g_cancellable_cancel(exchange->cancellable);
    return G_SOURCE_REMOVE;
}

static gboolean on_deadline(void *data) {
    Exchange *exchange = data;
    exchange->deadline = 0;
    exchange->has_overrun = true;
    g_cancellable_cancel(exchange->cancellable);
    return G_SOURCE_REMOVE;
}

/* libsoup must hear of it on this thread. */
static gboolean on_stop(GCancellable *stop, void *data) {
    (void)stop;
    g_cancellable_cancel(((Exchange *)data)->cancellable);
    return G_SOURCE_REMOVE;
}

static void on_ready(GObject *source, GAsyncResult *result, void *data) {
    (void)source;
    ((Exchange *)data)->ready = g_object_ref(result);
}

static GAsyncResult *await(Exchange *exchange) {
    exchange->silence =
        g_timeout_add(exchange->talk->settings.chat.patience_seconds * 1000, on_silence, exchange);
    while (!exchange->ready) {
        g_main_context_iteration(NULL, true);
    }
    g_clear_handle_id(&exchange->silence, g_source_remove);
    return g_steal_pointer(&exchange->ready);
}

/* A library's own words are not passed on: they can hold a proxy's password. */
static bool fail_in_transit(const Exchange *exchange, NetFailure failure, GError **error) {
    const ChatServer *server = &exchange->talk->server;
    int patience = exchange->talk->settings.chat.patience_seconds;
    if (g_cancellable_is_cancelled(exchange->talk->stop)) {
        return talk_fail(error, _("It was stopped."));
    }
    if (exchange->has_stalled) {
        return talk_fail(error, _("%s sent nothing for %d s, so Perch stopped waiting."),
                         server->destination, patience);
    }
    if (exchange->has_overrun) {
        return talk_fail(error, _("%s was not done after %d s, so Perch stopped waiting."),
                         server->destination, patience * PATIENCES_IN_ALL);
    }
    if (failure == NET_UNREACHABLE && server->is_local) {
        return talk_fail(error, _("Nothing answers at %s. Is the server running?"), server->origin);
    }
    g_autofree char *sentence = net_explain(&(NetReply){failure}, server->destination);
    return talk_fail(error, "%s", sentence);
}

/* A connection that breaks is no error here: only the reader knows whether the body was whole. */
static bool read_body(Exchange *exchange, GInputStream *stream, HttpReader read, void *data,
                      GError **error) {
    char bytes[16384];
    gssize count = 0;
    do {
        g_input_stream_read_async(stream, bytes, sizeof bytes, G_PRIORITY_DEFAULT,
                                  exchange->cancellable, on_ready, exchange);
        g_autoptr(GAsyncResult) result = await(exchange);
        count = g_input_stream_read_finish(stream, result, NULL);
    } while (count > 0 && read(bytes, count, data));
    return count >= 0 || !g_cancellable_is_cancelled(exchange->cancellable) ||
           fail_in_transit(exchange, NET_TIMED_OUT, error);
}

static bool collect(const char *bytes, size_t length, void *text) {
    return g_string_append_len(text, bytes, (gssize)length)->len <= MAX_JSON_BYTES;
}

static SoupMessage *message_new(const Talk *talk, GUri *uri, json_object *body) {
    SoupMessage *message =
        soup_message_new_from_uri(body ? SOUP_METHOD_POST : SOUP_METHOD_GET, uri);
    SoupMessageHeaders *headers = soup_message_get_request_headers(message);
    const Dialect *dialect = talk->dialect;
    soup_message_add_flags(message, SOUP_MESSAGE_NO_REDIRECT);
    if (*talk->key) {
        g_autofree char *value = g_strconcat(dialect->key_prefix, talk->key, NULL);
        soup_message_headers_append(headers, dialect->key_header, value);
    }
    if (dialect->version_header) {
        soup_message_headers_append(headers, dialect->version_header, dialect->version);
    }
    if (body) {
        const char *text = ipc_format(body);
        g_autoptr(GBytes) bytes = g_bytes_new(text, strlen(text));
        soup_message_set_request_body_from_bytes(message, "application/json", bytes);
    }
    return message;
}

static bool is_same_origin(GUri *a, GUri *b) {
    return g_str_equal(g_uri_get_scheme(a), g_uri_get_scheme(b)) && g_uri_get_host(b) &&
           g_ascii_strcasecmp(g_uri_get_host(a), g_uri_get_host(b)) == 0 &&
           g_uri_get_port(a) == g_uri_get_port(b) && !g_uri_get_userinfo(b);
}

static bool refuse(Exchange *exchange, SoupMessage *message, GInputStream *stream, GError **error) {
    g_autoptr(GString) body = g_string_new(NULL);
    read_body(exchange, stream, collect, body, NULL);
    g_autofree char *sentence =
        refusal_explain(exchange->talk, (int)soup_message_get_status(message),
                        net_retry_after(soup_message_get_response_headers(message)), body->str);
    return talk_fail(error, "%s", sentence);
}

static bool follow(Exchange *exchange, const char *url, json_object *body, HttpReader read,
                   void *data, GError **error) {
    g_autoptr(GUri) uri = g_uri_parse(url, SOUP_HTTP_URI_FLAGS, NULL);
    for (int hops = 0; uri && hops <= NET_MAX_REDIRECTS; hops++) {
        g_autoptr(GError) cause = NULL;
        g_autoptr(SoupMessage) message = message_new(exchange->talk, uri, body);
        soup_session_send_async(exchange->session, message, G_PRIORITY_DEFAULT,
                                exchange->cancellable, on_ready, exchange);
        g_autoptr(GAsyncResult) result = await(exchange);
        g_autoptr(GInputStream) stream =
            soup_session_send_finish(exchange->session, result, &cause);
        if (!stream) {
            return fail_in_transit(exchange, net_failure_of(cause), error);
        }
        guint status = soup_message_get_status(message);
        const char *location =
            soup_message_headers_get_one(soup_message_get_response_headers(message), "Location");
        if (!SOUP_STATUS_IS_REDIRECTION(status) || !location) {
            bool is_read = SOUP_STATUS_IS_SUCCESSFUL(status)
                               ? read_body(exchange, stream, read, data, error)
                               : refuse(exchange, message, stream, error);
            net_hang_up(stream);
            return is_read;
        }
        net_hang_up(stream);
        g_autoptr(GUri) from = uri;
        uri = g_uri_parse_relative(from, location, SOUP_HTTP_URI_FLAGS, NULL);
        if (uri && !is_same_origin(from, uri)) {
            return talk_fail(error,
                             _("%s redirects to another server. Neither your key nor your message "
                               "was sent there; if it is the right one, set its address."),
                             exchange->talk->server.destination);
        }
    }
    return fail_in_transit(exchange, NET_NONSENSE, error);
}

bool http_exchange(Talk *talk, const char *url, json_object *body, HttpReader read, void *data,
                   GError **error) {
    if (!talk_find_key(talk, error)) {
        return false;
    }
    /* What is said to stay on this computer must not pass through a proxy. */
    g_autoptr(GProxyResolver) proxies = talk->server.is_local ? NULL : proxy_resolver_new();
    g_autoptr(SoupSession) session = soup_session_new_with_options(
        "proxy-resolver", proxies, "user-agent", "Perch/" PERCH_VERSION, "timeout", 0, NULL);
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    Exchange exchange = {talk, session, cancellable};
    g_autoptr(GSource) stop = g_cancellable_source_new(talk->stop);
    g_source_set_callback(stop, G_SOURCE_FUNC(on_stop), &exchange, NULL);
    g_source_attach(stop, NULL);
    exchange.deadline = g_timeout_add(
        talk->settings.chat.patience_seconds * 1000 * PATIENCES_IN_ALL, on_deadline, &exchange);
    bool is_done = follow(&exchange, url, body, read, data, error);
    g_clear_handle_id(&exchange.deadline, g_source_remove);
    g_source_destroy(stop);
    soup_session_abort(session);
    return is_done;
}

json_object *http_get_json(Talk *talk, const char *url, GError **error) {
    g_autoptr(GString) body = g_string_new(NULL);
    if (!http_exchange(talk, url, NULL, collect, body, error)) {
        return NULL;
    }
    json_object *answer = dialect_parse(body->str);
    if (!answer) {
        refusal_of_nonsense(talk, error);
    }
    return answer;
}
