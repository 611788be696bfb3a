#include "platform/providers/mutter_idle.h"

#define PATH "/org/gnome/Mutter/IdleMonitor/Core"
#define INTERFACE "org.gnome.Mutter.IdleMonitor"
/* A watch fires once, at the next input. The next one is set this much later. */
#define PAUSE_SECONDS 3
#define UNSEEN_PAUSE_SECONDS 60

static gboolean watch(void *user_data) {
    MutterIdle *idle = user_data;
    idle->pause = 0;
    reports_call(idle->reports, PATH, INTERFACE, "AddUserActiveWatch", NULL, NULL, NULL, NULL);
    return G_SOURCE_REMOVE;
}

/* Mutter sends this only to the watch's owner. */
static void on_fired(GDBusConnection *bus, const char *sender, const char *path,
                     const char *interface, const char *signal, GVariant *parameters,
                     void *user_data) {
    (void)bus;
    (void)sender;
    (void)path;
    (void)interface;
    (void)signal;
    (void)parameters;
    MutterIdle *idle = user_data;
    Reports *reports = idle->reports;
    if (!idle->pause) {
        idle->pause = g_timeout_add_seconds(
            reports->interest == INTEREST_NONE ? UNSEEN_PAUSE_SECONDS : PAUSE_SECONDS, watch, idle);
        reports->host->input(reports->host, (Input){INPUT_ACTIVITY});
    }
}

void mutter_idle_start(MutterIdle *idle, Reports *reports) {
    idle->reports = reports;
    idle->subscription = g_dbus_connection_signal_subscribe(
        reports->bus, reports->owner, INTERFACE, "WatchFired", PATH, NULL, G_DBUS_SIGNAL_FLAGS_NONE,
        on_fired, idle, NULL);
    watch(idle);
}

void mutter_idle_stop(MutterIdle *idle) {
    g_clear_handle_id(&idle->pause, g_source_remove);
    if (idle->subscription) {
        g_dbus_connection_signal_unsubscribe(idle->reports->bus, idle->subscription);
    }
    *idle = (MutterIdle){0};
}

void mutter_idle_hurry(MutterIdle *idle) {
    if (idle->pause) {
        g_source_remove(idle->pause);
        watch(idle);
    }
}
