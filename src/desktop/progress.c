/* Growth is saved as soon as it changes, one save at a time. */
#include "desktop/app.h"

#include <glib/gi18n.h>
#include <time.h>

#include "store/growth_file.h"

typedef struct Save {
    App *app;
    Growth growth;
    GError *error;
} Save;

int progress_today(const App *app) {
    return growth_day_of(app->has_fake_clock ? (app->fake_epoch + app->fake_now) / SECONDS(1)
                                             : time(NULL));
}

void progress_start(App *app) {
    Growth growth;
    growth_file_load(&growth, app->lasting_problems);
    TELL(app, STIMULUS_GROWTH, .growth = &growth);
    app->progress.saved_xp = growth.xp;
    app->progress.saved_as_egg = growth.is_egg;
}

static void write_growth(void *job) {
    Save *save = job;
    growth_file_save(&save->growth, &save->error);
}

static void note_save(void *job) {
    g_autofree Save *save = job;
    g_autoptr(GError) error = save->error;
    App *app = save->app;
    app_note_save(app, &app->progress.problem,
                  error ? g_strdup_printf(_("growth is not saved: %s"), error->message) : NULL);
    app->progress.is_saving = false;
    app->progress.saved_xp = save->growth.xp;
    app->progress.saved_as_egg = save->growth.is_egg;
    progress_save_if_changed(app);
}

void progress_save_if_changed(App *app) {
    const Growth *growth = &app->world.growth;
    bool has_changed =
        growth->xp != app->progress.saved_xp || growth->is_egg != app->progress.saved_as_egg;
    if (!app->progress.is_saving && has_changed) {
        app->progress.is_saving = true;
        worker_run(app->profile.worker, write_growth, note_save,
                   g_memdup2(&(Save){app, app->world.growth}, sizeof(Save)));
    }
}

void progress_save_again(App *app) {
    if (app->progress.problem) {
        app->progress.saved_xp = -1;
    }
    progress_save_if_changed(app);
}
