#include "modules/agent_link/bridge_probe.h"

#include <errno.h>
#include <glib-unix.h>
#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

/* A free port in the ephemeral range can be given to the prober, which then reaches itself. */
static bool has_reached_another(int fd) {
    struct sockaddr_in own = {0};
    struct sockaddr_in peer = {0};
    return getpeername(fd, (struct sockaddr *)&peer, &(socklen_t){sizeof peer}) == 0 &&
           getsockname(fd, (struct sockaddr *)&own, &(socklen_t){sizeof own}) == 0 &&
           own.sin_port != peer.sin_port;
}

static gboolean on_outcome(int fd, GIOCondition condition, void *user_data) {
    (void)condition;
    Probe *probe = user_data;
    bool answers = has_reached_another(fd);
    probe_cancel(probe);
    probe->done(answers, probe->user_data);
    return G_SOURCE_REMOVE;
}

void probe_start(Probe *probe, int port) {
    struct sockaddr_in address = {.sin_family = AF_INET,
                                  .sin_port = htons((uint16_t)port),
                                  .sin_addr = {htonl(INADDR_LOOPBACK)}};
    probe_cancel(probe);
    probe->fd = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    if (probe->fd < 0) {
        return;
    }
    if (connect(probe->fd, (struct sockaddr *)&address, sizeof address) == 0 ||
        errno == EINPROGRESS) {
        probe->source = g_unix_fd_add(probe->fd, G_IO_OUT, on_outcome, probe);
    } else {
        close(probe->fd);
        probe->done(false, probe->user_data);
    }
}

void probe_cancel(Probe *probe) {
    if (probe->source) {
        g_clear_handle_id(&probe->source, g_source_remove);
        close(probe->fd);
    }
}
