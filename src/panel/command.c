#include "panel/command.h"

#include <glib/gi18n.h>
#include <string.h>

#include "ipc/protocol.h"
#include "layout/layout.h"

#define FAILURE_PREFIX "perch: "

typedef struct Run {
    CommandDone done;
    void *user_data;
} Run;

typedef struct Question {
    GtkWidget *widget;
    CommandAnswered answered;
} Question;

typedef enum Program {
    PERCH,
    DESKTOP,
} Program;

struct Watch {
    GSubprocess *process;
    GDataInputStream *lines;
    GCancellable *stopped;
    StatusSeen seen;
    void *user_data;
};

static GSubprocess *spawn(Program program, const char *const *arguments, GSubprocessFlags flags,
                          GError **error) {
    g_autofree char *path =
        program == PERCH ? layout_perch() : layout_part("perch-desktop", "src/desktop");
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add(builder, path);
    g_strv_builder_addv(builder, (const char **)arguments);
    g_auto(GStrv) argv = g_strv_builder_end(builder);
    return g_subprocess_newv((const char *const *)argv, flags, error);
}

static char *failure_in(GBytes *errors) {
    gsize length = 0;
    const char *bytes = errors ? g_bytes_get_data(errors, &length) : NULL;
    g_autofree char *text = g_strstrip(g_utf8_make_valid(length ? bytes : "", (gssize)length));
    const char *cause =
        text + (g_str_has_prefix(text, FAILURE_PREFIX) ? strlen(FAILURE_PREFIX) : 0);
    return *cause ? g_strdup_printf("%c%s.", g_ascii_toupper(*cause), cause + 1)
                  : g_strdup(_("The perch command ended early."));
}

static void on_ended(GObject *source, GAsyncResult *result, void *user_data) {
    g_autofree Run *run = user_data;
    g_autoptr(GBytes) errors = NULL;
    GSubprocess *process = G_SUBPROCESS(source);
    bool is_done = g_subprocess_communicate_finish(process, result, NULL, &errors, NULL) &&
                   g_subprocess_get_successful(process);
    g_autofree char *failure = is_done ? NULL : failure_in(errors);
    run->done(failure, run->user_data);
}

void command_run(const char *const *arguments, CommandDone done, void *user_data) {
    g_autoptr(GError) error = NULL;
    g_autoptr(GSubprocess) process =
        spawn(PERCH, arguments, G_SUBPROCESS_FLAGS_STDOUT_SILENCE | G_SUBPROCESS_FLAGS_STDERR_PIPE,
              &error);
    if (process) {
        g_subprocess_communicate_async(process, NULL, NULL, on_ended,
                                       g_memdup2(&(Run){done, user_data}, sizeof(Run)));
    } else {
        done(error->message, user_data);
    }
}

static void on_answered(GObject *source, GAsyncResult *result, void *user_data) {
    g_autofree Question *question = user_data;
    g_autoptr(GtkWidget) widget = question->widget;
    g_autofree char *output = NULL;
    g_subprocess_communicate_utf8_finish(G_SUBPROCESS(source), result, &output, NULL, NULL);
    if (gtk_widget_get_root(widget)) {
        question->answered(widget, output ? output : "");
    }
}

static void ask(Program program, const char *const *arguments, Question question) {
    g_autoptr(GSubprocess) process =
        spawn(program, arguments,
              G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_SILENCE, NULL);
    if (process) {
        g_object_ref(question.widget);
        g_subprocess_communicate_utf8_async(process, NULL, NULL, on_answered,
                                            g_memdup2(&question, sizeof question));
    } else {
        question.answered(question.widget, "");
    }
}

void command_ask_doctor(GtkWidget *widget, CommandAnswered answered) {
    ask(PERCH, (const char *[]){"doctor", NULL}, (Question){widget, answered});
}

void command_ask_found(GtkWidget *widget, CommandAnswered answered) {
    ask(PERCH, (const char *[]){"pack", "found", "--json", NULL}, (Question){widget, answered});
}

void command_ask_catalogue(GtkWidget *widget, CommandAnswered answered) {
    ask(DESKTOP, (const char *[]){"catalogue", NULL}, (Question){widget, answered});
}

void command_ask_heaviest(GtkWidget *widget, CommandAnswered answered) {
    ask(PERCH, (const char *[]){"system_tools", "top", "--json", NULL},
        (Question){widget, answered});
}

static void read_next(Watch *watch);

static void on_line(GObject *source, GAsyncResult *result, void *user_data) {
    g_autoptr(GError) error = NULL;
    gsize length = 0;
    g_autofree char *line =
        g_data_input_stream_read_line_finish(G_DATA_INPUT_STREAM(source), result, &length, &error);
    if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED)) {
        return;
    }
    Watch *watch = user_data;
    g_autoptr(json_object) status = line ? ipc_parse(line, length, G_MAXSIZE, NULL) : NULL;
    if (status) {
        read_next(watch);
    }
    /* Last, as it may stop the watch. */
    watch->seen(status, watch->user_data);
}

static void read_next(Watch *watch) {
    g_data_input_stream_read_line_async(watch->lines, G_PRIORITY_DEFAULT, watch->stopped, on_line,
                                        watch);
}

Watch *watch_start(StatusSeen seen, void *user_data, GError **error) {
    return watch_command((const char *[]){"watch", NULL}, seen, user_data, error);
}

Watch *watch_command(const char *const *arguments, StatusSeen seen, void *user_data,
                     GError **error) {
    GSubprocess *process = spawn(PERCH, arguments, G_SUBPROCESS_FLAGS_STDOUT_PIPE, error);
    if (!process) {
        return NULL;
    }
    Watch *watch = g_new(Watch, 1);
    *watch = (Watch){process, g_data_input_stream_new(g_subprocess_get_stdout_pipe(process)),
                     g_cancellable_new(), seen, user_data};
    read_next(watch);
    return watch;
}

void watch_stop(Watch *watch) {
    g_cancellable_cancel(watch->stopped);
    g_subprocess_force_exit(watch->process);
    g_subprocess_wait(watch->process, NULL, NULL);
    g_object_unref(watch->stopped);
    g_object_unref(watch->lines);
    g_object_unref(watch->process);
    g_free(watch);
}
