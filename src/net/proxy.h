/* The system's proxy. Both functions may block. */
#pragma once

#include <gio/gio.h>
#include <stdbool.h>

/* That of http_proxy, https_proxy, all_proxy and no_proxy if one of the first three is set, and
 * else the desktop's. The caller unrefs it. */
GProxyResolver *proxy_resolver_new(void);
/* Whether the address's scheme has a proxy from which its host is not exempt. */
bool proxy_applies(GProxyResolver *resolver, const char *url, GCancellable *cancellable);
