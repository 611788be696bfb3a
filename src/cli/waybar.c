/* perch status --waybar: a JSON line for a bar's custom module at each change. It outlives the pet,
 * and ends with the bar. */
#include <glib/gi18n.h>
#include <poll.h>
#include <stdio.h>
#include <unistd.h>

#include "cli/cli.h"
#include "ipc/client.h"
#include "ipc/fields.h"
#include "ipc/text.h"
#include "platform/system/file_watch.h"

#define TEXT_BYTES 200
/* A socket is there a moment before it listens. */
#define SOON_MS 200
#define WITHOUT_A_WATCH_MS 2000

typedef struct Bar {
    char *shown;
    bool has_gone;
} Bar;

static void show(Bar *bar, const char *text, const char *class, const char *tooltip) {
    g_autofree char *text_markup = g_markup_escape_text(text, -1);
    g_autofree char *tooltip_markup = g_markup_escape_text(tooltip, -1);
    g_autoptr(json_object) line = json_object_new_object();
    put_text(line, "text", text_markup);
    put_text(line, "alt", class);
    put_text(line, "class", class);
    put_text(line, "tooltip", tooltip_markup);
    g_autofree char *before = bar->shown;
    bar->shown = g_strdup(ipc_format(line));
    if (g_strcmp0(before, bar->shown) != 0) {
        bar->has_gone = puts(bar->shown) < 0 || fflush(stdout) != 0;
    }
}

static void show_brief(Bar *bar, json_object *brief) {
    char text[TEXT_BYTES];
    json_object *sessions = peek(brief, "sessions");
    g_autoptr(GString) tooltip = g_string_new(NULL);
    for (size_t i = 0; i < peek_length(sessions); i++) {
        g_autofree char *line =
            text_make_visible(json_object_get_string(json_object_array_get_idx(sessions, i)));
        g_string_append_printf(tooltip, "%s%s", i > 0 ? "\n" : "", line);
    }
    text_fit(text, sizeof text, peek_text(brief, "line"));
    show(bar, text, peek_text(brief, "tone"), tooltip->len > 0 ? tooltip->str : text);
}

/* Until `fd` has input, the time is up or nobody reads what we print. Returns whether it has. */
static bool await_input(Bar *bar, int fd, int timeout_ms) {
    struct pollfd both[] = {{fd, POLLIN}, {STDOUT_FILENO, 0}};
    poll(both, G_N_ELEMENTS(both), timeout_ms);
    bar->has_gone |= both[1].revents != 0;
    return both[0].revents != 0;
}

/* Until the pet hangs up. Returns whether it said that it would be back. */
static bool follow(Bar *bar, const char *path) {
    gint64 deadline = ipc_deadline(CLI_TIMEOUT_MS);
    g_autoptr(IpcClient) client = ipc_client_connect(path, deadline, NULL);
    /* A pet that is stalled will answer in the end. */
    g_autoptr(json_object) first =
        client ? ipc_client_call(client, ipc_command_new("watch-brief"), IPC_NO_DEADLINE, NULL)
               : NULL;
    bool restarts = false;
    if (first) {
        show_brief(bar, first);
    }
    while (first && !bar->has_gone) {
        if (!ipc_client_has_line(client) && !await_input(bar, ipc_client_fd(client), -1)) {
            continue;
        }
        g_autoptr(json_object) line = ipc_client_read(client, IPC_NO_DEADLINE, NULL);
        if (!line) {
            break;
        }
        if (g_str_equal(peek_text(line, "event"), "brief")) {
            show_brief(bar, peek(line, "data"));
        }
        restarts = json_object_get_boolean(peek(peek(line, "data"), "restarting"));
    }
    return restarts;
}

int waybar_stream(void) {
    g_autoptr(GError) error = NULL;
    g_autofree char *path = ipc_socket_path(&error);
    if (!path) {
        return cli_fail("%s", error->message);
    }
    g_autofree char *folder = g_path_get_dirname(path);
    int changes = file_watch_open();
    bool has_changed = true;
    Bar bar = {0};
    while (!bar.has_gone) {
        g_mkdir_with_parents(folder, 0700);
        bool is_watched = file_watch_add(changes, folder, FILE_CREATED | FILE_ITSELF_GONE) >= 0;
        if (follow(&bar, path)) {
            json_object_put(ipc_call_when_up(ipc_command_new("status"), CLI_TIMEOUT_MS, NULL));
            continue;
        }
        show(&bar, "", "stopped", _("Perch is not running"));
        has_changed = !bar.has_gone && await_input(&bar, changes,
                                                   has_changed  ? SOON_MS
                                                   : is_watched ? -1
                                                                : WITHOUT_A_WATCH_MS);
        while (file_watch_read(changes, NULL, NULL)) {
        }
    }
    close(changes);
    g_free(bar.shown);
    return CLI_DONE;
}
