#include "chat/errand.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>

#include "ipc/fields.h"
#include "layout/layout.h"
#include "platform/leaving.h"

struct Errand {
    char *part;
    json_object *request; /* The thread's. */
    ErrandListener listener;
    /* A socket is the program's input and output. Unlike a pipe, it raises no SIGPIPE, and can be
     * shut while the thread writes to it. */
    int ends[2];
};

typedef struct Delivery {
    Errand *errand;
    json_object *line;
} Delivery;

json_object *errand_request(const char *action) {
    json_object *request = json_object_new_object();
    put_text(request, "action", action);
    return request;
}

static bool is_last(json_object *line) {
    return g_str_equal(peek_text(line, "event"), "done");
}

static gboolean deliver(void *data) {
    g_autofree Delivery *delivery = data;
    g_autoptr(json_object) line = delivery->line;
    Errand *errand = delivery->errand;
    ErrandListener listener = errand->listener;
    if (!is_last(line)) {
        if (listener.heard) {
            listener.heard(line, listener.data);
        }
        return G_SOURCE_REMOVE;
    }
    if (listener.done) {
        const char *error = peek_text(line, "error");
        listener.done(line, *error ? error : NULL, listener.data);
    }
    if (errand->ends[0] >= 0) {
        close(errand->ends[0]);
    }
    g_free(errand->part);
    g_free(errand);
    return G_SOURCE_REMOVE;
}

static void post(Errand *errand, json_object *line) {
    g_idle_add_full(G_PRIORITY_DEFAULT, deliver,
                    g_memdup2(&(Delivery){errand, line}, sizeof(Delivery)), NULL);
}

static bool spawn(Errand *errand) {
    g_autofree char *name = g_strconcat("perch-", errand->part, NULL);
    g_autofree char *built_in = g_strconcat("src/", errand->part, NULL);
    g_autofree char *path = layout_part(name, built_in);
    int theirs = errand->ends[1];
    if (theirs < 0) {
        return false;
    }
    bool is_running =
        !process_is_leaving() &&
        g_spawn_async_with_fds(NULL, (char *[]){path, NULL}, NULL, G_SPAWN_DEFAULT,
                               spawn_restore_signals, NULL, NULL, theirs, theirs, -1, NULL);
    close(theirs);
    return is_running;
}

static void send_all(int fd, const char *text) {
    for (size_t left = strlen(text); left > 0;) {
        ssize_t count = send(fd, text, left, MSG_NOSIGNAL);
        if (count < 0 && errno != EINTR) {
            return;
        }
        text += MAX(count, 0);
        left -= MAX(count, 0);
    }
}

/* Returns the last line, or NULL if the program ended without it. */
static json_object *follow(Errand *errand) {
    FILE *output = fdopen(fcntl(errand->ends[0], F_DUPFD_CLOEXEC, 0), "r");
    char *text = NULL;
    size_t room = 0;
    json_object *last = NULL;
    while (output && !last && getline(&text, &room, output) > 0) {
        json_object *line = json_tokener_parse(text);
        if (is_last(line)) {
            last = line;
        } else if (line) {
            post(errand, line);
        }
    }
    free(text);
    if (output) {
        fclose(output);
    }
    return last;
}

static json_object *failure(const char *part, bool has_started) {
    g_autofree char *error =
        g_strdup_printf(has_started ? _("perch-%s ended before it was done.")
                                    : _("perch-%s could not be started. Install Perch again."),
                        part);
    json_object *line = json_object_new_object();
    put_text(line, "event", "done");
    put_text(line, "error", error);
    return line;
}

static void *work(void *data) {
    Errand *errand = data;
    bool has_started = spawn(errand);
    if (has_started) {
        send_all(errand->ends[0], ipc_format(errand->request));
        send_all(errand->ends[0], "\n");
    }
    json_object_put(errand->request);
    json_object *last = has_started ? follow(errand) : NULL;
    post(errand, last ? last : failure(errand->part, has_started));
    return NULL;
}

Errand *errand_start(const char *part, json_object *request, ErrandListener listener) {
    Errand *errand = g_new(Errand, 1);
    /* json-c's counts are not atomic, and the caller may still hold a part of the request. */
    *errand = (Errand){g_strdup(part), NULL, listener, {-1, -1}};
    json_object_deep_copy(request, &errand->request, NULL);
    json_object_put(request);
    socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, errand->ends);
    g_thread_unref(g_thread_new("errand", work, errand));
    return errand;
}

void errand_stop(Errand *errand) {
    if (errand) {
        shutdown(errand->ends[0], SHUT_WR);
    }
}

void errand_abandon(Errand *errand) {
    if (errand) {
        errand->listener = (ErrandListener){0};
        errand_stop(errand);
    }
}

static void keep_result(json_object *result, const char *error G_GNUC_UNUSED, void *kept) {
    *(json_object **)kept = json_object_get(result);
}

json_object *errand_run(const char *part, json_object *request,
                        void (*heard)(json_object *line, void *data)) {
    json_object *result = NULL;
    errand_start(part, request, (ErrandListener){heard, keep_result, (void *)&result});
    while (!result) {
        g_main_context_iteration(NULL, true);
    }
    return result;
}
