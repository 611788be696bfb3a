/* A recording begins with a run, since only then is the world's state known. It goes on across
 * restarts, and its lines reach the disk on a thread. */
#include "desktop/app.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "core/words.h"
#include "ipc/fields.h"
#include "recording/format.h"
#include "recording/writer.h"

#define PATH_VARIABLE "PERCH_RECORD"
#define LIMIT_VARIABLE "PERCH_RECORD_KIB"
#define GOES_ON_VARIABLE "PERCH_RECORD_GOES_ON"

#define CHECK_EVERY MILLISECONDS(250)
#define FLUSH_AFTER_MS 250
/* Enough for a checkpoint and an end, and for the next run's header and end. */
#define ROOM_FOR_ENDING 512

struct Recorder {
    App *app;
    char *path;
    int fd; /* The worker's. */
    int limit_kib;
    int64_t bytes;  /* Written or waiting. */
    Writer *writer; /* NULL once it has ended. */
    Worker *worker;
    GString *line;
    GString *waiting;
    guint flush_timer;
    Time checked_at;
    bool is_full;
    char *problem;
};

typedef struct Batch {
    Recorder *recorder;
    GString *lines;
    bool is_last;
    IpcRequest *request; /* To answer once it is written, or NULL. */
    int fault;
} Batch;

/* Set only while the world takes a stimulus. Other threads translate too, for pictures. */
static _Thread_local Recorder *listener;

static char *translate_and_note(const char *one, const char *many, unsigned long count) {
    char *translation = ngettext(one, many, count);
    if (listener && translation != one && translation != many) {
        write_translation(listener->writer, listener->waiting, one, count, translation);
    }
    return translation;
}

static void describe(const Recorder *recorder, json_object *object) {
    g_autofree char *path = g_utf8_make_valid(recorder->path, -1);
    g_autofree char *problem = recorder->problem ? g_utf8_make_valid(recorder->problem, -1) : NULL;
    put_text(object, "path", path);
    put_bool(object, "active", recorder->writer != NULL);
    put_text(object, "problem", problem);
}

/* Takes `problem`. */
static void give_up(Recorder *recorder, char *problem) {
    recorder->problem = problem;
    g_clear_pointer(&recorder->writer, writer_free);
}

static char *describe_fault(const Recorder *recorder, int fault) {
    return g_strdup_printf(_("cannot record to %s: %s"), recorder->path, g_strerror(fault));
}

/* After a failure nothing more is written, so that the file has no gap. */
static void write_batch(void *job) {
    Batch *batch = job;
    int *fd = &batch->recorder->fd;
    for (gsize done = 0; *fd >= 0 && !batch->fault && done < batch->lines->len;) {
        ssize_t count = write(*fd, batch->lines->str + done, batch->lines->len - done);
        batch->fault = count < 0 && errno != EINTR ? errno : 0;
        done += MAX(count, 0);
    }
    if (*fd >= 0 && (batch->is_last || batch->fault)) {
        close(*fd);
        *fd = -1;
    }
}

static void finish_batch(void *job) {
    g_autofree Batch *batch = job;
    Recorder *recorder = batch->recorder;
    App *app = recorder->app;
    g_string_free(batch->lines, true);
    if (!recorder->problem && (batch->fault || (batch->is_last && recorder->is_full))) {
        give_up(recorder, batch->fault ? describe_fault(recorder, batch->fault)
                                       : g_strdup_printf(
                                             _("the recording has stopped at its limit of %d KiB"),
                                             recorder->limit_kib));
        if (app->ending == ENDING_NONE) {
            loop_catch_up(app);
            app_announce(app, recorder->problem);
            loop_hurry(app);
        } else {
            app_warn(recorder->problem);
        }
    }
    if (batch->request) {
        json_object *data = json_object_new_object();
        describe(recorder, data);
        ipc_request_reply(batch->request, data);
    }
}

static void flush(Recorder *recorder, IpcRequest *request) {
    Batch batch = {recorder, recorder->waiting, !recorder->writer, request};
    recorder->bytes += (int64_t)recorder->waiting->len;
    recorder->waiting = g_string_new(NULL);
    g_clear_handle_id(&recorder->flush_timer, g_source_remove);
    worker_run(recorder->worker, write_batch, finish_batch, g_memdup2(&batch, sizeof batch));
}

static gboolean on_flush_timer(void *recorder) {
    flush(recorder, NULL);
    return G_SOURCE_REMOVE;
}

static void end(Recorder *recorder, const char *reason, IpcRequest *request) {
    if (recorder->writer) {
        /* The world has taken the stimulus that did not fit. */
        if (!recorder->is_full) {
            write_checkpoint(recorder->writer, recorder->waiting);
        }
        write_end(recorder->waiting, reason);
        g_clear_pointer(&recorder->writer, writer_free);
    }
    flush(recorder, request);
}

static void keep_line(Recorder *recorder, gsize waited) {
    GString *waiting = recorder->waiting;
    Time now = recorder->app->world.input_time;
    g_string_append_len(waiting, recorder->line->str, (gssize)recorder->line->len);
    if (now >= recorder->checked_at + CHECK_EVERY) {
        recorder->checked_at = now;
        write_checkpoint(recorder->writer, waiting);
    }
    if (recorder->bytes + (int64_t)waiting->len + ROOM_FOR_ENDING > recorder->limit_kib * 1024LL) {
        g_string_truncate(waiting, waited);
        recorder->is_full = true;
        end(recorder, "full", NULL);
    } else if (!recorder->flush_timer) {
        recorder->flush_timer = g_timeout_add(FLUSH_AFTER_MS, on_flush_timer, recorder);
    }
}

