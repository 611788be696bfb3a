/* Stands between a back end and its listener, and replaces what the back end knows of windows. */
#include "platform/providers/provider.h"

#include <glib/gi18n.h>

#include "ipc/text.h"
#include "platform/providers/gnome.h"
#include "platform/providers/hyprland.h"
#include "platform/providers/kwin.h"
#include "platform/providers/pace.h"
#include "platform/providers/shortcuts.h"
#include "platform/providers/survey.h"
#include "platform/providers/sway.h"

#define FIRST_RETRY_SECONDS 1
#define LAST_RETRY_SECONDS 64

#define HAS_NO_PROVIDER                                                                            \
    _("of Wayland desktops, only sway, Hyprland, Plasma and GNOME tell of theirs")

/* Those that go by the desktop's name come first: a socket's variable can outlive its session. */
static const ProviderOps *const PROVIDERS[] = {
    &GNOME_PROVIDER, &KWIN_PROVIDER, &HYPRLAND_PROVIDER, &SWAY_PROVIDER, NULL,
};

typedef struct PollClock {
    GSource source;
    Provider *provider;
} PollClock;

struct Provider {
    ProviderHost host;
    const ProviderOps *ops; /* NULL for a compositor that has none. */
    void *state;            /* NULL while it is down. */
    Platform *platform;
    const PlatformOps *backend;
    PlatformOps platform_ops;
    PlatformListener listener;
    Survey survey;
    Shortcuts *shortcuts;
    Pace pace;
    GSource *clock;
    Point pointer;
    bool is_held;
    bool has_failed;
    int retry_seconds;
    guint source;
};

static void publish(Provider *provider) {
    if (g_str_equal(provider->backend->name, "x11")) {
        survey_scale_screens(&provider->survey, &provider->platform->desk);
    }
    survey_fill_desk(&provider->survey, &provider->platform->desk);
    provider->listener.desk_changed(provider->listener.user_data);
}

static Time next_poll(const Provider *provider) {
    return provider->state && provider->ops->poll ? pace_next_poll(&provider->pace) : TIME_NEVER;
}

static Time next_pointer_sample(const Provider *provider) {
    return provider->state && provider->ops->sample_pointer
               ? pace_next_pointer_sample(&provider->pace)
               : TIME_NEVER;
}

/* Rounds as the frame clock does, so that the two wake together. */
static gboolean prepare_poll(GSource *source, int *timeout) {
    const Provider *provider = ((PollClock *)source)->provider;
    Time due = time_min(next_poll(provider), next_pointer_sample(provider));
    Time left = due - g_source_get_time(source);
    *timeout = due == TIME_NEVER ? -1 : (int)MAX((left + 999) / 1000, 0);
    return left <= 0;
}

static gboolean is_poll_due(GSource *source) {
    int timeout = 0;
    return prepare_poll(source, &timeout);
}

static gboolean run_poll(GSource *source, GSourceFunc callback, void *user_data) {
    (void)callback;
    (void)user_data;
    Provider *provider = ((PollClock *)source)->provider;
    Time now = g_source_get_time(source);
    if (next_poll(provider) <= now) {
        provider->pace.polled_at = now;
        provider->pace.is_unsure = false;
        provider->ops->poll(provider->state);
    }
    if (next_pointer_sample(provider) <= now) {
        provider->pace.sampled_at = now;
        provider->ops->sample_pointer(provider->state);
    }
    return G_SOURCE_CONTINUE;
}

static void tell_interest(Provider *provider) {
    if (provider->state && provider->ops->set_interest) {
        provider->ops->set_interest(provider->state, provider->pace.interest);
    }
}

static gboolean start(void *user_data) {
    Provider *provider = user_data;
    provider->source = 0;
    provider->has_failed = false;
    provider->state = provider->ops->start(&provider->host);
    tell_interest(provider);
    return G_SOURCE_REMOVE;
}

