/* From the settings portal. Without one, the desktop counts as dark and animated. */
#include "desktop/app.h"

#include <string.h>

#define SERVICE "org.freedesktop.portal.Desktop"
#define OBJECT "/org/freedesktop/portal/desktop"
#define INTERFACE "org.freedesktop.portal.Settings"
#define STANDARD "org.freedesktop.appearance"
/* The standard has had reduced motion only since version 1.21 of the portal. */
#define GNOME "org.gnome.desktop.interface"
#define PREFERS_DARK 1

struct Appearance {
    guint subscription;
    bool reduces_motion;
    bool disables_animations;
};

static void take(App *app, const char *key, GVariant *value) {
    Appearance *appearance = app->appearance;
    bool is_number = g_variant_is_of_type(value, G_VARIANT_TYPE_UINT32);
    if (is_number && strcmp(key, "color-scheme") == 0) {
        app->modules.host.desktop_is_light = g_variant_get_uint32(value) != PREFERS_DARK;
    } else if (is_number && strcmp(key, "reduced-motion") == 0) {
        appearance->reduces_motion = g_variant_get_uint32(value) == 1;
    } else if (g_variant_is_of_type(value, G_VARIANT_TYPE_BOOLEAN) &&
               strcmp(key, "enable-animations") == 0) {
        appearance->disables_animations = !g_variant_get_boolean(value);
    } else {
        return;
    }
    app->desktop_reduces_motion = appearance->reduces_motion || appearance->disables_animations;
    profile_apply(app);
}

static void on_change(GDBusConnection *bus, const char *sender, const char *path,
                      const char *interface, const char *signal, GVariant *change, void *app) {
    (void)bus;
    (void)sender;
    (void)path;
    (void)interface;
    (void)signal;
    const char *space = "";
    const char *key = NULL;
    g_autoptr(GVariant) value = NULL;
    if (g_variant_is_of_type(change, G_VARIANT_TYPE("(ssv)"))) {
        g_variant_get(change, "(&s&sv)", &space, &key, &value);
    }
    if (strcmp(space, STANDARD) == 0 || strcmp(space, GNOME) == 0) {
        take(app, key, value);
    }
}

static void on_all(GObject *bus, GAsyncResult *result, void *app) {
    g_autoptr(GVariant) reply = g_dbus_connection_call_finish(G_DBUS_CONNECTION(bus), result, NULL);
    g_autoptr(GVariantIter) spaces = NULL;
    GVariantIter *keys = NULL;
    const char *key = NULL;
    GVariant *value = NULL;
    if (!reply) {
        return;
    }
    g_variant_get(reply, "(a{sa{sv}})", &spaces);
    while (g_variant_iter_loop(spaces, "{&sa{sv}}", NULL, &keys)) {
        while (g_variant_iter_loop(keys, "{&sv}", &key, &value)) {
            take(app, key, value);
        }
    }
}

void appearance_start(App *app) {
    GDBusConnection *bus = app->bus.connection;
    app->appearance = g_new0(Appearance, 1);
    app->appearance->subscription =
        g_dbus_connection_signal_subscribe(bus, SERVICE, INTERFACE, "SettingChanged", OBJECT, NULL,
                                           G_DBUS_SIGNAL_FLAGS_NONE, on_change, app, NULL);
    g_dbus_connection_call(bus, SERVICE, OBJECT, INTERFACE, "ReadAll",
                           g_variant_new_parsed("([%s, %s],)", STANDARD, GNOME),
                           G_VARIANT_TYPE("(a{sa{sv}})"), G_DBUS_CALL_FLAGS_NONE, G_MAXINT,
                           app->bus.cancellable, on_all, app);
}

void appearance_stop(App *app) {
    g_dbus_connection_signal_unsubscribe(app->bus.connection, app->appearance->subscription);
    g_clear_pointer(&app->appearance, g_free);
}
