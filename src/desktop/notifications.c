/* What becomes a desktop notification. Every reason for one is here, so that none is sent twice. */
#include "desktop/built_in.h"
#include "desktop/notifier.h"

typedef struct Relay {
    App *app;
    Notifier *notifier;
    int notices_seen;
    GArray *at_work; /* The keys of the sessions that were, or NULL while nothing is mirrored. */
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
static void mirror_states(Relay *relay, bool is_quiet) {
    const World *world = &relay->app->world;
    const Sessions *sessions = &world->sessions;
    g_autoptr(GArray) before = relay->at_work;
    /* What was so before it listened, or before a restart, is no change. */
    bool tells = before && !is_quiet;
    relay->at_work = g_array_new(false, false, sizeof(uint64_t));
    for (const Session *each = sessions->list; each < sessions->list + sessions->count; each++) {
        uint64_t key = session_key(each);
        bool is_known = false;
        for (guint i = 0; before && i < before->len; i++) {
            is_known |= g_array_index(before, uint64_t, i) == key;
        }
        if (session_is_busy(each)) {
            g_array_append_val(relay->at_work, key);
        }
        if (tells && !is_known && each->state == SESSION_WORKING) {
            notifier_tell(relay->notifier, session_status(each, world->senses.now).line);
        }
    }
    if (tells && before->len > 0 && world->status.tone == TONE_QUIET) {
        notifier_tell(relay->notifier, world->status.line);
    }
}

static void update(void *state) {
    Relay *relay = state;
    const World *world = &relay->app->world;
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
    if (mirrors) {
        mirror_states(relay, is_quiet);
    } else {
        g_clear_pointer(&relay->at_work, g_array_unref);
    }
    relay->notices_seen = world->voice.notices_made;
    bool is_relayed = relays && relay->app->bus.connection && !notifier_is_unheard(relay->notifier);
    if (is_relayed != world->voice.is_relayed) {
        TELL(relay->app, STIMULUS_RELAY, .is_on = is_relayed);
    }
}

static void *start(ModuleHost *host, GError **error) {
    (void)error;
    Relay relay = {app_of(host), notifier_new()};
    return g_memdup2(&relay, sizeof relay);
}

static void stop(void *state) {
    g_autofree Relay *relay = state;
    notifier_free(relay->notifier);
    g_clear_pointer(&relay->at_work, g_array_unref);
}

/* After each event too, since a second notice within a frame takes the place of the first. */
const Module NOTIFICATIONS = {
    .start = start, .stop = stop, .sessions_changed = update, .update = update};