/* A pet that is hidden or asleep can do without, so nothing is tried until it is back. */
static void plan_retry(Provider *provider) {
    if (provider->ops && !provider->state && !provider->source &&
        provider->pace.interest != INTEREST_NONE) {
        provider->source = g_timeout_add_seconds(provider->retry_seconds, start, provider);
        provider->retry_seconds = MIN(provider->retry_seconds * 2, LAST_RETRY_SECONDS);
    }
}

static gboolean stop(void *user_data) {
    Provider *provider = user_data;
    provider->source = 0;
    provider->ops->stop(g_steal_pointer(&provider->state));
    plan_retry(provider);
    return G_SOURCE_REMOVE;
}

static void lack(ProviderHost *host, const char *cause) {
    Provider *provider = (Provider *)host;
    Abilities *abilities = &provider->platform->abilities;
    provider->survey.window_count = 0;
    abilities->sees_windows = abilities->sees_pointer = false;
    text_fit(abilities->window_fault, sizeof abilities->window_fault, cause);
    publish(provider);
}

static void fail(ProviderHost *host, const char *cause) {
    Provider *provider = (Provider *)host;
    if (!provider->has_failed) {
        provider->has_failed = true;
        provider->source = g_idle_add(stop, provider);
        lack(host, cause);
    }
}

static void report(ProviderHost *host, const Survey *survey) {
    Provider *provider = (Provider *)host;
    Abilities *abilities = &provider->platform->abilities;
    Survey sane;
    survey_keep_sane(survey, &sane);
    if (provider->has_failed ||
        (abilities->sees_windows && surveys_equal(&provider->survey, &sane))) {
        return;
    }
    if (survey_has_moves(&provider->survey, &sane)) {
        pace_note_move(&provider->pace, g_get_monotonic_time());
    }
    provider->pace.is_unsure = true;
    provider->survey = sane;
    provider->retry_seconds = FIRST_RETRY_SECONDS;
    abilities->sees_windows = true;
    abilities->sees_pointer = provider->ops->sees_pointer;
    abilities->window_fault[0] = '\0';
    publish(provider);
}

static void on_provided_input(ProviderHost *host, Input input) {
    Provider *provider = (Provider *)host;
    input.target = TAKES_NO_CLICKS;
    pace_note_activity(&provider->pace, g_get_monotonic_time());
    /* Its coordinates are the desktop's, and not the stream window's. */
    if (input.kind == INPUT_POINTER && provider->platform->is_streaming) {
        input.kind = INPUT_ACTIVITY;
    } else if (input.kind == INPUT_POINTER) {
        input.pointer = provider->pointer =
            survey_point_to_desktop(&provider->platform->desk, input.pointer, input.pointer);
    }
    /* The back end knows better where a drag is. */
    if (input.kind != INPUT_POINTER || !provider->is_held) {
        provider->listener.input(provider->listener.user_data, input);
    }
}

/* A screen that comes or goes moves windows. */
static void on_desk_changed(void *user_data) {
    Provider *provider = user_data;
    provider->pace.is_unsure = true;
    publish(provider);
}

static void on_input(void *user_data, Input input) {
    Provider *provider = user_data;
    pace_note_activity(&provider->pace, g_get_monotonic_time());
    provider->is_held =
        input.kind == INPUT_PRESS || (provider->is_held && input.kind != INPUT_RELEASE);
    provider->listener.input(provider->listener.user_data, input);
}

static void on_images_lost(void *user_data) {
    const PlatformListener *listener = &((Provider *)user_data)->listener;
    listener->images_lost(listener->user_data);
}

static void on_display_lost(void *user_data) {
    const PlatformListener *listener = &((Provider *)user_data)->listener;
    listener->display_lost(listener->user_data);
}

static bool takes_files(void *user_data, int target) {
    const PlatformListener *listener = &((Provider *)user_data)->listener;
    return listener->takes_files(listener->user_data, target);
}

static int list_windows_of(Platform *platform, int pid, uint32_t *ids, int room) {
    const Survey *survey = &platform->provider->survey;
    int count = 0;
    for (int i = 0; i < survey->window_count && count < room; i++) {
        const DeskWindow *window = &survey->windows[i].window;
        if (window->pid == pid && window->kind == WINDOW_NORMAL) {
            ids[count++] = window->id;
        }
    }
    return count;
}

