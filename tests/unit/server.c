/* What the end-to-end tests cannot reach: late answers, and clients that go in the meantime. */
#include <glib/gstdio.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include "ipc/server.h"

typedef struct Fixture {
    char *folder;
    struct sockaddr_un address;
    IpcServer *server;
    IpcRequest *held;
} Fixture;

static void handle(IpcRequest *request, void *user_data) {
    if (strcmp(ipc_request_command(request), "slow") == 0) {
        ((Fixture *)user_data)->held = request;
    } else {
        ipc_request_reply(request, NULL);
    }
}

static void set_up(Fixture *fixture, const void *data) {
    (void)data;
    fixture->folder = g_dir_make_tmp("perch-XXXXXX", NULL);
    fixture->address.sun_family = AF_UNIX;
    g_snprintf(fixture->address.sun_path, sizeof fixture->address.sun_path, "%s/s",
               fixture->folder);
    fixture->server = ipc_server_new(fixture->address.sun_path, handle, fixture, NULL);
}

static void tear_down(Fixture *fixture, const void *data) {
    (void)data;
    g_autofree char *lock = g_strconcat(fixture->address.sun_path, ".lock", NULL);
    ipc_server_free(fixture->server);
    g_remove(lock);
    g_assert_cmpint(g_rmdir(fixture->folder), ==, 0);
    g_free(fixture->folder);
}

static int dial(const Fixture *fixture, const char *text) {
    int fd = socket(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0);
    g_assert_cmpint(connect(fd, (const void *)&fixture->address, sizeof fixture->address), ==, 0);
    g_assert_cmpint(write(fd, text, strlen(text)), ==, strlen(text));
    return fd;
}

static char *read_until_closed(int fd) {
    GString *text = g_string_new(NULL);
    char chunk[256];
    for (ssize_t count = 0; (count = read(fd, chunk, sizeof chunk)) != 0;) {
        g_string_append_len(text, chunk, MAX(count, 0));
        g_main_context_iteration(NULL, false);
    }
    close(fd);
    return g_string_free(text, false);
}

static void wait_for_slow_request(const Fixture *fixture) {
    while (!fixture->held) {
        g_main_context_iteration(NULL, true);
    }
    while (g_main_context_iteration(NULL, false)) {
    }
}

static void test_order(Fixture *fixture, const void *data) {
    (void)data;
    int fd = dial(fixture, "{\"id\":1,\"command\":\"slow\"}\n{\"id\":2,\"command\":\"quick\"}");
    shutdown(fd, SHUT_WR);
    wait_for_slow_request(fixture);
    ipc_request_fail(fixture->held, "late");
    g_autofree char *replies = read_until_closed(fd);
    g_assert_cmpstr(
        replies, ==,
        "{\"id\":1,\"ok\":false,\"error\":\"late\"}\n{\"id\":2,\"ok\":true,\"data\":{}}\n");
}

static void test_client_gone(Fixture *fixture, const void *data) {
    (void)data;
    close(dial(fixture, "{\"command\":\"slow\"}\n"));
    wait_for_slow_request(fixture);
    ipc_request_reply(fixture->held, NULL);
    g_assert_false(g_main_context_pending(NULL));
}

static void test_stall(Fixture *fixture, const void *data) {
    (void)data;
    ipc_server_set_stall_ms(fixture->server, 10);
    g_autofree char *reply = read_until_closed(dial(fixture, "{\"command\":"));
    g_assert_nonnull(strstr(reply, "not finished in time"));
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add("/server/answers-in-order", Fixture, NULL, set_up, test_order, tear_down);
    g_test_add("/server/outlives-a-client", Fixture, NULL, set_up, test_client_gone, tear_down);
    g_test_add("/server/drops-a-stalled-client", Fixture, NULL, set_up, test_stall, tear_down);
    return g_test_run();
}
