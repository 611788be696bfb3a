#include "net/proxy.h"

#include <string.h>

/* In lower case or else in upper case. NULL if it is empty. */
static const char *variable(const char *name) {
    g_autofree char *upper = g_ascii_strup(name, -1);
    const char *value = g_getenv(name);
    value = value && *value ? value : g_getenv(upper);
    return value && *value ? value : NULL;
}

/* People write these as curl takes them. */
static char *proxy_in(const char *name) {
    const char *value = variable(name);
    if (value && g_str_has_prefix(value, "socks5h://")) {
        return g_strconcat("socks5", strstr(value, "://"), NULL);
    }
    return value ? g_strconcat(strstr(value, "://") ? "" : "http://", value, NULL) : NULL;
}

static char **exempt_hosts(void) {
    const char *list = variable("no_proxy");
    g_auto(GStrv) words = g_strsplit_set(list ? list : "", ", ", -1);
    g_autoptr(GStrvBuilder) hosts = g_strv_builder_new();
    for (char **word = words; *word; word++) {
        if (**word) {
            g_strv_builder_add(hosts, *word);
        }
    }
    return g_strv_builder_end(hosts);
}

GProxyResolver *proxy_resolver_new(void) {
    g_autofree char *http = proxy_in("http_proxy");
    g_autofree char *https = proxy_in("https_proxy");
    g_autofree char *all = proxy_in("all_proxy");
    g_auto(GStrv) exempt = exempt_hosts();
    if (g_strv_contains((const char *const *)exempt, "*")) {
        return g_simple_proxy_resolver_new(NULL, NULL);
    }
    if (!http && !https && !all) {
        return g_object_ref(g_proxy_resolver_get_default());
    }
    GProxyResolver *resolver = g_simple_proxy_resolver_new(all, exempt);
    if (http) {
        g_simple_proxy_resolver_set_uri_proxy(G_SIMPLE_PROXY_RESOLVER(resolver), "http", http);
    }
    if (https) {
        g_simple_proxy_resolver_set_uri_proxy(G_SIMPLE_PROXY_RESOLVER(resolver), "https", https);
    }
    return resolver;
}

bool proxy_applies(GProxyResolver *resolver, const char *url, GCancellable *cancellable) {
    g_auto(GStrv) proxies = g_proxy_resolver_lookup(resolver, url, cancellable, NULL);
    return proxies && proxies[0] && !g_str_equal(proxies[0], "direct://");
}
