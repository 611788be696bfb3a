#include "modules/agent_link/tmux.h"

#include <glib.h>
#include <signal.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "platform/leaving.h"

#define PATIENCE_MS 1000
#define OUTPUT_BYTES 4096

bool tmux_holds(const TerminalHint *hint) {
    const char *number = hint->tmux_pane + 1;
    return hint->tmux_socket[0] == '/' && hint->tmux_pane[0] == '%' && *number &&
           number[strspn(number, "0123456789")] == '\0';
}

/* Not g_spawn_sync(): the server is handed the pipe, so one that hangs would hold it for ever. */
static void run(const char **words, char output[OUTPUT_BYTES]) {
    GPid child = 0;
    GPollFD pipe = {-1, G_IO_IN};
    size_t length = 0;
    if (!process_is_leaving() &&
        g_spawn_async_with_pipes(NULL, (char **)words, NULL,
                                 G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD |
                                     G_SPAWN_STDERR_TO_DEV_NULL,
                                 NULL, NULL, &child, NULL, &pipe.fd, NULL, NULL)) {
        ssize_t count = 0;
        while (g_poll(&pipe, 1, PATIENCE_MS) > 0 &&
               (count = read(pipe.fd, output + length, OUTPUT_BYTES - 1 - length)) > 0) {
            length += count;
        }
        kill(child, SIGKILL);
        waitpid(child, NULL, 0);
        close(pipe.fd);
    }
    output[length] = '\0';
}

TmuxClient tmux_find_client(const TerminalHint *hint) {
    enum {
        SESSION,
        WINDOW,
        ACTIVITY,
        PID,
        NAME,
        FIELD_COUNT
    };
    enum {
        OWN_IS_COVERED = WINDOW + 1,
        OWN_SERVER,
        OWN_COUNT
    };
    char output[OUTPUT_BYTES];
    /* The first line is the pane's own place, and each after it a client's. */
    run(
        (const char *[]){
            "tmux", "-S", hint->tmux_socket, "display-message", "-p", "-t", hint->tmux_pane,
            "#{session_id} #{window_id} #{?pane_active,0,#{window_zoomed_flag}} #{pid}", ";",
            "list-clients", "-F",
            "#{session_id} #{window_id} #{client_activity} #{client_pid} #{client_name}", NULL},
        output);
    g_auto(GStrv) lines = g_strsplit(output, "\n", -1);
    g_auto(GStrv) own = g_strsplit(lines[0] ? lines[0] : "", " ", -1);
    if (g_strv_length(own) < OWN_COUNT) {
        return (TmuxClient){0};
    }
    TmuxClient best = {.server = (int)g_ascii_strtoll(own[OWN_SERVER], NULL, 10)};
    gint64 highest = -1;
    for (guint i = 1; lines[i]; i++) {
        g_auto(GStrv) fields = g_strsplit(lines[i], " ", FIELD_COUNT);
        if (g_strv_length(fields) < FIELD_COUNT) {
            continue;
        }
        gint64 rank = g_ascii_strtoll(fields[ACTIVITY], NULL, 10) +
                      (strcmp(fields[SESSION], own[SESSION]) == 0 ? G_MAXUINT32 : 0);
        if (rank > highest) {
            highest = rank;
            best.pid = (int)g_ascii_strtoll(fields[PID], NULL, 10);
            best.shows_pane =
                strcmp(fields[WINDOW], own[WINDOW]) == 0 && own[OWN_IS_COVERED][0] != '1';
            g_strlcpy(best.name, fields[NAME], sizeof best.name);
        }
    }
    return best;
}

void tmux_show_pane(const TerminalHint *hint, const TmuxClient *client) {
    char output[OUTPUT_BYTES];
    run((const char *[]){"tmux", "-S", hint->tmux_socket, "switch-client", "-c", client->name, "-t",
                         hint->tmux_pane, NULL},
        output);
}
