#include "ipc/server.h"

#include <errno.h>
#include <glib-unix.h>
#include <glib/gi18n.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "ipc/fields.h"
#include "ipc/listener.h"
#include "platform/system/files.h"

#define READ_BYTES 16384
/* A client that sends many requests at once gets this long before others have a turn. */
#define TURN_MICROSECONDS 2000
/* Past this much unread output, a client's requests wait; past the second, it is dropped. */
#define OUTPUT_PAUSE_BYTES ((size_t)64 * 1024)
#define OUTPUT_MAX_BYTES ((size_t)1024 * 1024)

struct IpcServer {
    Listener listener;
    guint accept_source;
    GPtrArray *clients;
    IpcHandler handler;
    void *user_data;
    int stall_ms;
};

typedef struct Client {
    GSource source;
    IpcServer *server;
    int fd;
    void *fd_tag;
    GString *input;
    GString *output;
    IpcRequest *pending;
    gint64 stalls_at;   /* 0 while it owes us nothing. */
    IpcClientGone gone; /* Set while something depends on the connection. */
    void *gone_data;
    unsigned topics;  /* What it watches. */
    bool is_skipping; /* The rest of a line that was too long. */
    bool sent_all;
    bool is_deaf; /* Its requests still count, but output goes nowhere. */
} Client;

struct IpcRequest {
    Client *client; /* NULL once it has gone. */
    json_object *body;
    void (*abandoned)(void *user_data);
    void *user_data;
};

static void drop(Client *client) {
    IpcRequest *pending = client->pending;
    if (client->gone) {
        client->gone(g_source_get_id(&client->source), client->gone_data);
    }
    g_ptr_array_remove_fast(client->server->clients, client);
    g_source_destroy(&client->source);
    close(client->fd);
    g_string_free(client->input, true);
    g_string_free(client->output, true);
    g_source_unref(&client->source);
    if (pending) {
        pending->client = NULL;
    }
    if (pending && pending->abandoned) {
        pending->abandoned(pending->user_data);
    }
}

/* Gives back the room of a long line once it is done with. */
static void consume(GString **buffer, size_t length) {
    g_string_erase(*buffer, 0, (gssize)length);
    if ((*buffer)->len == 0 && (*buffer)->allocated_len > READ_BYTES) {
        g_string_free(*buffer, true);
        *buffer = g_string_new(NULL);
    }
}

static void flush(Client *client) {
    if (client->output->len == 0) {
        return;
    }
    ssize_t sent = send(client->fd, client->output->str, client->output->len, MSG_NOSIGNAL);
    if (sent > 0) {
        consume(&client->output, sent);
        client->stalls_at = 0;
    } else if (errno != EAGAIN && errno != EINTR) {
        consume(&client->output, client->output->len);
        client->is_deaf = true;
    }
}

static const char *line_end(const Client *client) {
    return memchr(client->input->str, '\n', client->input->len);
}

static bool can_take_request(const Client *client) {
    return !client->pending && client->output->len < OUTPUT_PAUSE_BYTES;
}

static bool is_meant_to_stay(const Client *client) {
    return client->topics || client->gone;
}

static bool is_finished(const Client *client) {
    bool is_owed = client->pending || client->output->len > 0 || is_meant_to_stay(client);
    return (client->sent_all && client->input->len == 0 && (client->is_deaf || !is_owed)) ||
           client->output->len > OUTPUT_MAX_BYTES;
}

/* Says what the client's source is to wake for. */
static void schedule(Client *client) {
    bool has_line = line_end(client) != NULL;
    bool owes_us =
        client->output->len > 0 || client->is_skipping || (client->input->len > 0 && !has_line);
    if (!owes_us) {
        client->stalls_at = 0;
    } else if (client->stalls_at == 0) {
        client->stalls_at = g_get_monotonic_time() + (gint64)client->server->stall_ms * 1000;
    }
    bool has_work = (has_line && can_take_request(client)) || is_finished(client);
    g_source_set_ready_time(&client->source, has_work ? 0 : owes_us ? client->stalls_at : -1);
    g_source_modify_unix_fd(&client->source, client->fd_tag,
                            (has_line || client->sent_all ? 0 : G_IO_IN) |
                                (client->output->len > 0 ? G_IO_OUT : 0));
}

