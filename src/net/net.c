#include "net/net.h"

#include <glib/gi18n.h>
#include <string.h>

#include "layout/library.h"
#include "net/proxy.h"
#include "net/transport.h"

struct NetJob {
    NetRequest request;
    GCancellable *cancellable;
    GThread *thread;
    NetDone done; /* NULL once it is over for the caller. The thread may take longer. */
    void *data;
    guint deadline;
    int is_proxied; /* Atomic. */
    NetReply reply; /* The thread's, until it ends. */
};

static const struct {
    const char *kind;
    const char *sentence;
} FAILURES[NET_FAILURE_COUNT] = {
    [NET_UNREACHABLE] = {"unreachable", N_("{service} cannot be reached.")},
    [NET_TIMED_OUT] = {"timed-out", N_("{service} took too long to answer.")},
    [NET_UNTRUSTED] = {"untrusted", N_("The connection to {service} could not be trusted.")},
    [NET_RATE_LIMITED] = {"rate-limited", N_("{service} is busy, and asks to be tried later.")},
    [NET_REFUSED] = {"refused", N_("{service} answered with error {status}.")},
    [NET_TOO_LARGE] = {"too-large", N_("{service} sent more than Perch will read.")},
    [NET_NONSENSE] = {"nonsense", N_("{service} sent an answer that makes no sense.")},
    [NET_BAD_ADDRESS] = {"bad-address",
                         N_("The address set for {service} is not an http or https address.")},
    [NET_NOT_INSTALLED] = {"not-installed",
                           N_("Perch needs libsoup 3 and its own network part to ask {service}.")},
};

static void log_failure(NetJob *job, const NetReply *reply) {
    if (reply->failure) {
        g_printerr("perch: net: service=%s route=%s error=%s status=%d retry-after=%d\n",
                   job->request.service, g_atomic_int_get(&job->is_proxied) ? "proxy" : "direct",
                   FAILURES[reply->failure].kind, reply->status, reply->retry_after);
    }
}

static bool deserves_proxy(const NetReply *reply) {
    bool is_transport = reply->failure == NET_UNREACHABLE || reply->failure == NET_TIMED_OUT ||
                        reply->failure == NET_UNTRUSTED;
    bool is_gateway = reply->status == 500 || reply->status == 502 || reply->status == 504;
    return is_transport || (is_gateway && !reply->retry_after);
}

static gboolean on_half_time(void *cancellable) {
    g_cancellable_cancel(cancellable);
    return G_SOURCE_REMOVE;
}

static void pass_on_cancel(GCancellable *from, void *to) {
    (void)from;
    g_cancellable_cancel(to);
}

/* A direct route that swallows packets must leave the proxy some time. */
static NetReply try_direct(NetJob *job, const Transport *transport) {
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    g_autoptr(GSource) timer = g_timeout_source_new(job->request.deadline_ms / 2);
    g_source_set_callback(timer, on_half_time, g_object_ref(cancellable), g_object_unref);
    g_source_attach(timer, NULL);
    gulong link =
        g_cancellable_connect(job->cancellable, G_CALLBACK(pass_on_cancel), cancellable, NULL);
    NetReply reply = transport->get(&job->request, NULL, cancellable);
    g_cancellable_disconnect(job->cancellable, link);
    g_source_destroy(timer);
    return reply;
}

static NetReply fetch(NetJob *job) {
    if (!g_uri_is_valid(job->request.url, G_URI_FLAGS_NONE, NULL)) {
        return (NetReply){NET_BAD_ADDRESS};
    }
    const Transport *transport =
        library_open("net-transport.so", "src/net", TRANSPORT_SYMBOL, NULL);
    if (!transport) {
        return (NetReply){NET_NOT_INSTALLED};
    }
    g_autoptr(GProxyResolver) proxies = proxy_resolver_new();
    bool has_proxy = proxy_applies(proxies, job->request.url, job->cancellable);
    if (job->request.route == NET_DIRECT_FIRST) {
        if (!has_proxy) {
            return transport->get(&job->request, NULL, job->cancellable);
        }
        NetReply reply = try_direct(job, transport);
        if (!deserves_proxy(&reply) || g_cancellable_is_cancelled(job->cancellable)) {
            return reply;
        }
        log_failure(job, &reply);
    }
    g_atomic_int_set(&job->is_proxied, has_proxy);
    return transport->get(&job->request, proxies, job->cancellable);
}

static void conclude(NetJob *job, const NetReply *reply) {
    NetDone done = job->done;
    if (done) {
        net_cancel(job);
        log_failure(job, reply);
        done(reply, job->data);
    }
}

static gboolean on_deadline(void *job) {
    conclude(job, &(NetReply){NET_TIMED_OUT});
    return G_SOURCE_REMOVE;
}

static gboolean on_fetched(void *data) {
    NetJob *job = data;
    conclude(job, &job->reply);
    g_thread_unref(job->thread);
    g_object_unref(job->cancellable);
    g_free((char *)job->request.service);
    g_free((char *)job->request.url);
    g_free(job->reply.body);
    g_free(job);
    return G_SOURCE_REMOVE;
}

static void *work(void *data) {
    NetJob *job = data;
    job->reply = fetch(job);
    g_idle_add_full(G_PRIORITY_DEFAULT, on_fetched, job, NULL);
    return NULL;
}

NetJob *net_get(const NetRequest *request, NetDone done, void *data) {
    NetJob *job = g_new(NetJob, 1);
    *job = (NetJob){*request, g_cancellable_new(), .done = done, .data = data};
    job->request.service = g_strdup(request->service);
    job->request.url = g_strdup(request->url);
    job->deadline = g_timeout_add(request->deadline_ms, on_deadline, job);
    job->thread = g_thread_new("net", work, job);
    return job;
}

void net_cancel(NetJob *job) {
    if (job) {
        job->done = NULL;
        g_clear_handle_id(&job->deadline, g_source_remove);
        g_cancellable_cancel(job->cancellable);
    }
}

char *net_url(const char *base, const char *path, const char *const *query) {
    GString *url = g_string_new(base);
    while (g_str_has_suffix(url->str, "/")) {
        g_string_truncate(url, url->len - 1);
    }
    g_string_append(url, path);
    char separator = '?';
    for (; query && query[0]; query += 2) {
        if (query[1]) {
            g_string_append_printf(url, "%c%s=", separator, query[0]);
            g_string_append_uri_escaped(url, query[1], ",", false);
            separator = '&';
        }
    }
    return g_string_free(url, false);
}

char *net_explain(const NetReply *reply, const char *service) {
    g_return_val_if_fail(reply->failure != NET_OK, NULL);
    g_autofree char *status = g_strdup_printf("%d", reply->status);
    GString *sentence = g_string_new(_(FAILURES[reply->failure].sentence));
    g_string_replace(sentence, "{status}", status, 1);
    g_string_replace(sentence, "{service}", service, 1);
    return g_string_free(sentence, false);
}
