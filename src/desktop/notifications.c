/* What becomes a desktop notification. Every reason for one is here, so that none is sent twice. */
#include "desktop/built_in.h"
#include "desktop/notifier.h"

typedef struct Relay {
    App *app;
    Notifier *notifier;
    int notices_seen;
    Tone tone;
} Relay;

/* By the user's own choice, and not just for as long as a fullscreen window lasts. */
static bool has_no_pet_on_show(const World *world) {
    FOR_EACH_PET (pet, world) {
        if (!pet->is_hidden && pet->traits.liveliness != LIVELINESS_OFF) {
            return false;
        }
    }
    return true;
}

/* A pet that is closed, that a fullscreen window hides, or that keeps quiet, cannot call for you.
 */
static bool agent_link_calls(const App *app) {
    const World *world = &app->world;
    bool is_mute = (world_is_out_of_sight(world) && !world->is_hidden) || voice_is_quiet(world);
    return is_mute && app->profile.global.link.notifies && modules_has(app, "agent_link");
}

/* A result is a notice and a request is a call, which leaves the start of work, and an end that has
 * no result. */
static bool is_change_of_state(Tone before, Tone now) {
    return now != before &&
           (now == TONE_WORKING ||
            (now == TONE_QUIET && (before == TONE_WORKING || before == TONE_ATTENTION)));
}

static void update(void *state) {
    Relay *relay = state;
    World *world = &relay->app->world;
    const GlobalSettings *settings = &relay->app->profile.global;
    bool mirrors = settings->mirrors_status;
    bool relays = mirrors || (settings->notifies_when_hidden && has_no_pet_on_show(world));
    bool is_quiet = voice_is_quiet(world);
    bool calls = world->status.tone == TONE_ATTENTION &&
                 (mirrors || (relays && !is_quiet) || agent_link_calls(relay->app));

    notifier_call(relay->notifier, calls ? world->status.line : NULL);
    if (relays && relay->notices_seen != world->voice.notices_made) {
        notifier_tell(relay->notifier, world->speech.text);
    }
    if (mirrors && !is_quiet && is_change_of_state(relay->tone, world->status.tone)) {
        notifier_tell(relay->notifier, world->status.line);
    }
    relay->notices_seen = world->voice.notices_made;
    relay->tone = world->status.tone;
    world->voice.is_relayed =
        relays && relay->app->bus.connection && !notifier_is_unheard(relay->notifier);
}

static void *start(ModuleHost *host, GError **error) {
    (void)error;
    /* What a restart has carried over is no change. */
    Relay relay = {app_of(host), notifier_new(), .tone = host->world->status.tone};
    return g_memdup2(&relay, sizeof relay);
}

static void stop(void *state) {
    notifier_free(((Relay *)state)->notifier);
    g_free(state);
}

/* After each event too, since a second notice within a frame takes the place of the first. */
const Module NOTIFICATIONS = {PERCH_VERSION, start, stop, .sessions_changed = update,
                              .update = update};
