/* Has the pet say why it cannot see windows. A file remembers what it has said of each provider,
 * so that nothing is said twice until windows have been seen in between, in a later run. */
#include <glib/gstdio.h>
#include <string.h>

#include "desktop/built_in.h"
#include "store/stored_file.h"

/* A fault that the first retry mends is not worth a word. */
#define GRACE SECONDS(3)

typedef struct WindowFault {
    App *app;
    Time due; /* TIME_NEVER unless a fault waits to be told. */
    bool has_told;
    bool has_forgotten;
} WindowFault;

typedef struct Memo {
    App *app;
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
    if (memo->is_news) {
        g_autofree char *line = g_strconcat("I cannot see windows: ", memo->fault, NULL);
        loop_catch_up(memo->app);
        app_announce(memo->app, line);
        loop_changed(memo->app);
    }
    g_free(memo->path);
    g_free(memo->fault);
}

static void note(App *app) {
    const Abilities *can = &app->platform->abilities;
    g_autofree char *name = g_strconcat("told-of-", can->provider ? can->provider : "none", NULL);
    Memo memo = {app, g_build_filename(g_get_user_state_dir(), "perch", name, NULL),
                 g_strdup(can->window_fault)};
    app->modules.host.run_job(&app->modules.host, keep_memo, tell_if_news,
                              g_memdup2(&memo, sizeof memo));
}

static void update(void *state) {
    WindowFault *fault = state;
    const Abilities *can = &fault->app->platform->abilities;
    const World *world = &fault->app->world;
    bool can_be_heard = pet_is_visible(&world->pets[0]) && !world->growth.is_egg;
    if (can->provider && can->sees_windows && !fault->has_forgotten && !fault->has_told) {
        fault->has_forgotten = true;
        note(fault->app);
    }
    fault->due = can->window_fault[0] && can_be_heard && !fault->has_told
                     ? time_min(fault->due, world->senses.now + GRACE)
                     : TIME_NEVER;
    if (fault->due <= world->senses.now) {
        fault->has_told = true;
        fault->due = TIME_NEVER;
        note(fault->app);
    }
}

static Time next_wake(void *state) {
    return ((WindowFault *)state)->due;
}

static void *start(ModuleHost *host, GError **error) {
    (void)error;
    return g_memdup2(&(WindowFault){app_of(host), TIME_NEVER}, sizeof(WindowFault));
}

const Module WINDOW_FAULT = {PERCH_VERSION, start, g_free, .update = update,
                             .next_wake = next_wake};
