/* Keeps the autostart entry true to the setting, and warns if it has been taken away. */
#include "desktop/built_in.h"

#include "platform/system/file_watch.h"
#include "store/autostart.h"

/* An editor may take the entry away for a moment while it saves it. */
#define GRACE SECONDS(1)

typedef struct Autostart {
    App *app;
    int settings_serial;
    bool is_in_use;
    Time doubted_since; /* TIME_NEVER unless a fault has been seen only once. */
    char *problem;
} Autostart;

typedef struct Check {
    Autostart *owner;
    bool is_second;
    bool is_made;
    char *problem;
} Check;

static void look(void *job) {
    Check *check = job;
    g_autoptr(GError) error = NULL;
    g_autofree char *path = autostart_entry_path();
    autostart_follow_setting(false, &error);
    check->is_made = autostart_was_made();
    /* As for a linked settings file: any change has the settings read again, and so this too. */
    if (check->is_made) {
        file_watch_add(check->owner->app->profile.watch_fd, path, FILE_SAVED | FILE_ITSELF_GONE);
    }
    check->problem = error ? g_strdup(error->message) : autostart_find_problem();
}

static void take_outcome(void *job) {
    g_autofree Check *check = job;
    Autostart *autostart = check->owner;
    g_autofree char *problem = check->problem;
    bool is_news = problem && g_strcmp0(autostart->problem, problem) != 0;
    autostart->is_in_use = check->is_made || problem;
    loop_catch_up(autostart->app);
    if (is_news && !check->is_second) {
        autostart->doubted_since = time_min(autostart->doubted_since, loop_now(autostart->app));
    } else {
        g_free(autostart->problem);
        autostart->problem = g_steal_pointer(&problem);
    }
    if (is_news && check->is_second) {
        app_announce(autostart->app, autostart->problem);
    }
    loop_changed(autostart->app);
}

static Time next_wake(void *state) {
    Time since = ((Autostart *)state)->doubted_since;
    return since == TIME_NEVER ? since : time_next_multiple(since + GRACE, TIME_STEP);
}

static void update(void *state) {
    Autostart *autostart = state;
    ModuleHost *host = &autostart->app->modules.host;
    Check check = {autostart, host->world->senses.now >= next_wake(state)};
    if (check.is_second || (autostart->settings_serial != host->settings_serial &&
                            (autostart->is_in_use || host->settings->wants_autostart))) {
        autostart->is_in_use = true;
        autostart->doubted_since = check.is_second ? TIME_NEVER : autostart->doubted_since;
        host->run_job(host, look, take_outcome, g_memdup2(&check, sizeof check));
    }
    autostart->settings_serial = host->settings_serial;
}

static void list_problems(void *state, GPtrArray *problems) {
    g_ptr_array_add(problems, g_strdup(((Autostart *)state)->problem));
}

static void *start(ModuleHost *host, GError **error) {
    (void)error;
    return g_memdup2(&(Autostart){app_of(host), -1, autostart_was_made(), TIME_NEVER},
                     sizeof(Autostart));
}

static void stop(void *state) {
    g_free(((Autostart *)state)->problem);
    g_free(state);
}

const Module AUTOSTART = {.start = start,
                          .stop = stop,
                          .update = update,
                          .next_wake = next_wake,
                          .list_problems = list_problems};
