/* The part of the network layer that links libsoup, and so is a library of its own. */
#pragma once

#include <gio/gio.h>

#include "net/net.h"

#define TRANSPORT_SYMBOL "PERCH_TRANSPORT"

typedef struct Transport {
    const char *version;
    /* One try, with its redirects. It blocks. `proxies` is NULL to go direct. */
    NetReply (*get)(const NetRequest *request, GProxyResolver *proxies, GCancellable *cancellable);
} Transport;
