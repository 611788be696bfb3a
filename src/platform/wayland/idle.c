/* Whether the user is there. This has a connection of its own, which is always read, so that it can
 * tell when the main one must be read again. */
#include <glib-unix.h>
#include <string.h>

#include "platform/wayland/client.h"
#include "protocols/ext-idle-notify.h"
#include "protocols/kde-idle.h"

#define IDLE_AFTER_MS 2000
#define REMINDER_SECONDS 4

static gboolean report(void *data) {
    const Client *client = data;
    client_tell(client, (Input){INPUT_ACTIVITY, client->pointer.position, TAKES_NO_CLICKS});
    return G_SOURCE_CONTINUE;
}

static void start_reminding(Client *client) {
    if (!client->activity.reminder) {
        client->activity.reminder = g_timeout_add_seconds(REMINDER_SECONDS, report, client);
    }
}

static void on_idled(void *client, UNUSED struct ext_idle_notification_v1 *notification) {
    g_clear_handle_id(&((Client *)client)->activity.reminder, g_source_remove);
}

static void on_resumed(void *data, UNUSED struct ext_idle_notification_v1 *notification) {
    Client *client = data;
    for (int i = 0; i < client->platform.desk.screen_count; i++) {
        if (client->screens[i]->layer) {
            layer_nudge(client->screens[i]->layer);
        }
    }
    client->deaf_until = TIME_LONG_AGO;
    start_reminding(client);
    report(client);
}

static void on_kde_idled(void *client, UNUSED struct org_kde_kwin_idle_timeout *timeout) {
    on_idled(client, NULL);
}

static void on_kde_resumed(void *client, UNUSED struct org_kde_kwin_idle_timeout *timeout) {
    on_resumed(client, NULL);
}

static void subscribe(void *data, UNUSED struct wl_callback *sync, UNUSED uint32_t serial) {
    static const struct ext_idle_notification_v1_listener LISTENER = {on_idled, on_resumed};
    static const struct org_kde_kwin_idle_timeout_listener KDE_LISTENER = {on_kde_idled,
                                                                           on_kde_resumed};
    Client *client = data;
    UserActivity *activity = &client->activity;
    struct ext_idle_notifier_v1 *notifier = activity->notifier;
    if (activity->seat && notifier) {
        activity->notification =
            ext_idle_notifier_v1_get_version(notifier) >=
                    EXT_IDLE_NOTIFIER_V1_GET_INPUT_IDLE_NOTIFICATION_SINCE_VERSION
                ? ext_idle_notifier_v1_get_input_idle_notification(notifier, IDLE_AFTER_MS,
                                                                   activity->seat)
                : ext_idle_notifier_v1_get_idle_notification(notifier, IDLE_AFTER_MS,
                                                             activity->seat);
        ext_idle_notification_v1_add_listener(activity->notification, &LISTENER, client);
        start_reminding(client);
    } else if (activity->seat && activity->kde_idle) {
        activity->kde_timeout =
            org_kde_kwin_idle_get_idle_timeout(activity->kde_idle, activity->seat, IDLE_AFTER_MS);
        org_kde_kwin_idle_timeout_add_listener(activity->kde_timeout, &KDE_LISTENER, client);
        start_reminding(client);
    }
}

static void on_global(void *data, struct wl_registry *registry, uint32_t global,
                      const char *interface, uint32_t version) {
    UserActivity *activity = data;
    if (!activity->seat && strcmp(interface, wl_seat_interface.name) == 0) {
        activity->seat = wl_registry_bind(registry, global, &wl_seat_interface, 1);
    } else if (!activity->notifier && strcmp(interface, ext_idle_notifier_v1_interface.name) == 0) {
        activity->notifier =
            wl_registry_bind(registry, global, &ext_idle_notifier_v1_interface, MIN(version, 2));
    } else if (!activity->kde_idle && strcmp(interface, org_kde_kwin_idle_interface.name) == 0) {
        activity->kde_idle = wl_registry_bind(registry, global, &org_kde_kwin_idle_interface, 1);
    }
}

static void on_global_gone(UNUSED void *data, UNUSED struct wl_registry *registry,
                           UNUSED uint32_t global) {
}

static void stop(Client *client) {
    UserActivity *activity = &client->activity;
    void *proxies[] = {activity->notification, activity->kde_timeout, activity->notifier,
                       activity->kde_idle,     activity->seat,        activity->sync,
                       activity->registry};
    for (int i = 0; i < LENGTH_OF(proxies); i++) {
        g_clear_pointer(&proxies[i], wl_proxy_destroy);
    }
    g_clear_handle_id(&activity->source, g_source_remove);
    g_clear_handle_id(&activity->reminder, g_source_remove);
    g_clear_pointer(&activity->display, wl_display_disconnect);
    *activity = (UserActivity){0};
    client->deaf_until = TIME_LONG_AGO;
}

static gboolean on_readable(UNUSED int fd, UNUSED GIOCondition condition, void *data) {
    Client *client = data;
    struct wl_display *display = client->activity.display;
    if (wl_display_prepare_read(display) == 0) {
        wl_display_read_events(display);
    }
    if (wl_display_dispatch_pending(display) < 0 || wl_display_get_error(display)) {
        stop(client);
    } else {
        wl_display_flush(display);
    }
    return G_SOURCE_CONTINUE;
}

static void start(Client *client) {
    static const struct wl_registry_listener REGISTRY_LISTENER = {on_global, on_global_gone};
    static const struct wl_callback_listener SYNC_LISTENER = {subscribe};
    UserActivity *activity = &client->activity;
    activity->display = wl_display_connect(NULL);
    if (!activity->display) {
        return;
    }
    activity->registry = wl_display_get_registry(activity->display);
    activity->sync = wl_display_sync(activity->display);
    wl_registry_add_listener(activity->registry, &REGISTRY_LISTENER, activity);
    wl_callback_add_listener(activity->sync, &SYNC_LISTENER, client);
    wl_display_flush(activity->display);
    activity->source =
        g_unix_fd_add(wl_display_get_fd(activity->display), G_IO_IN, on_readable, client);
}

void idle_follow(Client *client, bool follows) {
    if (!follows) {
        stop(client);
    } else if (client->globals.seat && !client->activity.display) {
        start(client);
    }
}

bool idle_has_begun(const Client *client) {
    const UserActivity *activity = &client->activity;
    return (activity->notification || activity->kde_timeout) && !activity->reminder;
}
