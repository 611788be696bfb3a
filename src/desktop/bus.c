#include "desktop/app.h"

#include "platform/leaving.h"
#include "platform/session_bus.h"

/* The session bus ends with the session. */
static void on_closed(GDBusConnection *bus, gboolean has_vanished, GError *error, void *app) {
    (void)bus, (void)has_vanished, (void)error;
    ((App *)app)->ending = ENDING_QUIT;
}

static void on_joined(GObject *source, GAsyncResult *result, void *user_data) {
    (void)source;
    App *app = user_data;
    GDBusConnection *connection = g_bus_get_finish(result, NULL);
    if (connection) {
        app->bus.connection = connection;
        g_dbus_connection_set_exit_on_close(connection, false);
        g_signal_connect(connection, "closed", G_CALLBACK(on_closed), app);
        badges_start(app);
        appearance_start(app);
        loop_changed(app);
    }
}

void bus_start(App *app) {
    if (!app->has_fake_clock && session_bus_exists()) {
        app->bus.cancellable = g_cancellable_new();
        g_bus_get(G_BUS_TYPE_SESSION, app->bus.cancellable, on_joined, app);
    }
}

void bus_stop(App *app) {
    g_cancellable_cancel(app->bus.cancellable);
    if (app->bus.connection) {
        appearance_stop(app);
        badges_stop(app);
        if (g_dbus_connection_is_closed(app->bus.connection)) {
            process_begin_leaving();
        }
    }
    g_clear_object(&app->bus.connection);
    g_clear_object(&app->bus.cancellable);
}
