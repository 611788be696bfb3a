#include "platform/providers/link.h"

#include <errno.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include "core/time.h"

#define PATIENCE SECONDS(5)
#define CHUNK_BYTES 16384
#define MAX_DEPTH 128
#define MAX_VALUES 40000 /* Some five hundred windows. */

struct Link {
    GSource source;
    GPollFD socket;
    GString *inbox;
    Time deadline;
    LinkHeard heard;
    void *owner;
};

static gboolean prepare(GSource *source, int *timeout) {
    const Link *link = (Link *)source;
    Time left = link->deadline - g_source_get_time(source);
    *timeout = link->deadline == TIME_NEVER ? -1 : (int)MAX((left + 999) / 1000, 0);
    return left <= 0;
}

static gboolean check(GSource *source) {
    const Link *link = (Link *)source;
    return link->socket.revents || link->deadline <= g_source_get_time(source);
}

static LinkNews receive(Link *link) {
    char chunk[CHUNK_BYTES];
    ssize_t count = recv(link->socket.fd, chunk, sizeof chunk, 0);
    if (count > 0) {
        g_string_append_len(link->inbox, chunk, count);
        return link->inbox->len > LINK_MAX_BYTES ? LINK_BROKEN : LINK_DATA;
    }
    if (count == 0) {
        return LINK_ENDED;
    }
    return errno == EAGAIN && link->deadline > g_get_monotonic_time() ? LINK_DATA : LINK_BROKEN;
}

static gboolean dispatch(GSource *source, GSourceFunc callback, void *user_data) {
    (void)callback;
    (void)user_data;
    Link *link = (Link *)source;
    LinkNews news = receive(link);
    link->heard(link->owner, news, link->inbox);
    return news == LINK_DATA;
}

static void finalize(GSource *source) {
    Link *link = (Link *)source;
    close(link->socket.fd);
    g_string_free(link->inbox, true);
}

Link *link_open(const char *path, LinkHeard heard, void *owner) {
    static GSourceFuncs functions = {prepare, check, dispatch, finalize};
    Link *link = (Link *)g_source_new(&functions, sizeof(Link));
    int fd = socket(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    struct sockaddr_un address = {AF_UNIX};
    bool is_open =
        fd >= 0 &&
        g_strlcpy(address.sun_path, path, sizeof address.sun_path) < sizeof address.sun_path &&
        connect(fd, (struct sockaddr *)&address, sizeof address) == 0;
    link->socket = (GPollFD){fd, G_IO_IN};
    link->inbox = g_string_new(NULL);
    link->deadline = is_open ? TIME_NEVER : TIME_LONG_AGO;
    link->heard = heard;
    link->owner = owner;
    g_source_add_poll(&link->source, &link->socket);
    /* Or GLib would turn the loop once more after every dispatch. */
    g_source_set_can_recurse(&link->source, true);
    g_source_attach(&link->source, NULL);
    return link;
}

void link_close(Link *link) {
    g_source_destroy(&link->source);
    g_source_unref(&link->source);
}

void link_send(Link *link, const void *bytes, size_t length) {
    if (send(link->socket.fd, bytes, length, MSG_NOSIGNAL) != (ssize_t)length) {
        link->deadline = TIME_LONG_AGO;
    }
}

void link_await(Link *link, bool awaits) {
    if (link->deadline != TIME_LONG_AGO) {
        link->deadline = awaits ? g_get_monotonic_time() + PATIENCE : TIME_NEVER;
    }
}

/* Leniently, as a window's title need not be UTF-8. */
json_object *link_parse(const char *text, size_t length, json_type type) {
    if (!ipc_check_shape(text, length, MAX_DEPTH, MAX_VALUES, NULL)) {
        return NULL;
    }
    json_tokener *tokener = json_tokener_new_ex(MAX_DEPTH + 1);
    g_autoptr(json_object) value = json_tokener_parse_ex(tokener, text, (int)length);
    json_tokener_free(tokener);
    return json_object_is_type(value, type) ? g_steal_pointer(&value) : NULL;
}

bool link_is_news(GString *last, const char *text, size_t length) {
    if (length > 0 && last->len == length && memcmp(last->str, text, length) == 0) {
        return false;
    }
    g_string_append_len(g_string_truncate(last, 0), text, (gssize)length);
    return true;
}