static void send_line(Client *client, const char *line) {
    if (!client->is_deaf) {
        g_string_append_c(g_string_append(client->output, line), '\n');
        flush(client);
    }
    schedule(client);
}

static void answer(Client *client, json_object *body, const char *field, json_object *value) {
    g_autoptr(json_object) reply = json_object_new_object();
    json_object_object_add(reply, "id", json_object_get(peek(body, "id")));
    put_bool(reply, "ok", strcmp(field, "data") == 0);
    json_object_object_add(reply, field, value);
    if (client) {
        client->pending = NULL;
        send_line(client, ipc_format(reply));
    }
}

static void refuse(Client *client, json_object *body, const char *message) {
    answer(client, body, "error", json_object_new_string(message));
}

static void take_request(Client *client, const char *line, size_t length) {
    if (strspn(line, " \t\r") >= length) {
        return;
    }
    g_autoptr(GError) error = NULL;
    g_autoptr(json_object) body = ipc_parse(line, length, IPC_MAX_REQUEST_VALUES, &error);
    const char *command = NULL;
    if (!body || !ipc_field_text(body, "command", IPC_REQUIRED, 64, &command, &error)) {
        refuse(client, body, error->message);
        return;
    }
    client->pending = g_new(IpcRequest, 1);
    *client->pending = (IpcRequest){client, g_steal_pointer(&body)};
    client->server->handler(client->pending, client->server->user_data);
}

static void receive(Client *client) {
    char chunk[READ_BYTES];
    ssize_t count = read(client->fd, chunk, sizeof chunk);
    if (count > 0) {
        g_string_append_len(client->input, chunk, count);
    } else if (count == 0 || (errno != EAGAIN && errno != EINTR)) {
        client->sent_all = true;
        if (client->input->len > 0) {
            g_string_append_c(client->input, '\n');
        }
    }
    const char *end = line_end(client);
    size_t length = end ? (size_t)(end - client->input->str) : client->input->len;
    if (length > IPC_MAX_REQUEST_BYTES && !client->is_skipping) {
        refuse(client, NULL, _("the request is over 1 MiB"));
        client->is_skipping = true;
    }
    if (client->is_skipping) {
        consume(&client->input, length + (end != NULL));
        client->is_skipping = !end && !client->sent_all;
    }
}

static gboolean serve(GSource *source, GSourceFunc callback, void *user_data) {
    (void)callback;
    (void)user_data;
    Client *client = (Client *)source;
    gint64 now = g_get_monotonic_time();
    GIOCondition ready = g_source_query_unix_fd(source, client->fd_tag);
    bool hung_up = ready & (G_IO_HUP | G_IO_ERR);
    client->is_deaf |= hung_up;
    flush(client);
    if ((hung_up || ready & G_IO_IN) && !line_end(client) && !client->sent_all) {
        receive(client);
    }
    /* Shared, since the loop serves every client before it comes round to the next frame. */
    gint64 turn_ends = now + TURN_MICROSECONDS / MAX(client->server->clients->len, 1);
    for (bool has_time = true; has_time && can_take_request(client) && line_end(client);
         has_time = g_get_monotonic_time() < turn_ends) {
        size_t length = line_end(client) - client->input->str;
        take_request(client, client->input->str, length);
        consume(&client->input, length + 1);
        client->stalls_at = client->output->len > 0 ? client->stalls_at : 0;
    }

    bool has_stalled = client->stalls_at != 0 && now >= client->stalls_at;
    if (has_stalled && client->output->len == 0) {
        refuse(client, NULL, _("the request was not finished in time; end each with a newline"));
    }
    /* A hang-up cannot be masked, and would spin the loop while an answer is pending. */
    if (has_stalled || is_finished(client) || (hung_up && client->pending)) {
        drop(client);
    } else {
        schedule(client);
    }
    return G_SOURCE_CONTINUE;
}

/* Idle connections must not lock out the hooks, so at the limit one of them goes. */
static void make_room(IpcServer *server) {
    Client *victim = server->clients->pdata[0];
    for (guint i = 0; i < server->clients->len; i++) {
        Client *client = server->clients->pdata[i];
        bool is_older = g_source_get_id(&client->source) < g_source_get_id(&victim->source);
        if (!is_meant_to_stay(client) && (is_meant_to_stay(victim) || is_older)) {
            victim = client;
        }
    }
    drop(victim);
}