static bool raise_window(Platform *platform, uint32_t id) {
    Provider *provider = platform->provider;
    bool exists = survey_window(&provider->survey, id) != NULL;
    if (exists) {
        provider->ops->raise(provider->state, id);
    }
    return exists;
}

static void locate_pointer(Platform *platform, PointerFound found, void *user_data) {
    if (platform->abilities.sees_pointer) {
        found(user_data, platform->provider->pointer);
    } else {
        platform->provider->backend->locate_pointer(platform, found, user_data);
    }
}

static void set_interest(Platform *platform, Interest interest) {
    Provider *provider = platform->provider;
    pace_set_interest(&provider->pace, interest, g_get_monotonic_time());
    tell_interest(provider);
    plan_retry(provider);
}

static void want_hotkeys(Platform *platform, const Key *keys, int count) {
    shortcuts_want(platform->provider->shortcuts, keys, count);
}

static HotkeyFault check_hotkey(Platform *platform, Key key) {
    return shortcuts_check(platform->provider->shortcuts, key);
}

static const char *name_hotkey(Platform *platform, uint32_t symbol) {
    return shortcuts_name(platform->provider->shortcuts, symbol);
}

static void close_both(Platform *platform) {
    g_autofree Provider *provider = platform->provider;
    g_clear_handle_id(&provider->source, g_source_remove);
    shortcuts_free(provider->shortcuts);
    g_source_destroy(provider->clock);
    g_source_unref(provider->clock);
    if (provider->state) {
        provider->ops->stop(provider->state);
    }
    provider->backend->close(platform);
}

void providers_attach(Platform *platform) {
    static GSourceFuncs clock_functions = {prepare_poll, is_poll_due, run_poll};
    const ProviderOps *const *ops = PROVIDERS;
    while (*ops && !(*ops)->is_here()) {
        ops++;
    }
    Provider *provider = platform->provider = g_new0(Provider, 1);
    provider->host = (ProviderHost){report, on_provided_input, fail, lack};
    provider->ops = *ops;
    provider->platform = platform;
    provider->backend = platform->ops;
    provider->listener = platform->listener;
    pace_set_interest(&provider->pace, INTEREST_LOW, g_get_monotonic_time());
    provider->clock = g_source_new(&clock_functions, sizeof(PollClock));
    ((PollClock *)provider->clock)->provider = provider;
    g_source_attach(provider->clock, NULL);
    provider->retry_seconds = FIRST_RETRY_SECONDS;

    provider->platform_ops = *platform->ops;
    provider->platform_ops.close = close_both;
    provider->platform_ops.list_windows_of = list_windows_of;
    provider->platform_ops.raise_window = raise_window;
    provider->platform_ops.locate_pointer = locate_pointer;
    provider->platform_ops.set_interest = set_interest;
    provider->platform_ops.want_hotkeys = want_hotkeys;
    provider->platform_ops.check_hotkey = check_hotkey;
    provider->platform_ops.name_hotkey = name_hotkey;
    platform->ops = &provider->platform_ops;
    platform->listener = (PlatformListener){on_desk_changed, on_input,    on_images_lost,
                                            on_display_lost, takes_files, provider};

    platform->abilities.sees_windows = platform->abilities.sees_pointer = false;
    /* Xwayland sees only what is typed into X11 programs. */
    platform->abilities.sees_typing &= !g_str_equal(provider->backend->name, "x11");
    platform->abilities.provider = *ops ? (*ops)->name : NULL;
    provider->shortcuts = shortcuts_new(&platform->abilities, &provider->listener);
    survey_fill_desk(&provider->survey, &provider->platform->desk);
    if (*ops) {
        provider->source = g_idle_add_full(G_PRIORITY_HIGH, start, provider, NULL);
    } else {
        text_fit(platform->abilities.window_fault, sizeof platform->abilities.window_fault,
                 HAS_NO_PROVIDER);
    }
}
