/* What watches and answers agents, beyond what their hooks tell. */
#include <gmodule.h>

#include "modules/agent_link/bridge.h"
#include "modules/agent_link/liveness.h"
#include "modules/agent_link/remote.h"
#include "modules/agent_link/terminals.h"

typedef struct Link {
    ModuleHost *host;
    Liveness *liveness;
    IpcServer *remote;
    Bridge *bridge;
    Terminals terminals;
} Link;

static void sessions_changed(void *state) {
    Link *link = state;
    liveness_follow_sessions(link->liveness);
    terminals_follow_sessions(&link->terminals);
}

static void raise_terminal(void *state, uint64_t session) {
    terminals_raise(&((Link *)state)->terminals, session);
}

static void update(void *state) {
    Link *link = state;
    bridge_update(link->bridge);
    terminals_follow_windows(&link->terminals);
    terminals_follow_user(&link->terminals);
}

static void *start(ModuleHost *host, GError **error) {
    Liveness *liveness = liveness_new(host, error);
    IpcServer *remote = liveness ? remote_listen(host, error) : NULL;
    if (!remote) {
        g_clear_pointer(&liveness, liveness_free);
        return NULL;
    }
    Link *link = g_new(Link, 1);
    *link = (Link){host, liveness, remote, bridge_new(host)};
    terminals_init(&link->terminals, host);
    return link;
}

static void stop(void *state) {
    g_autofree Link *link = state;
    liveness_free(link->liveness);
    ipc_server_free(link->remote);
    bridge_free(link->bridge);
}

G_MODULE_EXPORT const Module PERCH_MODULE = {PERCH_VERSION,    start,  stop,
                                             sessions_changed, update, raise_terminal};
