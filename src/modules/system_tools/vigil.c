#include "modules/system_tools/vigil.h"

#include <glib/gi18n.h>

#define TIMEOUT_MS 10000

/* Returns whether the call went well. After a cancelled one the vigil may be gone. */
static bool note_outcome(Vigil *vigil, GError *error) {
    if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED)) {
        return false;
    }
    g_clear_pointer(&vigil->failure, g_free);
    if (error) {
        g_dbus_error_strip_remote_error(error);
        vigil->failure =
            g_strdup_printf(_("logind does not keep the machine awake: %.200s"), error->message);
    }
    vigil->host->redraw(vigil->host);
    return !error;
}

static void on_inhibited(GObject *bus, GAsyncResult *result, void *data) {
    g_autoptr(GError) error = NULL;
    g_autoptr(GUnixFDList) inhibitor = NULL;
    g_autoptr(GVariant) reply = g_dbus_connection_call_with_unix_fd_list_finish(
        G_DBUS_CONNECTION(bus), &inhibitor, result, &error);
    if (note_outcome(data, error)) {
        ((Vigil *)data)->inhibitor = g_steal_pointer(&inhibitor);
    }
}

static void on_joined(GObject *source G_GNUC_UNUSED, GAsyncResult *result, void *data) {
    g_autoptr(GError) error = NULL;
    g_autoptr(GDBusConnection) bus = g_bus_get_finish(result, &error);
    Vigil *vigil = data;
    if (note_outcome(vigil, error)) {
        g_set_object(&vigil->bus, bus);
        g_dbus_connection_set_exit_on_close(bus, false);
        g_dbus_connection_call_with_unix_fd_list(
            bus, "org.freedesktop.login1", "/org/freedesktop/login1",
            "org.freedesktop.login1.Manager", "Inhibit",
            g_variant_new("(ssss)", "sleep", "Perch", _("An agent is working"), "block"),
            G_VARIANT_TYPE("(h)"), G_DBUS_CALL_FLAGS_NONE, TIMEOUT_MS, NULL, vigil->wanted,
            on_inhibited, vigil);
    }
}

void vigil_want(Vigil *vigil, bool is_wanted) {
    if (is_wanted && !vigil->wanted) {
        vigil->wanted = g_cancellable_new();
        g_bus_get(G_BUS_TYPE_SYSTEM, vigil->wanted, on_joined, vigil);
    } else if (!is_wanted && vigil->wanted) {
        g_cancellable_cancel(vigil->wanted);
        g_clear_object(&vigil->wanted);
        g_clear_object(&vigil->inhibitor);
    }
}

void vigil_finish(Vigil *vigil) {
    vigil_want(vigil, false);
    g_clear_object(&vigil->bus);
    g_free(vigil->failure);
}
