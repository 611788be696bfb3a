/* An archive that is dropped on a pet is imported, and the pet puts on what was in it. */
#include "desktop/built_in.h"

#include <glib-unix.h>
#include <string.h>
#include <unistd.h>

#include "desktop/archives.h"
#include "desktop/spawning.h"
#include "ipc/fields.h"
#include "ipc/text.h"
#include "layout/layout.h"

#define NAME_BYTES 64
#define LONGEST_LINE (1024 * 1024)
#define BETWEEN_REPORTS SECONDS(3)

typedef struct Unpacking {
    App *app;
    char **argv; /* NULL while none is under way. */
    int slot;
    int output;
    guint watch;
    GString *unread;
    Time reported_at;
    char first_name[NAME_BYTES];
    char *warned_id; /* The first that has warnings. */
    int imported;
    char *fault;
} Unpacking;

G_GNUC_PRINTF(2, 3)
static void say(Unpacking *unpacking, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    loop_catch_up(unpacking->app);
    TELL(unpacking->app, STIMULUS_SAY, unpacking->slot, .text = text);
    loop_hurry(unpacking->app);
    unpacking->reported_at = loop_now(unpacking->app);
}

static void hear(Unpacking *unpacking, const char *line) {
    g_autoptr(json_object) report = json_tokener_parse(line);
    if (peek(report, "imported")) {
        if (unpacking->imported++ == 0) {
            text_fit(unpacking->first_name, NAME_BYTES, peek_text(report, "name"));
        }
        if (!unpacking->warned_id && peek_length(peek(report, "warnings")) > 0) {
            unpacking->warned_id = g_strdup(peek_text(report, "imported"));
        }
    } else if (peek(report, "error") && !unpacking->fault) {
        unpacking->fault = g_strdup(peek_text(report, "error"));
    } else if (peek(report, "progress") &&
               loop_now(unpacking->app) >= unpacking->reported_at + BETWEEN_REPORTS) {
        say(unpacking, _("Unpacking… %d%%"),
            (int)(100 * json_object_get_double(peek(report, "progress"))));
    }
}

static void clear(Unpacking *unpacking) {
    g_clear_handle_id(&unpacking->watch, g_source_remove);
    if (unpacking->argv && unpacking->output >= 0) {
        close(unpacking->output);
    }
    g_strfreev(unpacking->argv);
    g_free(unpacking->fault);
    g_free(unpacking->warned_id);
    *unpacking = (Unpacking){unpacking->app, .unread = g_string_truncate(unpacking->unread, 0)};
}

static void conclude(Unpacking *unpacking) {
    if (unpacking->imported == 0) {
        say(unpacking, _("I could not put that on: %s"),
            unpacking->fault ? unpacking->fault : _("the importer did not run"));
    } else if (unpacking->fault) {
        say(unpacking, _("I unpacked %s, but something went wrong: %s"), unpacking->first_name,
            unpacking->fault);
    } else if (unpacking->warned_id) {
        say(unpacking, _("Now I am %s! There were warnings: see `perch pack check %s`."),
            unpacking->first_name, unpacking->warned_id);
    } else if (unpacking->imported == 1) {
        say(unpacking, _("Now I am %s! Settings can change me back."), unpacking->first_name);
    } else {
        say(unpacking, _("Now I am %s! The others that came with me are in Settings."),
            unpacking->first_name);
    }
    clear(unpacking);
}

static gboolean on_output(int fd, GIOCondition condition, void *state) {
    (void)condition;
    Unpacking *unpacking = state;
    GString *unread = unpacking->unread;
    char bytes[4096];
    ssize_t length = read(fd, bytes, sizeof bytes);
    g_string_append_len(unread, bytes, MAX(length, 0));
    for (char *end = NULL; (end = strchr(unread->str, '\n'));) {
        *end = '\0';
        hear(unpacking, unread->str);
        g_string_erase(unread, 0, end + 1 - unread->str);
    }
    if (length > 0 && unread->len < (size_t)LONGEST_LINE) {
        return G_SOURCE_CONTINUE;
    }
    unpacking->watch = 0;
    conclude(unpacking);
    return G_SOURCE_REMOVE;
}

static void spawn(void *job) {
    Unpacking *unpacking = job;
    unpacking->output = spawn_detached(unpacking->argv);
}

static void listen_to_it(void *job) {
    Unpacking *unpacking = job;
    if (unpacking->output < 0) {
        conclude(unpacking);
    } else {
        unpacking->watch = g_unix_fd_add(unpacking->output, G_IO_IN | G_IO_HUP, on_output, job);
    }
}

static void on_input(void *state, Input input) {
    Unpacking *unpacking = state;
    App *app = unpacking->app;
    if (input.kind != INPUT_DROP || !world_pet(&app->world, input.target) ||
        !dropped_pack_is_archive(input.paths[0])) {
        return;
    }
    if (unpacking->argv) {
        say(unpacking, "%s", _("One at a time, please: I am still unpacking."));
        return;
    }
    g_autofree char *perch = layout_perch();
    g_autofree char *slot = g_strdup_printf("%d", input.target);
    g_autoptr(GStrvBuilder) argv = g_strv_builder_new();
    g_strv_builder_add_many(argv, perch, "pack", "import", "--json", "--wear", "--slot", slot, "--",
                            NULL);
    for (const char *const *path = input.paths; *path; path++) {
        if (dropped_pack_is_archive(*path)) {
            g_strv_builder_add(argv, *path);
        }
    }
    unpacking->argv = g_strv_builder_end(argv);
    unpacking->slot = input.target;
    say(unpacking, "%s", _("A parcel! Is there a character in it?"));
    app->modules.host.run_job(&app->modules.host, spawn, listen_to_it, unpacking);
}

static void *start(ModuleHost *host, GError **error) {
    (void)error;
    return g_memdup2(&(Unpacking){app_of(host), .unread = g_string_new(NULL)}, sizeof(Unpacking));
}

static void stop(void *state) {
    g_autofree Unpacking *unpacking = state;
    clear(unpacking);
    g_string_free(unpacking->unread, true);
}

const Module DROPPED_PACKS = {.start = start, .stop = stop, .input = on_input};
