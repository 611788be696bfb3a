#include "platform/providers/hyprland.h"

#include <glib/gi18n.h>
#include <inttypes.h>
#include <string.h>

#include "platform/providers/link.h"

#define IS_GONE _("Hyprland does not answer; start Perch from within the Hyprland session")
#define IS_GARBLED _("Hyprland's answers make no sense; check them with `hyprctl -j clients`")

typedef enum RequestKind {
    REQUEST_MONITORS,
    REQUEST_CLIENTS,
    REQUEST_POINTER,
    REQUEST_FOCUS,
    REQUEST_FOCUS_IN_LUA,
    REQUEST_KIND_COUNT,
} RequestKind;

typedef struct Hyprland Hyprland;

/* Hyprland stands still while a connection is open and silent, so each request has its own, which
 * is written to at once. */
typedef struct Request {
    Hyprland *hyprland;
    RequestKind kind;
    Link *link; /* NULL unless it is under way. */
    bool is_wanted_again;
    GString *answer;
} Request;

struct Hyprland {
    ProviderHost *host;
    char *folder;
    Link *events;
    Request requests[REQUEST_KIND_COUNT];
    HyprlandNews news;
    bool has_news; /* Since the last report, and besides any in the clients. */
    uint64_t to_focus;
};

static void on_answer(void *owner, LinkNews news, GString *inbox);

static Link *open_socket(const Hyprland *hyprland, const char *name, LinkHeard heard, void *owner) {
    g_autofree char *path = g_build_filename(hyprland->folder, name, NULL);
    return link_open(path, heard, owner);
}

static char *word(const Hyprland *hyprland, RequestKind kind) {
    static const char *const QUERIES[] = {"j/monitors", "j/clients", "j/cursorpos"};
    if (kind == REQUEST_FOCUS) {
        return g_strdup_printf("/dispatch focuswindow address:0x%" PRIx64, hyprland->to_focus);
    }
    if (kind == REQUEST_FOCUS_IN_LUA) {
        return g_strdup_printf("/dispatch hl.dsp.focus({ window = \"address:0x%" PRIx64 "\" })",
                               hyprland->to_focus);
    }
    return g_strdup(QUERIES[kind]);
}

static void ask(Hyprland *hyprland, RequestKind kind) {
    Request *request = &hyprland->requests[kind];
    request->is_wanted_again = request->link != NULL;
    if (!request->link) {
        g_autofree char *text = word(hyprland, kind);
        request->link = open_socket(hyprland, ".socket.sock", on_answer, request);
        link_send(request->link, text, strlen(text));
        link_await(request->link, true);
    }
}

static json_object *parse_answer(const Hyprland *hyprland, RequestKind kind, json_type type) {
    const GString *answer = hyprland->requests[kind].answer;
    return link_parse(answer->str, answer->len, type);
}

static bool take_monitors(Hyprland *hyprland, bool has_changed) {
    hyprland->has_news |= has_changed;
    ask(hyprland, REQUEST_CLIENTS);
    return true;
}

static bool take_clients(Hyprland *hyprland, bool has_changed) {
    if (!has_changed && !hyprland->has_news) {
        return true;
    }
    Survey survey = {0};
    g_autoptr(json_object) monitors = parse_answer(hyprland, REQUEST_MONITORS, json_type_array);
    g_autoptr(json_object) clients = parse_answer(hyprland, REQUEST_CLIENTS, json_type_array);
    if (!hyprland_read(monitors, clients, &hyprland->news, &survey)) {
        return false;
    }
    hyprland->has_news = false;
    hyprland->host->report(hyprland->host, &survey);
    return true;
}

static bool take_pointer(Hyprland *hyprland, bool has_changed) {
    if (!has_changed) {
        return true;
    }
    g_autoptr(json_object) at = parse_answer(hyprland, REQUEST_POINTER, json_type_object);
    if (!peek(at, "x") || !peek(at, "y")) {
        return false;
    }
    Point pointer = {(float)peek_int(at, "x"), (float)peek_int(at, "y")};
    hyprland->host->input(hyprland->host, (Input){INPUT_POINTER, pointer});
    return true;
}

/* One that is configured in Lua takes its commands in Lua too. */
static bool take_focus(Hyprland *hyprland, bool has_changed) {
    (void)has_changed;
    if (!g_str_has_prefix(hyprland->requests[REQUEST_FOCUS].answer->str, "ok")) {
        ask(hyprland, REQUEST_FOCUS_IN_LUA);
    }
    return true;
}

static void on_answer(void *owner, LinkNews news, GString *inbox) {
    static bool (*const TAKERS[REQUEST_KIND_COUNT])(Hyprland *, bool) = {
        take_monitors, take_clients, take_pointer, take_focus};
    Request *request = owner;
    Hyprland *hyprland = request->hyprland;
    if (news == LINK_DATA) {
        return;
    }
    bool has_changed = link_is_news(request->answer, inbox->str, inbox->len);
    link_close(g_steal_pointer(&request->link));
    if (news == LINK_BROKEN) {
        hyprland->host->fail(hyprland->host, IS_GONE);
    } else if (TAKERS[request->kind] && !TAKERS[request->kind](hyprland, has_changed)) {
        hyprland->host->fail(hyprland->host, IS_GARBLED);
    } else if (request->is_wanted_again) {
        ask(hyprland, request->kind);
    }
}

