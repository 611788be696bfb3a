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

typedef struct Speaker {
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
} Speaker;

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
    Speaker *speaker = job;
    Canberra *canberra = &speaker->canberra;
    if (process_is_leaving()) {
        return; /* To play, a sound server might be started. */
    }
    if (!canberra->context && !load(canberra)) {
        speaker->fault = g_strdup_printf(_("%s did not load; install libcanberra"), LIBRARY);
        return;
    }
    g_autofree char *path = voice_files_sound(SOUND_NAMES[speaker->sound]);
    int code = canberra->context ? CA_SUCCESS : canberra->create(&canberra->context);
    if (code == CA_SUCCESS) {
        code = canberra->play(canberra->context, 0, CA_PROP_MEDIA_FILENAME, path,
                              CA_PROP_APPLICATION_NAME, "Perch", CA_PROP_MEDIA_ROLE, "event", NULL);
    }
    if (code != CA_SUCCESS) {
        speaker->fault = g_strdup_printf(_("libcanberra says \"%s\"; check the sound server"),
                                         canberra->strerror(code));
        g_clear_pointer(&canberra->context, canberra->destroy);
    }
}

static void note_outcome(void *job) {
    Speaker *speaker = job;
    g_autofree char *fault = g_steal_pointer(&speaker->fault);
    speaker->is_busy = false;
    if (fault) {
        speaker->problem =
            g_strdup_printf(_("sounds cannot play: %s, then switch `sounds` off and on"), fault);
        g_ptr_array_add(speaker->app->lasting_problems, speaker->problem);
        app_warn(speaker->problem);
    }
    loop_changed(speaker->app);
}

static void update(void *state) {
    Speaker *speaker = state;
    const World *world = &speaker->app->world;
    bool is_on = speaker->app->profile.global.plays_sounds;
    if (!is_on && speaker->problem) {
        g_ptr_array_remove(speaker->app->lasting_problems, g_steal_pointer(&speaker->problem));
    }
    if (speaker->is_busy || speaker->sounds_seen == world->voice.sounds_made) {
        return;
    }
    speaker->sounds_seen = world->voice.sounds_made;
    bool is_too_soon = world->senses.now < speaker->played_at + BETWEEN_SOUNDS &&
                       world->voice.sound <= speaker->sound;
    bool is_away = world_is_out_of_sight(world);
    if (is_on && !speaker->problem && !is_too_soon && !is_away && !voice_is_quiet(world)) {
        speaker->is_busy = true;
        speaker->sound = world->voice.sound;
        speaker->played_at = world->senses.now;
        worker_run(speaker->worker, play, note_outcome, speaker);
    }
}

static void *start(ModuleHost *host, GError **error) {
    (void)error;
    static Speaker speaker;
    App *app = app_of(host);
    speaker = (Speaker){app, worker_new(app->has_fake_clock), .played_at = TIME_LONG_AGO};
    return &speaker;
}

/* A server that hangs must not hold up quitting, so the connection ends with the process. */
static void stop(void *state) {
    Speaker *speaker = state;
    if (!speaker->is_busy) {
        worker_free(speaker->worker);
    }
}

const Module SOUNDS = {.start = start, .stop = stop, .update = update};
