/* KWin tells of windows through the script in data/kwin, which is loaded for as long as we run. */
#include "platform/providers/kwin.h"

#include <glib/gi18n.h>
#include <unistd.h>

#include "layout/layout.h"
#include "platform/providers/reports.h"
#include "platform/session.h"

#define SCRIPT_NAME "perch"
#define SCRIPT_FILE "kwin-script.js"
#define ANSWER_MS 5000

typedef struct Kwin {
    Reports reports;
    GCancellable *cancellable;
    char *path; /* Of this run's copy of the script. */
    bool is_loading;
    uint32_t to_raise; /* By the next load, or 0. */
} Kwin;

typedef struct Copy {
    char *path;
    char *first_line;
} Copy;

static void load(Kwin *kwin);

static void call(Kwin *kwin, const char *method, GVariant *parameters, GAsyncReadyCallback done) {
    reports_call(&kwin->reports, "/Scripting", "org.kde.kwin.Scripting", method, parameters,
                 done ? kwin->cancellable : NULL, done, kwin);
}

/* False once the provider has stopped. Any other error ends in silence, which is reported. */
static bool goes_on(GObject *bus, GAsyncResult *result) {
    g_autoptr(GError) error = NULL;
    g_autoptr(GVariant) reply =
        g_dbus_connection_call_finish(G_DBUS_CONNECTION(bus), result, &error);
    return reply || !g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

static void on_started(GObject *bus, GAsyncResult *result, void *user_data) {
    Kwin *kwin = user_data;
    if (goes_on(bus, result)) {
        kwin->is_loading = false;
        if (kwin->to_raise) {
            load(kwin);
        }
    }
}

/* `start` runs what is loaded and not yet running. A script's own object will not do: its path
 * differs between Plasma 5 and 6, and KWin gives out numbers that are still in use. */
static void on_unloaded(GObject *bus, GAsyncResult *result, void *user_data) {
    Kwin *kwin = user_data;
    if (goes_on(bus, result)) {
        call(kwin, "loadScript", g_variant_new("(ss)", kwin->path, SCRIPT_NAME), NULL);
        call(kwin, "start", NULL, on_started);
    }
}

/* What is unloaded first is the last load's, or one that a crash left behind. */
static void on_copied(GObject *source, GAsyncResult *result, void *user_data) {
    (void)source;
    Kwin *kwin = user_data;
    g_autoptr(GError) error = NULL;
    if (g_task_propagate_boolean(G_TASK(result), &error)) {
        call(kwin, "unloadScript", g_variant_new("(s)", SCRIPT_NAME), on_unloaded);
    } else if (!g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED)) {
        g_autofree char *cause = g_strdup_printf(
            _("install Perch again, or make room for its KWin script: %s"), error->message);
        kwin->reports.host->fail(kwin->reports.host, cause);
    }
}

static void write_copy(GTask *task, void *source, void *data, GCancellable *cancellable) {
    (void)source;
    (void)cancellable;
    const Copy *copy = data;
    g_autofree char *shipped = layout_part(SCRIPT_FILE, "data");
    g_autofree char *folder = g_path_get_dirname(copy->path);
    g_autofree char *script = NULL;
    GError *error = NULL;
    if (g_file_get_contents(shipped, &script, NULL, &error)) {
        g_autofree char *text = g_strconcat(copy->first_line, script, NULL);
        g_mkdir_with_parents(folder, 0700);
        g_file_set_contents_full(copy->path, text, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0600,
                                 &error);
    }
    if (error) {
        g_task_return_error(task, error);
    } else {
        g_task_return_boolean(task, true);
    }
}

static void copy_free(void *data) {
    Copy *copy = data;
    g_free(copy->path);
    g_free(copy->first_line);
    g_free(copy);
}

static void load(Kwin *kwin) {
    Copy *copy = g_new(Copy, 1);
    *copy = (Copy){g_strdup(kwin->path),
                   g_strdup_printf("const PERCH = { name: \"%s\", pid: %d, raise: %u };\n",
                                   g_dbus_connection_get_unique_name(kwin->reports.bus),
                                   (int)getpid(), kwin->to_raise)};
    kwin->is_loading = true;
    kwin->to_raise = 0;
    g_autoptr(GTask) task = g_task_new(NULL, kwin->cancellable, on_copied, kwin);
    g_task_set_task_data(task, copy, copy_free);
    g_task_run_in_thread(task, write_copy);
    reports_expect(
        &kwin->reports, ANSWER_MS,
        N_("KWin did not run Perch's script; `journalctl --user -g kwin_scripting` says why"));
}

static void on_kwin(Reports *reports) {
    load((Kwin *)reports);
}

static bool is_here(void) {
    return session_is_desktop("KDE");
}

static void *start(ProviderHost *host) {
    static const Reporter KWIN = {
        "org.kde.KWin", on_kwin,
        N_("KWin is not on the session bus; start Perch from inside the session"),
        N_("Perch's KWin script does not suit this version of KWin; update Perch")};
    Kwin *kwin = g_new0(Kwin, 1);
    kwin->cancellable = g_cancellable_new();
    kwin->path = g_build_filename(g_get_user_runtime_dir(), "perch", SCRIPT_FILE, NULL);
    reports_start(&kwin->reports, host, &KWIN);
    return kwin;
}

static void stop(void *state) {
    g_autofree Kwin *kwin = state;
    g_cancellable_cancel(kwin->cancellable);
    call(kwin, "unloadScript", g_variant_new("(s)", SCRIPT_NAME), NULL);
    reports_stop(&kwin->reports);
    unlink(kwin->path);
    g_free(kwin->path);
    g_object_unref(kwin->cancellable);
}

static void raise_window(void *state, uint32_t id) {
    Kwin *kwin = state;
    kwin->to_raise = id;
    if (!kwin->is_loading) {
        load(kwin);
    }
}

const ProviderOps KWIN_PROVIDER = {
    .name = "kwin",
    .sees_pointer = true,
    .is_here = is_here,
    .start = start,
    .stop = stop,
    .raise = raise_window,
    .set_interest = reports_set_interest,
};
