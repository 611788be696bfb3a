/* perch-desktop: the process that is always on. `perch` checks the options and runs this. */
#include <errno.h>
#include <glib-unix.h>
#include <glib/gi18n.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "desktop/app.h"
#include "ipc/client.h"
#include "ipc/fields.h"
#include "language/language.h"
#include "platform/leaving.h"
#include "platform/system/self.h"

#define RECALL_TIMEOUT_MS 5000
#define FAKE_CLOCK_SEED 1
#define LATEST_SECOND 1e11

static int fail(const char *message) {
    app_warn(message);
    return 1;
}

/* The signal is left pending, for process_is_leaving(). */
static gboolean on_signal(int fd, GIOCondition condition, void *app) {
    (void)fd;
    (void)condition;
    ((App *)app)->ending = ENDING_QUIT;
    return G_SOURCE_REMOVE;
}

static int recall_running_pet(int slot) {
    g_autoptr(GError) error = NULL;
    json_object *request = ipc_command_new("recall");
    if (slot != NO_SLOT) {
        put_int(request, "slot", slot);
    }
    g_autoptr(json_object) data = ipc_call_when_up(request, RECALL_TIMEOUT_MS, &error);
    if (!data) {
        return fail(error->message);
    }
    if (peek(data, "problem")) {
        fail(peek_text(data, "problem"));
        return 0;
    }
    puts(peek(data, "slot") ? _("Perch is already running, and has been recalled.")
                            : _("Perch is already running, with no pet out; run `perch spawn`."));
    return 0;
}

static void hurry(void *app) {
    loop_hurry(app);
}

static void note_change(void *app) {
    loop_changed(app);
}

static void start(App *app) {
    stream_start(app);
    Desk desk = input_desk(app);
    uint64_t seed = app->has_fake_clock ? FAKE_CLOCK_SEED : (uint64_t)g_get_real_time();
    app->lasting_problems = g_ptr_array_new_with_free_func(g_free);
    recorder_start(app);
    TELL(app, STIMULUS_START, app->flock.slot_asked_for, .desk = &desk, .seed = seed,
         .time = loop_now(app));
    view_init(&app->view, app->platform,
              captions_new(app->platform, app->has_fake_clock, hurry, app));
    app->view.is_inline = app->has_fake_clock;
    app->view.on_drawn = note_change;
    app->view.user_data = app;
    profile_start(app);
    carry_unpack(app);
    progress_start(app);
    modules_start(app);
    for (guint i = 0; i < app->lasting_problems->len; i++) {
        app_announce(app, app->lasting_problems->pdata[i]);
    }
    loop_start(app);
    bus_start(app);
}

static void stop(App *app) {
    if (app->ending == ENDING_QUIT) {
        process_begin_leaving();
    }
    loop_catch_up(app);
    modules_stop(app);
    progress_save_again(app);
    profile_finish(app);
    bus_stop(app);
    g_free(app->progress.problem);
    g_ptr_array_unref(app->lasting_problems);
    loop_stop(app);
    view_finish(&app->view);
    wardrobe_finish();
    app->platform->ops->close(app->platform);
    /* A logout that came while it saved overtakes a restart. */
    if (process_is_leaving()) {
        app->ending = ENDING_QUIT;
    }
    recorder_finish(app);
    if (app->ending == ENDING_RESTART) {
        carry_pack(app);
    }
    json_object *notice = json_object_new_object();
    put_bool(notice, "restarting", app->ending == ENDING_RESTART);
    ipc_server_broadcast(app->server, IPC_TOPIC_ANY, "stopping", notice);
}

static int run(App *app, const char *backend, int slot) {
    g_autoptr(GError) error = NULL;
    g_autofree char *path = ipc_socket_path(&error);
    app->server = path ? ipc_server_new(path, requests_handle, app, &error) : NULL;
    if (!app->server) {
        return error->code == IPC_ERROR_ALREADY_RUNNING ? recall_running_pet(slot)
                                                        : fail(error->message);
    }
    PlatformListener listener = input_listener(app);
    if (profile_load(app, &error) && flock_load(app, slot, &error)) {
        app->platform = platform_open(backend, &listener, &error);
    }
    if (app->platform) {
        /* Through a descriptor, since GLib's own way starts a thread. */
        g_unix_fd_add(self_watch_ending_signals(), G_IO_IN, on_signal, app);
        start(app);
        while (app->ending == ENDING_NONE) {
            g_main_context_iteration(NULL, true);
        }
        stop(app);
    }
    ipc_server_free(app->server);
    return error ? fail(error->message) : 0;
}

static Time read_seconds(const char *variable, Time otherwise) {
    const char *text = g_getenv(variable);
    return text ? llround(fmin(fmax(g_ascii_strtod(text, NULL), 0), LATEST_SECOND) * 1e6)
                : otherwise;
}

/* The fake clock must be right before the world starts, or that would live its past again. */
static void pass_on_seconds(const char *variable, Time time) {
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    g_setenv(variable, g_ascii_dtostr(text, sizeof text, (double)time / 1e6), true);
}

int main(int argc, char **argv) {
    static App app;
    language_start();
    if (argc == 2 && strcmp(argv[1], "catalogue") == 0) {
        return catalogue_print();
    }
    if (argc == 6 && strcmp(argv[1], "replay") == 0) {
        return replay_run(argv[2], argv[3], argv[4], strcmp(argv[5], "json") == 0);
    }
    if (argc != 4) {
        fail(_("this is a part of Perch; start it with `perch`"));
        return 2;
    }
    guint64 slot = 0;
    bool selects = g_ascii_string_to_unsigned(argv[2], 10, 0, CONFIG_LAST_SLOT, &slot, NULL);
    /* The workers allocate seldom, and an arena of their own would cost more than it saves. */
    self_share_one_heap();
    signal(SIGPIPE, SIG_IGN);
    app.has_fake_clock = strcmp(argv[3], "fake-clock") == 0;
    app.fake_now = read_seconds("PERCH_FAKE_UPTIME", 0);
    app.fake_epoch = read_seconds("PERCH_FAKE_TIME", g_get_real_time()) - app.fake_now;
    int status = run(&app, argv[1], selects ? (int)slot : NO_SLOT);
    if (app.ending == ENDING_RESTART) {
        if (app.has_fake_clock) {
            pass_on_seconds("PERCH_FAKE_UPTIME", app.fake_now);
            pass_on_seconds("PERCH_FAKE_TIME", app.fake_epoch + app.fake_now);
        }
        /* By path, so that an upgrade takes effect. The slot may have been closed since. */
        argv[2] = "any";
        execv(argv[0], argv);
        g_autofree char *message =
            g_strdup_printf(_("cannot run %s: %s"), argv[0], g_strerror(errno));
        return fail(message);
    }
    return status;
}
