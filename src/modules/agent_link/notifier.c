#include "modules/agent_link/notifier.h"

#include "platform/session_bus.h"

#define SERVICE "org.freedesktop.Notifications"
#define OBJECT "/org/freedesktop/Notifications"
/* Only at this urgency do notification servers let it through over a fullscreen window. */
#define CRITICAL 2

struct Notifier {
    GDBusConnection *bus;
    bool is_waiting;
    char *wanted;
    char *shown;
    guint32 id;
};

Notifier *notifier_new(void) {
    return g_new0(Notifier, 1);
}

static void take_down(Notifier *notifier) {
    if (notifier->id) {
        g_dbus_connection_call(notifier->bus, SERVICE, OBJECT, SERVICE, "CloseNotification",
                               g_variant_new("(u)", notifier->id), NULL, G_DBUS_CALL_FLAGS_NONE, -1,
                               NULL, NULL, NULL);
        notifier->id = 0;
    }
}

/* The loop does not turn after this, so no reply can reach a notifier that has gone. */
void notifier_free(Notifier *notifier) {
    take_down(notifier);
    if (notifier->bus) {
        g_dbus_connection_flush_sync(notifier->bus, NULL, NULL);
        g_object_unref(notifier->bus);
    }
    g_free(notifier->wanted);
    g_free(notifier->shown);
    g_free(notifier);
}

static void catch_up(Notifier *notifier);

static void on_shown(GObject *bus, GAsyncResult *result, void *user_data) {
    Notifier *notifier = user_data;
    g_autoptr(GVariant) reply = g_dbus_connection_call_finish(G_DBUS_CONNECTION(bus), result, NULL);
    if (reply) {
        g_variant_get(reply, "(u)", &notifier->id);
    }
    notifier->is_waiting = false;
    catch_up(notifier);
}

static void on_bus(GObject *source, GAsyncResult *result, void *user_data) {
    (void)source;
    Notifier *notifier = user_data;
    notifier->bus = g_bus_get_finish(result, NULL);
    notifier->is_waiting = false;
    if (notifier->bus) {
        g_dbus_connection_set_exit_on_close(notifier->bus, false);
        catch_up(notifier);
    }
}

static void catch_up(Notifier *notifier) {
    if (notifier->is_waiting || g_strcmp0(notifier->wanted, notifier->shown) == 0) {
        return;
    }
    if (!notifier->bus) {
        notifier->is_waiting = session_bus_exists();
        if (notifier->is_waiting) {
            g_bus_get(G_BUS_TYPE_SESSION, NULL, on_bus, notifier);
        }
        return;
    }
    g_free(notifier->shown);
    notifier->shown = g_strdup(notifier->wanted);
    if (!notifier->shown) {
        take_down(notifier);
        return;
    }
    /* All of it is the summary, because a body would be read as markup. */
    GVariant *call = g_variant_new_parsed("('Perch', %u, '', %s, '', @as [], {'urgency': <%y>}, 0)",
                                          notifier->id, notifier->shown, CRITICAL);
    notifier->is_waiting = true;
    g_dbus_connection_call(notifier->bus, SERVICE, OBJECT, SERVICE, "Notify", call,
                           G_VARIANT_TYPE("(u)"), G_DBUS_CALL_FLAGS_NONE, -1, NULL, on_shown,
                           notifier);
}

void notifier_show(Notifier *notifier, const char *line) {
    if (g_strcmp0(line, notifier->wanted) != 0) {
        g_free(notifier->wanted);
        notifier->wanted = g_strdup(line);
        catch_up(notifier);
    }
}