static void pass_on_record(Recorder *recorder, World *world, const Stimulus *stimulus) {
    Time stepped_to = world->senses.now;
    int repeated_deeds = world->repeated_deeds;
    gsize waited = recorder->waiting->len;
    write_stimulus(recorder->writer, g_string_truncate(recorder->line, 0), stimulus);
    listener = recorder;
    world_take(world, stimulus);
    listener = NULL;
    if (world->repeated_deeds != repeated_deeds) {
        AgentEvent event = *stimulus->event;
        Stimulus repeat = *stimulus;
        event.was_counted = true;
        repeat.event = &event;
        write_stimulus(recorder->writer, g_string_truncate(recorder->line, 0), &repeat);
    }
    /* A time between two steps needs no line, as the next one carries it. */
    if (stimulus->kind != STIMULUS_TIME || world->senses.now != stepped_to) {
        keep_line(recorder, waited);
    }
}

void door_pass(App *app, const Stimulus *stimulus) {
    if (G_UNLIKELY(app->recorder && app->recorder->writer)) {
        pass_on_record(app->recorder, &app->world_behind_door, stimulus);
    } else {
        world_take(&app->world_behind_door, stimulus);
    }
}

static void hand_to_next_run(const char *path, int limit_kib) {
    g_autofree char *limit = g_strdup_printf("%d", limit_kib);
    g_setenv(PATH_VARIABLE, path, true);
    g_setenv(LIMIT_VARIABLE, limit, true);
}

static void open_file(Recorder *recorder) {
    int how = g_getenv(GOES_ON_VARIABLE) ? O_APPEND : O_CREAT | O_EXCL;
    recorder->fd = open(recorder->path, O_WRONLY | O_CLOEXEC | how, 0600);
    if (recorder->fd < 0) {
        give_up(recorder, describe_fault(recorder, errno));
        g_ptr_array_add(recorder->app->lasting_problems, g_strdup(recorder->problem));
        return;
    }
    recorder->bytes = lseek(recorder->fd, 0, SEEK_END);
    recorder->writer = writer_new(&recorder->app->world);
    write_header(recorder->waiting);
    words_translate_with(translate_and_note);
}

void recorder_start(App *app) {
    const char *path = g_getenv(PATH_VARIABLE);
    const char *limit = g_getenv(LIMIT_VARIABLE);
    if (path && *path) {
        gint64 limit_kib = RECORDING_MOST_KIB;
        g_ascii_string_to_signed(limit ? limit : "", 10, RECORDING_LEAST_KIB, RECORDING_MOST_KIB,
                                 &limit_kib, NULL);
        Recorder recorder = {app,
                             g_canonicalize_filename(path, NULL),
                             .limit_kib = limit_kib ? (int)limit_kib : RECORDING_MOST_KIB,
                             .worker = worker_new(false),
                             .line = g_string_new(NULL),
                             .waiting = g_string_new(NULL),
                             .checked_at = TIME_LONG_AGO};
        app->recorder = g_memdup2(&recorder, sizeof recorder);
        open_file(app->recorder);
        g_unsetenv(PATH_VARIABLE);
        g_unsetenv(LIMIT_VARIABLE);
        g_unsetenv(GOES_ON_VARIABLE);
    }
}

void recorder_finish(App *app) {
    Recorder *recorder = app->recorder;
    if (!recorder) {
        return;
    }
    bool goes_on = recorder->writer && app->ending == ENDING_RESTART;
    end(recorder, goes_on ? "restart" : "quit", NULL);
    worker_free(recorder->worker);
    if (goes_on && !recorder->problem) {
        hand_to_next_run(recorder->path, recorder->limit_kib);
        g_setenv(GOES_ON_VARIABLE, "1", true);
    }
    g_string_free(recorder->line, true);
    g_string_free(recorder->waiting, true);
    g_free(recorder->path);
    g_free(recorder->problem);
    g_clear_pointer(&app->recorder, g_free);
}

bool recorder_request_start(App *app, IpcRequest *request, GError **error) {
    json_object *body = ipc_request_body(request);
    const char *path = NULL;
    int limit_kib = RECORDING_MOST_KIB;
    if (!ipc_field_text(body, "path", IPC_REQUIRED, PATH_MAX, &path, error) ||
        !ipc_field_int(body, "limit_kib", IPC_OPTIONAL, RECORDING_LEAST_KIB, RECORDING_MOST_KIB,
                       &limit_kib, error)) {
        return false;
    }
    if (!g_path_is_absolute(path)) {
        g_set_error(error, IPC_ERROR, IPC_ERROR_INVALID, _("\"path\" must be an absolute path"));
        return false;
    }
    if (app->recorder && app->recorder->writer) {
        g_set_error(error, IPC_ERROR, IPC_ERROR_FAILED,
                    _("it is being recorded already; run `perch record stop`"));
        return false;
    }
    hand_to_next_run(path, limit_kib);
    app->ending = app->ending == ENDING_QUIT ? ENDING_QUIT : ENDING_RESTART;
    ipc_request_reply(request, NULL);
    return true;
}

bool recorder_request_stop(App *app, IpcRequest *request, GError **error) {
    if (!app->recorder) {
        g_set_error(error, IPC_ERROR, IPC_ERROR_FAILED,
                    _("nothing is being recorded; run `perch record start`"));
        return false;
    }
    end(app->recorder, "stop", request);
    return true;
}

void recorder_report(const App *app, json_object *status) {
    put_text(status, "recording", NULL);
    if (app->recorder) {
        describe(app->recorder, put_object(status, "recording"));
    }
}
