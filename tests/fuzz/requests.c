/* Lines on the socket of a real pet, headless and on the fake clock, with five of its modules. */
#include <sys/socket.h>
#include <sys/un.h>

#include "fuzz.h"

/* For its start(), which is no one else's business. */
int desktop_main(int argc, char **argv);
#define main desktop_main
#include "desktop/main.c" /* NOLINT(bugprone-suspicious-include) */
#undef main

#define MOST_LINES 24
#define LONGEST_ADVANCE_MS 3000
#define EPOCH SECONDS(1800000000)

static const char *const FILES[][2] = {
    {"config/perch/config.json",
     "{\"feature_activation\": {\"version\": 1, \"enabled\": "
     "[\"agent_link\", \"dynamic_island\", \"todo\", \"festival\", \"divination\"]}}"},
    {"config/perch/config-slot-0.json", "{\"pet.size\": 32}"},
    {"data/perch/pet.json", "{\"xp\": 5000}"},
};

/* One pet serves every input, since a start is slow. This undoes most of what the last one did. */
static const char TIDYING[] =
    "{\"command\":\"pointer\",\"x\":0,\"y\":0}\n"
    "{\"command\":\"type\",\"key\":\"escape\"}\n"
    "{\"command\":\"show\"}\n"
    "{\"command\":\"quiet\",\"minutes\":0}\n"
    "{\"command\":\"stage\",\"windows\":[],\"slots\":[],"
    "\"screens\":[{\"name\":\"A\",\"x\":0,\"y\":0,\"width\":800,\"height\":600}]}\n"
    "{\"command\":\"place\",\"x\":400,\"y\":600}\n";

static App pet = {.has_fake_clock = true, .fake_epoch = EPOCH};

static void start_pet(void) {
    g_autoptr(GError) error = NULL;
    for (int i = 0; i < LENGTH_OF(FILES); i++) {
        fuzz_write(FILES[i][0], FILES[i][1], strlen(FILES[i][1]));
    }
    PlatformListener listener = input_listener(&pet);
    pet.server = ipc_server_new(g_getenv("PERCH_SOCKET"), requests_handle, &pet, &error);
    if (pet.server && profile_load(&pet, &error) && flock_load(&pet, NO_SLOT, &error)) {
        pet.platform = platform_open("headless", &listener, &error);
    }
    g_assert_no_error(error);
    start(&pet);
    g_assert_cmpuint(pet.lasting_problems->len, ==, 0);
    g_assert_true(modules_has(&pet, "divination"));
}

static void let_it_work(void) {
    do {
        pet.ending = ENDING_NONE;
    } while (g_main_context_iteration(NULL, false));
}

static int call(void) {
    struct sockaddr_un address = {AF_UNIX};
    int fd = socket(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0);
    g_strlcpy(address.sun_path, g_getenv("PERCH_SOCKET"), sizeof address.sun_path);
    g_assert_cmpint(connect(fd, (struct sockaddr *)&address, sizeof address), ==, 0);
    return fd;
}

/* All that the pet sends must be JSON in UTF-8, and a refusal must give a reason. */
static int count_replies(int fd) {
    g_autoptr(GString) output = g_string_new(NULL);
    char chunk[16384];
    ssize_t length = 0;
    for (let_it_work(); (length = read(fd, chunk, sizeof chunk)) > 0; let_it_work()) {
        g_string_append_len(output, chunk, length);
    }
    g_autoptr(GPtrArray) lines = fuzz_lines(output->str, output->len);
    int count = 0;
    for (guint i = 0; i < lines->len; i++) {
        const GString *line = lines->pdata[i];
        g_autoptr(GError) error = NULL;
        g_autoptr(json_object) reply = ipc_parse(line->str, line->len, G_MAXINT, &error);
        if (!reply) {
            g_error("%s: %s", error->message, line->str);
        }
        g_assert_true(peek(reply, "data") || *peek_text(reply, "error"));
        count += peek(reply, "ok") != NULL;
    }
    return count;
}

/* These write where they are told to, or take as long as they are told to. */
static bool is_left_out(json_object *request) {
    const char *command = peek_text(request, "command");
    return g_str_equal(command, "snapshot") || g_str_has_prefix(command, "record") ||
           json_object_get_double(peek(request, "ms")) > LONGEST_ADVANCE_MS;
}

static void converse(const char *bytes, size_t length) {
    g_autoptr(GPtrArray) lines = fuzz_lines(bytes, length);
    int clients[MOST_LINES + 1] = {call()};
    int last = 0;
    for (guint i = 0; i < MIN(lines->len, MOST_LINES); i++) {
        GString *line = lines->pdata[i];
        g_autoptr(json_object) request = ipc_parse(line->str, line->len, G_MAXINT, NULL);
        if (is_left_out(request)) {
            continue;
        }
        bool is_blank = strspn(line->str, " \t\r") >= line->len;
        g_string_append_c(line, '\n');
        g_assert_cmpint(send(clients[last], line->str, line->len, MSG_NOSIGNAL), ==, line->len);
        int replies = count_replies(clients[last]);
        if (replies == 0 && g_str_equal(peek_text(request, "command"), "ask")) {
            clients[++last] = call();
        } else {
            g_assert_cmpint(replies, ==, !is_blank);
        }
    }
    for (int i = 0; i <= last; i++) {
        count_replies(clients[i]);
        close(clients[i]);
    }
    let_it_work();
}

void fuzz_one(const char *bytes, size_t length) {
    if (!pet.platform) {
        start_pet();
    }
    pet.fake_epoch = EPOCH;
    for (int i = pet.world.sessions.count; i-- > 0;) {
        AgentEvent end = {.kind = EVENT_ENDED};
        memcpy(end.agent, pet.world.sessions.list[i].agent, sizeof end.agent);
        memcpy(end.session, pet.world.sessions.list[i].id, sizeof end.session);
        input_agent_event(&pet, &end);
    }
    for (int slot = 1; slot < CONFIG_SLOT_COUNT; slot++) {
        if (pet.flock.members.has[slot]) {
            flock_close(&pet, slot, NULL);
        }
    }
    if (!pet.flock.members.has[0]) {
        flock_spawn(&pet, NULL);
    }
    fuzz_remove("data/perch/todos.json");
    fuzz_remove("data/perch/todos.json.good");
    converse(TIDYING, strlen(TIDYING));
    converse(bytes, length);
}
