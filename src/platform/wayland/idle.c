/* The compositor tells only when the user stops and starts again, and never with which device. */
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
    start_reminding(client);
    report(client);
}

static void on_kde_idled(void *client, UNUSED struct org_kde_kwin_idle_timeout *timeout) {
    on_idled(client, NULL);
}

static void on_kde_resumed(void *client, UNUSED struct org_kde_kwin_idle_timeout *timeout) {
    on_resumed(client, NULL);
}

static void start(Client *client) {
    static const struct ext_idle_notification_v1_listener LISTENER = {on_idled, on_resumed};
    static const struct org_kde_kwin_idle_timeout_listener KDE_LISTENER = {on_kde_idled,
                                                                           on_kde_resumed};
    UserActivity *activity = &client->activity;
    const Globals *globals = &client->globals;
    struct ext_idle_notifier_v1 *notifier = globals->idle_notifier;
    if (notifier) {
        activity->notification =
            ext_idle_notifier_v1_get_version(notifier) >=
                    EXT_IDLE_NOTIFIER_V1_GET_INPUT_IDLE_NOTIFICATION_SINCE_VERSION
                ? ext_idle_notifier_v1_get_input_idle_notification(notifier, IDLE_AFTER_MS,
                                                                   globals->seat)
                : ext_idle_notifier_v1_get_idle_notification(notifier, IDLE_AFTER_MS,
                                                             globals->seat);
        ext_idle_notification_v1_add_listener(activity->notification, &LISTENER, client);
        start_reminding(client);
    } else if (globals->kde_idle) {
        activity->kde_timeout =
            org_kde_kwin_idle_get_idle_timeout(globals->kde_idle, globals->seat, IDLE_AFTER_MS);
        org_kde_kwin_idle_timeout_add_listener(activity->kde_timeout, &KDE_LISTENER, client);
        start_reminding(client);
    }
}

void idle_follow(Client *client, bool follows) {
    UserActivity *activity = &client->activity;
    if (!follows) {
        g_clear_pointer(&activity->notification, ext_idle_notification_v1_destroy);
        g_clear_pointer(&activity->kde_timeout, org_kde_kwin_idle_timeout_release);
        on_idled(client, NULL);
    } else if (client->globals.seat && !activity->notification && !activity->kde_timeout) {
        start(client);
    }
}

bool idle_has_begun(const Client *client) {
    const UserActivity *activity = &client->activity;
    return (activity->notification || activity->kde_timeout) && !activity->reminder;
}
