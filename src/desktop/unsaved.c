/* What the pet saves by itself and could not: it says so once, and tries again until it can. */
#include "desktop/built_in.h"
#include "store/stored_file.h"

#define TIME_TO_SEE SECONDS(3)

typedef struct Unsaved {
    App *app;
    Time retry_at; /* TIME_NEVER while all is saved. */
    bool has_told;
    int notice;   /* Its number among the voice's, */
    Time seen_at; /* and when it has been up for long enough. */
} Unsaved;

static const char *problem_of(const App *app) {
    return app->progress.problem ? app->progress.problem : app->flock.save_problem;
}

/* Growth fails just as an agent's result is told, which matters more. */
static bool can_be_heard(const World *world) {
    return world->senses.now >= world->senses.speech_ends && !world->senses.agent_needs_you &&
           pet_is_visible(world_lead(world));
}

static void update(void *state) {
    Unsaved *unsaved = state;
    App *app = unsaved->app;
    Time now = app->world.senses.now;
    if (now >= unsaved->retry_at) {
        unsaved->retry_at = TIME_NEVER;
        progress_save_again(app);
        roosts_save_again(app);
    }
    if (!problem_of(app)) {
        *unsaved = (Unsaved){app, TIME_NEVER};
        return;
    }
    Time retry_at = time_next_multiple(now + SECONDS(STORED_FILE_RETRY_SECONDS), TIME_FRAME);
    unsaved->retry_at = time_min(unsaved->retry_at, retry_at);
    if (now < unsaved->seen_at && unsaved->notice != (int)app->world.voice.notices_made) {
        unsaved->has_told = false;
    }
    if (!unsaved->has_told && can_be_heard(&app->world)) {
        unsaved->has_told = true;
        TELL(app, STIMULUS_SAY, NO_SLOT, .text = problem_of(app));
        unsaved->notice = (int)app->world.voice.notices_made;
        unsaved->seen_at = now + TIME_TO_SEE;
    }
}

static Time next_wake(void *state) {
    return ((Unsaved *)state)->retry_at;
}

static void *start(ModuleHost *host, GError **error G_GNUC_UNUSED) {
    return g_memdup2(&(Unsaved){app_of(host), TIME_NEVER}, sizeof(Unsaved));
}

const Module UNSAVED = {.start = start, .stop = g_free, .update = update, .next_wake = next_wake};