static gboolean accept_client(int listening_fd, GIOCondition condition, void *user_data) {
    (void)condition;
    static GSourceFuncs functions = {.dispatch = serve};
    IpcServer *server = user_data;
    int fd = files_accept(listening_fd);
    bool is_full = server->clients->len >= IPC_MAX_CLIENTS || (fd < 0 && errno == EMFILE);
    if (is_full && server->clients->len > 0) {
        make_room(server);
    }
    if (fd >= 0) {
        Client *client = (Client *)g_source_new(&functions, sizeof *client);
        client->server = server;
        client->fd = fd;
        client->fd_tag = g_source_add_unix_fd(&client->source, fd, G_IO_IN);
        client->input = g_string_new(NULL);
        client->output = g_string_new(NULL);
        g_ptr_array_add(server->clients, client);
        g_source_attach(&client->source, NULL);
    }
    return G_SOURCE_CONTINUE;
}

IpcServer *ipc_server_new(const char *path, IpcHandler handler, void *user_data, GError **error) {
    Listener listener;
    if (!listener_open(&listener, path, error)) {
        return NULL;
    }
    IpcServer *server = g_new(IpcServer, 1);
    *server = (IpcServer){listener, 0, g_ptr_array_new(), handler, user_data, IPC_STALL_MS};
    server->accept_source = g_unix_fd_add(listener.fd, G_IO_IN, accept_client, server);
    return server;
}

void ipc_server_free(IpcServer *server) {
    g_source_remove(server->accept_source);
    listener_close(&server->listener);
    while (server->clients->len > 0) {
        drop(server->clients->pdata[0]);
    }
    g_ptr_array_unref(server->clients);
    g_free(server);
}

void ipc_server_set_stall_ms(IpcServer *server, int stall_ms) {
    server->stall_ms = stall_ms;
}

bool ipc_server_has_watchers(const IpcServer *server, IpcTopic topic) {
    for (guint i = 0; i < server->clients->len; i++) {
        if (((const Client *)server->clients->pdata[i])->topics & topic) {
            return true;
        }
    }
    return false;
}

void ipc_server_broadcast(IpcServer *server, IpcTopic topic, const char *event, json_object *data) {
    g_autoptr(json_object) message = json_object_new_object();
    put_text(message, "event", event);
    json_object_object_add(message, "data", data);
    const char *line = ipc_format(message);
    for (guint i = 0; i < server->clients->len; i++) {
        Client *client = server->clients->pdata[i];
        if (client->topics & topic) {
            send_line(client, line);
        }
    }
}

const char *ipc_request_command(const IpcRequest *request) {
    return peek_text(request->body, "command");
}

json_object *ipc_request_body(const IpcRequest *request) {
    return request->body;
}

void ipc_request_on_abandon(IpcRequest *request, void (*abandoned)(void *user_data),
                            void *user_data) {
    request->abandoned = abandoned;
    request->user_data = user_data;
}

bool ipc_request_is_abandoned(const IpcRequest *request) {
    return !request->client;
}

void ipc_request_watch(IpcRequest *request, IpcTopic topic) {
    if (request->client) {
        request->client->topics |= topic;
    }
}

unsigned ipc_request_client(const IpcRequest *request) {
    return request->client ? g_source_get_id(&request->client->source) : 0;
}

int ipc_request_pid(const IpcRequest *request) {
    return request->client ? files_peer_of(request->client->fd) : 0;
}

void ipc_request_keep_client(IpcRequest *request, IpcClientGone gone, void *user_data) {
    if (request->client) {
        request->client->gone = gone;
        request->client->gone_data = user_data;
    }
}

static void request_free(IpcRequest *request) {
    json_object_put(request->body);
    g_free(request);
}

void ipc_request_reply(IpcRequest *request, json_object *data) {
    answer(request->client, request->body, "data", data ? data : json_object_new_object());
    request_free(request);
}

void ipc_request_fail(IpcRequest *request, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    refuse(request->client, request->body, message);
    request_free(request);
}
