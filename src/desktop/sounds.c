/* Plays the voice's sounds. libcanberra is opened for the first one, on a thread of its own, since
 * a sound server may be slow to answer. */
#include <canberra.h>
#include <dlfcn.h>
#include <glib/gi18n.h>

#include "desktop/built_in.h"
#include "desktop/voice_files.h"
#include "platform/leaving.h"

#define LIBRARY "libcanberra.so.0"
/* Sooner than this, only a more pressing sound follows another. */
#define BETWEEN_SOUNDS SECONDS(2)

static const char *const SOUND_NAMES[SOUND_COUNT] = {
    [SOUND_CHIRP] = "chirp", [SOUND_FINISHED] = "finished", [SOUND_VERIFIED] = "verified",
    [SOUND_LEVEL] = "level", [SOUND_FAILED] = "failed",     [SOUND_NEEDS_YOU] = "needs-you",
};

typedef struct Canberra {
    __typeof__(ca_context_create) *create;
    __typeof__(ca_context_play) *play;
    __typeof__(ca_context_destroy) *destroy;
    __typeof__(ca_strerror) *strerror;
    ca_context *context;
} Canberra;

typedef struct Player {
    App *app;
    Worker *worker;
    int sounds_seen;
    Time played_at;
    char *problem; /* In the app's list, which owns it. Nothing is tried while there is one. */

    /* While this is set, what follows is the worker's. */
    bool is_busy;
    Sound sound;
    Canberra canberra;
    char *fault;
} Player;

/* The library stays loaded, since its drivers' threads may outlive a context. */
static bool load(Canberra *canberra) {
    void *library = dlopen(LIBRARY, RTLD_NOW | RTLD_LOCAL);
    if (!library) {
        return false;
    }
    *canberra = (Canberra){dlsym(library, "ca_context_create"), dlsym(library, "ca_context_play"),
                           dlsym(library, "ca_context_destroy"), dlsym(library, "ca_strerror")};
    return canberra->create && canberra->play && canberra->destroy && canberra->strerror;
}

static void play(void *job) {
    Player *player = job;
    Canberra *canberra = &player->canberra;
    if (process_is_leaving()) {
        return; /* To play, a sound server might be started. */
    }
    if (!canberra->context && !load(canberra)) {
        player->fault = g_strdup_printf(_("%s did not load; install libcanberra"), LIBRARY);
        return;
    }
    g_autofree char *path = voice_files_sound(SOUND_NAMES[player->sound]);
    int code = canberra->context ? CA_SUCCESS : canberra->create(&canberra->context);
    if (code == CA_SUCCESS) {
        code = canberra->play(canberra->context, 0, CA_PROP_MEDIA_FILENAME, path,
                              CA_PROP_APPLICATION_NAME, "Perch", CA_PROP_MEDIA_ROLE, "event", NULL);
    }
    if (code != CA_SUCCESS) {
        player->fault = g_strdup_printf(_("libcanberra says \"%s\"; check the sound server"),
                                        canberra->strerror(code));
        g_clear_pointer(&canberra->context, canberra->destroy);
    }
}

static void note_outcome(void *job) {
    Player *player = job;
    g_autofree char *fault = g_steal_pointer(&player->fault);
    player->is_busy = false;
    if (fault) {
        player->problem =
            g_strdup_printf(_("sounds cannot play: %s, then switch `sounds` off and on"), fault);
        g_ptr_array_add(player->app->lasting_problems, player->problem);
        app_warn(player->problem);
    }
    loop_changed(player->app);
}

static void update(void *state) {
    Player *player = state;
    const World *world = &player->app->world;
    bool is_on = player->app->profile.global.plays_sounds;
    if (!is_on && player->problem) {
        g_ptr_array_remove(player->app->lasting_problems, g_steal_pointer(&player->problem));
    }
    if (player->is_busy || player->sounds_seen == world->voice.sounds_made) {
        return;
    }
    player->sounds_seen = world->voice.sounds_made;
    bool is_too_soon = world->senses.now < player->played_at + BETWEEN_SOUNDS &&
                       world->voice.sound <= player->sound;
    bool is_away = world_is_out_of_sight(world);
    if (is_on && !player->problem && !is_too_soon && !is_away && !voice_is_quiet(world)) {
        player->is_busy = true;
        player->sound = world->voice.sound;
        player->played_at = world->senses.now;
        worker_run(player->worker, play, note_outcome, player);
    }
}

static void *start(ModuleHost *host, GError **error) {
    (void)error;
    static Player player;
    App *app = app_of(host);
    player = (Player){app, worker_new(app->has_fake_clock), .played_at = TIME_LONG_AGO};
    return &player;
}

/* A server that hangs must not hold up quitting, so the connection ends with the process. */
static void stop(void *state) {
    Player *player = state;
    if (!player->is_busy) {
        worker_free(player->worker);
    }
}

const Module SOUNDS = {PERCH_VERSION, start, stop, .update = update};