static void replace_urgent(HyprlandNews *news, uint64_t from, uint64_t to) {
    for (int i = 0; i < HYPRLAND_MAX_URGENT; i++) {
        if (news->urgent[i] == from) {
            news->urgent[i] = to;
            return;
        }
    }
}

/* Returns whether it can have changed any window. An agent's terminal may change its title many
 * times a second, and with each the focus is told anew. */
static bool take_event(HyprlandNews *news, const char *name, const char *data) {
    static const char *const IDLE_TALK[] = {
        "windowtitle", "windowtitlev2", "activewindow", "activelayout", "submap", "bell", NULL};
    uint64_t address = g_ascii_strtoull(data, NULL, 16);
    if (strcmp(name, "activewindowv2") == 0) {
        bool is_known = news->knows_focus && news->focus == address;
        news->knows_focus = true;
        news->focus = address;
        replace_urgent(news, address, 0);
        return !is_known;
    }
    if (strcmp(name, "closewindow") == 0) {
        replace_urgent(news, address, 0);
    } else if (strcmp(name, "urgent") == 0 && address != news->focus) {
        replace_urgent(news, address, 0);
        replace_urgent(news, 0, address);
    }
    return !g_strv_contains(IDLE_TALK, name);
}

/* A line that is no event is the rest of a title. */
static void on_events(void *owner, LinkNews news, GString *inbox) {
    Hyprland *hyprland = owner;
    bool has_news = false;
    char *line = inbox->str;
    for (char *end = NULL; (end = memchr(line, '\n', inbox->str + inbox->len - line));
         line = end + 1) {
        *end = '\0';
        char *arrow = strstr(line, ">>");
        if (arrow) {
            *arrow = '\0';
            has_news |= take_event(&hyprland->news, line, arrow + 2);
        }
    }
    g_string_erase(inbox, 0, line - inbox->str);
    if (news != LINK_DATA) {
        hyprland->host->fail(hyprland->host, IS_GONE);
    } else if (has_news) {
        hyprland->has_news = true;
        ask(hyprland, REQUEST_MONITORS);
    }
}

/* NULL outside its sessions. The caller frees it. */
static char *find_folder(void) {
    const char *signature = g_getenv("HYPRLAND_INSTANCE_SIGNATURE");
    return signature && *signature
               ? g_build_filename(g_get_user_runtime_dir(), "hypr", signature, NULL)
               : NULL;
}

/* The variable may be left over from an earlier session. */
static bool is_here(void) {
    g_autofree char *folder = find_folder();
    return folder && g_file_test(folder, G_FILE_TEST_IS_DIR);
}

static void *start(ProviderHost *host) {
    Hyprland *hyprland = g_new(Hyprland, 1);
    *hyprland = (Hyprland){host, find_folder()};
    for (int kind = 0; kind < REQUEST_KIND_COUNT; kind++) {
        hyprland->requests[kind] = (Request){hyprland, kind, .answer = g_string_new(NULL)};
    }
    hyprland->events = open_socket(hyprland, ".socket2.sock", on_events, hyprland);
    ask(hyprland, REQUEST_MONITORS);
    ask(hyprland, REQUEST_POINTER);
    return hyprland;
}

static void stop(void *state) {
    g_autofree Hyprland *hyprland = state;
    for (int kind = 0; kind < REQUEST_KIND_COUNT; kind++) {
        g_clear_pointer(&hyprland->requests[kind].link, link_close);
        g_string_free(hyprland->requests[kind].answer, true);
    }
    link_close(hyprland->events);
    g_free(hyprland->folder);
}

static void raise_window(void *state, uint32_t id) {
    Hyprland *hyprland = state;
    g_autoptr(json_object) clients = parse_answer(hyprland, REQUEST_CLIENTS, json_type_array);
    hyprland->to_focus = hyprland_address_of(clients, id);
    ask(hyprland, REQUEST_FOCUS);
}

/* The monitors' answer is followed by the clients' anyway. */
static void poll_clients(void *state) {
    Hyprland *hyprland = state;
    if (!hyprland->requests[REQUEST_MONITORS].link) {
        ask(hyprland, REQUEST_CLIENTS);
    }
}

static void sample_pointer(void *state) {
    ask(state, REQUEST_POINTER);
}

const ProviderOps HYPRLAND_PROVIDER = {
    .name = "hyprland",
    .sees_pointer = true,
    .is_here = is_here,
    .start = start,
    .stop = stop,
    .raise = raise_window,
    .poll = poll_clients,
    .sample_pointer = sample_pointer,
};
