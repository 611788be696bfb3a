#include "ipc/client.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <poll.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include "ipc/fields.h"

#define RETRY_MICROSECONDS 2000
#define MAX_REPLY_BYTES ((size_t)16 * 1024 * 1024)

struct IpcClient {
    int fd;
    GString *received;
};

json_object *ipc_command_new(const char *command) {
    json_object *request = json_object_new_object();
    put_int(request, "id", 1);
    put_text(request, "command", command);
    return request;
}

gint64 ipc_deadline(int timeout_ms) {
    return g_get_monotonic_time() + (gint64)timeout_ms * 1000;
}

static bool fail(GError **error, IpcError code) {
    static const char *const MESSAGES[] = {
        [IPC_ERROR_NOT_RUNNING] = N_("Perch is not running; start it with `perch`"),
        [IPC_ERROR_TIMED_OUT] = N_("Perch does not answer; end perch-desktop and start it again"),
        [IPC_ERROR_CLOSED] = N_("Perch stopped before it answered; start it with `perch`"),
        [IPC_ERROR_INVALID] = N_("the reply is too long to be Perch's; check PERCH_SOCKET"),
    };
    g_set_error_literal(error, IPC_ERROR, code, _(MESSAGES[code]));
    return false;
}

static bool wait_until_ready(int fd, short events, gint64 deadline, GError **error) {
    for (;;) {
        gint64 left = deadline - g_get_monotonic_time();
        if (left <= 0) {
            return fail(error, IPC_ERROR_TIMED_OUT);
        }
        if (poll(&(struct pollfd){fd, events}, 1, (int)MIN(left / 1000 + 1, G_MAXINT)) > 0) {
            return true;
        }
    }
}

IpcClient *ipc_client_connect(const char *path, gint64 deadline, GError **error) {
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    g_strlcpy(address.sun_path, path, sizeof address.sun_path);
    g_autoptr(IpcClient) client = g_new(IpcClient, 1);
    client->fd = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    client->received = g_string_new(NULL);
    while (client->fd < 0 || connect(client->fd, (void *)&address, sizeof address) != 0) {
        if (errno == ENOENT || errno == ECONNREFUSED) {
            fail(error, IPC_ERROR_NOT_RUNNING);
            return NULL;
        }
        if (errno != EAGAIN && errno != EINTR) {
            g_set_error(error, IPC_ERROR, IPC_ERROR_FAILED, _("cannot connect to %s: %s"), path,
                        g_strerror(errno));
            return NULL;
        }
        /* The backlog is full, and there is nothing to poll for that. */
        if (g_get_monotonic_time() >= deadline) {
            fail(error, IPC_ERROR_TIMED_OUT);
            return NULL;
        }
        g_usleep(RETRY_MICROSECONDS);
    }
    return g_steal_pointer(&client);
}

void ipc_client_free(IpcClient *client) {
    if (client->fd >= 0) {
        close(client->fd);
    }
    g_string_free(client->received, true);
    g_free(client);
}

static bool send_all(IpcClient *client, const char *text, gint64 deadline, GError **error) {
    size_t left = strlen(text);
    while (left > 0) {
        ssize_t sent = send(client->fd, text, left, MSG_NOSIGNAL);
        if (sent >= 0) {
            text += sent;
            left -= sent;
        } else if (errno != EAGAIN && errno != EINTR) {
            return fail(error, IPC_ERROR_CLOSED);
        } else if (!wait_until_ready(client->fd, POLLOUT, deadline, error)) {
            return false;
        }
    }
    return true;
}

static bool receive_more(IpcClient *client, gint64 deadline, GError **error) {
    if (client->received->len > MAX_REPLY_BYTES) {
        return fail(error, IPC_ERROR_INVALID);
    }
    if (!wait_until_ready(client->fd, POLLIN, deadline, error)) {
        return false;
    }
    char chunk[8192];
    ssize_t count = read(client->fd, chunk, sizeof chunk);
    if (count > 0) {
        g_string_append_len(client->received, chunk, count);
    }
    return count > 0 || (count < 0 && (errno == EAGAIN || errno == EINTR)) ||
           fail(error, IPC_ERROR_CLOSED);
}

json_object *ipc_client_read(IpcClient *client, gint64 deadline, GError **error) {
    GString *received = client->received;
    const char *end = memchr(received->str, '\n', received->len);
    while (!end) {
        size_t searched = received->len;
        if (!receive_more(client, deadline, error)) {
            return NULL;
        }
        end = memchr(received->str + searched, '\n', received->len - searched);
    }
    json_object *line = ipc_parse(received->str, end - received->str, G_MAXSIZE, error);
    g_string_erase(received, 0, end + 1 - received->str);
    return line;
}

int ipc_client_fd(const IpcClient *client) {
    return client->fd;
}

bool ipc_client_has_line(const IpcClient *client) {
    return memchr(client->received->str, '\n', client->received->len) != NULL;
}

bool ipc_client_send(IpcClient *client, json_object *request, gint64 deadline, GError **error) {
    g_autofree char *line = g_strconcat(ipc_format(request), "\n", NULL);
    json_object_put(request);
    return send_all(client, line, deadline, error);
}

json_object *ipc_client_call(IpcClient *client, json_object *request, gint64 deadline,
                             GError **error) {
    if (!ipc_client_send(client, request, deadline, error)) {
        return NULL;
    }
    g_autoptr(json_object) reply = ipc_client_read(client, deadline, error);
    if (!reply) {
        return NULL;
    }
    if (!json_object_get_boolean(peek(reply, "ok")) || !peek(reply, "data")) {
        g_set_error_literal(error, IPC_ERROR, IPC_ERROR_REFUSED, peek_text(reply, "error"));
        return NULL;
    }
    return json_object_get(peek(reply, "data"));
}

static json_object *call_once(json_object *request, gint64 deadline, GError **error) {
    g_autofree char *path = ipc_socket_path(error);
    g_autoptr(IpcClient) client = path ? ipc_client_connect(path, deadline, error) : NULL;
    return client ? ipc_client_call(client, json_object_get(request), deadline, error) : NULL;
}

json_object *ipc_call(json_object *request, int timeout_ms, GError **error) {
    json_object *data = call_once(request, ipc_deadline(timeout_ms), error);
    json_object_put(request);
    return data;
}

json_object *ipc_call_when_up(json_object *request, int timeout_ms, GError **error) {
    g_autoptr(json_object) owned = request;
    gint64 deadline = ipc_deadline(timeout_ms);
    for (;;) {
        g_autoptr(GError) failure = NULL;
        json_object *data = call_once(owned, deadline, &failure);
        if (data) {
            return data;
        }
        bool is_down = failure->code == IPC_ERROR_NOT_RUNNING || failure->code == IPC_ERROR_CLOSED;
        if (!is_down || g_get_monotonic_time() >= deadline) {
            g_propagate_error(error, g_steal_pointer(&failure));
            return NULL;
        }
        g_usleep(RETRY_MICROSECONDS);
    }
}
