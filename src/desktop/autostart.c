/* Keeps the autostart entry true to the setting, and warns if it has been taken away. */
#include "desktop/built_in.h"

#include <sys/inotify.h>

#include "store/autostart.h"

typedef struct Autostart {
    App *app;
    int settings_serial;
    bool is_in_use;
    char *problem;
} Autostart;

typedef struct Check {
    Autostart *owner;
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
        inotify_add_watch(check->owner->app->profile.watch_fd, path,
                          IN_CLOSE_WRITE | IN_DELETE_SELF | IN_MOVE_SELF);
    }
    check->problem = error ? g_strdup(error->message) : autostart_find_problem();
}

static void take_outcome(void *job) {
    g_autofree Check *check = job;
    Autostart *autostart = check->owner;
    g_autofree char *known = autostart->problem;
    autostart->problem = check->problem;
    autostart->is_in_use = check->is_made || check->problem;
    if (check->problem && g_strcmp0(known, check->problem) != 0) {
        loop_catch_up(autostart->app);
        app_announce(autostart->app, check->problem);
    }
    loop_changed(autostart->app);
}

static void update(void *state) {
    Autostart *autostart = state;
    ModuleHost *host = &autostart->app->modules.host;
    if (autostart->settings_serial != host->settings_serial &&
        (autostart->is_in_use || host->settings->wants_autostart)) {
        autostart->is_in_use = true;
        host->run_job(host, look, take_outcome, g_memdup2(&(Check){autostart}, sizeof(Check)));
    }
    autostart->settings_serial = host->settings_serial;
}

static void list_problems(void *state, GPtrArray *problems) {
    g_ptr_array_add(problems, g_strdup(((Autostart *)state)->problem));
}

static void *start(ModuleHost *host, GError **error) {
    (void)error;
    return g_memdup2(&(Autostart){app_of(host), -1, autostart_was_made()}, sizeof(Autostart));
}

static void stop(void *state) {
    g_free(((Autostart *)state)->problem);
    g_free(state);
}

const Module AUTOSTART = {PERCH_VERSION, start, stop, .update = update,
                          .list_problems = list_problems};
