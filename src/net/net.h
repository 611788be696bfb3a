/* The one way to the web. A job runs on a thread of its own, and libsoup is loaded by the first.
 * Call these on the default main context, where `done` runs too.
 *
 * A failure is logged with the service, the route, its kind, the status and Retry-After: never
 * with an address or a library's own words, which can hold one. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#define NET_MAX_RETRY_SECONDS (24 * 60 * 60)

typedef enum NetRoute {
    NET_AS_SYSTEM, /* Through the system's proxy, if it has one for the address. */
    /* Direct. After a transport failure, or a 500, 502 or 504 with no Retry-After, once through
     * that proxy. If there is one, the direct try has half of the deadline. */
    NET_DIRECT_FIRST,
} NetRoute;

/* A GET. Its texts are copied. */
typedef struct NetRequest {
    const char *service; /* A word for the log, such as "lyrics". */
    const char *url;
    int deadline_ms;  /* For all of it: look-ups, redirects, both routes and the body. */
    size_t max_bytes; /* Of the body, once it is unpacked. */
    NetRoute route;
} NetRequest;

typedef enum NetFailure {
    NET_OK,
    NET_UNREACHABLE,
    NET_TIMED_OUT,
    NET_UNTRUSTED,    /* TLS failed, or a redirect led out of it. */
    NET_RATE_LIMITED, /* 429, or any error with Retry-After. */
    NET_REFUSED,      /* Any other status but 2xx, 404 too. */
    NET_TOO_LARGE,
    NET_NONSENSE, /* Also for the caller, when it cannot read the body. */
    NET_BAD_ADDRESS,
    NET_NOT_INSTALLED,
    NET_FAILURE_COUNT,
} NetFailure;

typedef struct NetReply {
    NetFailure failure;
    int status;      /* 0 if none came. */
    int retry_after; /* In seconds, from 1 to NET_MAX_RETRY_SECONDS; or 0. */
    char *body;      /* With a NUL after it. NULL unless NET_OK. */
    size_t length;
} NetReply;

typedef struct NetJob NetJob;
/* The job is over, and the reply lives until this returns. */
typedef void (*NetDone)(const NetReply *reply, void *data);

/* `done` runs exactly once, and never before this returns, unless the job is cancelled. */
NetJob *net_get(const NetRequest *request, NetDone done, void *data);
/* For a job that is not over, or NULL. */
void net_cancel(NetJob *job);

/* The caller frees the results of these two. */

/* Joins a base address, a path such as "/v1/search", and a query of names and values by turns.
 * These end with NULL; one whose value is NULL is left out. */
char *net_url(const char *base, const char *path, const char *const *query);
/* One plain, translated sentence. `service` is its name for users, such as "Open-Meteo". */
char *net_explain(const NetReply *reply, const char *service);
