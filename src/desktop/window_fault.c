/* Has the pet say why it cannot see windows, at most once a run. A file for each provider keeps the
 * fault until windows are seen again, so that one which lasts is not told of at every start. */
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <string.h>

#include "desktop/built_in.h"
#include "store/file_table.h"
#include "store/stored_file.h"

/* A fault that the first retry mends is not worth a word. */
#define GRACE SECONDS(3)

typedef struct WindowFault {
    App *app;
    Time due; /* TIME_NEVER unless a fault waits to be told. */
    bool has_spoken;
    bool is_noted; /* The file is known to hold the fault, */
    bool is_clear; /* or to be gone. */
} WindowFault;

typedef struct Memo {
    WindowFault *owner;
    char *path;
    char *fault; /* Empty to forget. */
    bool is_news;
} Memo;

static void keep_memo(void *job) {
    Memo *memo = job;
    g_autofree char *told = NULL;
    g_autofree char *folder = g_path_get_dirname(memo->path);
    if (!*memo->fault) {
        g_unlink(memo->path);
    } else if (!g_file_get_contents(memo->path, &told, NULL, NULL) ||
               strcmp(told, memo->fault) != 0) {
        memo->is_news = true;
        g_mkdir_with_parents(folder, 0700);
        file_replace(memo->path, memo->fault, NULL);
    }
}

static void tell_if_news(void *job) {
    g_autofree Memo *memo = job;
    App *app = memo->owner->app;
    if (memo->is_news && !memo->owner->has_spoken) {
        memo->owner->has_spoken = true;
        g_autofree char *line = g_strdup_printf(_("I cannot see windows: %s"), memo->fault);
        loop_catch_up(app);
        app_announce(app, line);
        loop_changed(app);
    }
    g_free(memo->path);
    g_free(memo->fault);
}

static void note(WindowFault *fault) {
    App *app = fault->app;
    const Abilities *can = &app->platform->abilities;
    const char *provider = can->provider ? can->provider : "none";
    Memo memo = {fault, file_path_with(FILE_WINDOW_FAULT, provider), g_strdup(can->window_fault)};
    fault->is_noted = *can->window_fault;
    fault->is_clear = !fault->is_noted;
    fault->due = TIME_NEVER;
    app->modules.host.run_job(&app->modules.host, keep_memo, tell_if_news,
                              g_memdup2(&memo, sizeof memo));
}

static void update(void *state) {
    WindowFault *fault = state;
    const Abilities *can = &fault->app->platform->abilities;
    const World *world = &fault->app->world;
    bool can_be_heard = pet_is_visible(world_lead(world)) && !world->growth.is_egg;
    bool is_mended = can->provider && can->sees_windows && !fault->is_clear;
    fault->due = *can->window_fault && can_be_heard && !fault->app->stream.is_on && !fault->is_noted
                     ? time_min(fault->due, world->senses.now + GRACE)
                     : TIME_NEVER;
    if (is_mended || fault->due <= world->senses.now) {
        note(fault);
    }
}

static Time next_wake(void *state) {
    return time_step_reaching(((WindowFault *)state)->due);
}

static void *start(ModuleHost *host, GError **error) {
    (void)error;
    return g_memdup2(&(WindowFault){app_of(host), TIME_NEVER}, sizeof(WindowFault));
}

const Module WINDOW_FAULT = {
    .start = start, .stop = g_free, .update = update, .next_wake = next_wake};
