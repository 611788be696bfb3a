#include "chat/errand_program.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "ipc/fields.h"
#include "language/language.h"

#define MAX_REQUEST_BYTES ((size_t)32 * 1024 * 1024)

static void (*stop_handler)(void);

static ssize_t read_input(char *bytes, size_t room) {
    ssize_t count = 0;
    while ((count = read(STDIN_FILENO, bytes, room)) < 0 && errno == EINTR) {
    }
    return count;
}

static void *await_end_of_input(void *data) {
    (void)data;
    char rest[256];
    while (read_input(rest, sizeof rest) > 0) {
    }
    if (!stop_handler) {
        _exit(1);
    }
    stop_handler();
    return NULL;
}

static json_object *read_request(GError **error) {
    g_autoptr(GString) text = g_string_new(NULL);
    char bytes[65536];
    ssize_t count = 0;
    while (text->len <= MAX_REQUEST_BYTES && (count = read_input(bytes, sizeof bytes)) > 0) {
        const char *end = memchr(bytes, '\n', count);
        g_string_append_len(text, bytes, end ? end - bytes : count);
        if (end) {
            return ipc_parse(text->str, text->len, IPC_MAX_REQUEST_VALUES, error);
        }
    }
    g_set_error(error, IPC_ERROR, IPC_ERROR_INVALID,
                count > 0 ? _("That is more than 32 MiB in all. Send less at once.")
                          : _("It was stopped before anything was sent."));
    return NULL;
}

json_object *errand_program_start(void (*on_stop)(void)) {
    language_start();
    signal(SIGPIPE, SIG_IGN);
    /* Ctrl+C reaches every process of the terminal. Ours winds up when its caller goes. */
    signal(SIGINT, SIG_IGN);
    signal(SIGHUP, SIG_IGN);
    GError *error = NULL;
    json_object *request = read_request(&error);
    if (!request) {
        _exit(errand_finish(NULL, error->message));
    }
    stop_handler = on_stop;
    g_thread_unref(g_thread_new("input", await_end_of_input, NULL));
    return request;
}

json_object *errand_line(const char *name) {
    json_object *line = json_object_new_object();
    put_text(line, "event", name);
    return line;
}

void errand_tell(json_object *line) {
    puts(ipc_format(line));
    fflush(stdout);
    json_object_put(line);
}

int errand_finish(json_object *result, const char *error) {
    result = result ? result : json_object_new_object();
    put_text(result, "event", "done");
    if (error) {
        put_text(result, "error", error);
    }
    errand_tell(result);
    return error != NULL;
}
