/* The Screenshot portal. It answers with a file, which is taken off the disk before it is read. */
#include <fcntl.h>
#include <gio/gunixinputstream.h>
#include <glib-unix.h>
#include <glib/gi18n.h>
#include <sys/stat.h>

#include "layout/layout.h"
#include "platform/capture/sources.h"
#include "platform/session_bus.h"

#define SERVICE "org.freedesktop.portal.Desktop"
#define OBJECT "/org/freedesktop/portal/desktop"
#define INTERFACE "org.freedesktop.portal.Screenshot"
#define REQUEST "org.freedesktop.portal.Request"
#define REGISTRY "org.freedesktop.host.portal.Registry"
#define PERMISSIONS "org.freedesktop.impl.portal.PermissionStore"
#define PERMISSIONS_OBJECT "/org/freedesktop/impl/portal/PermissionStore"
#define WLROOTS "org.freedesktop.impl.portal.desktop.wlr"
#define BACK_END "org.freedesktop.impl.portal.Screenshot"
#define TOKEN "look"
#define CALL_PATIENCE_MS 10000
/* Some file systems keep times no finer. */
#define FILE_TIME_SLACK_SECONDS 2

enum {
    RESPONSE_DONE,
    RESPONSE_CANCELLED
};

/* One to a process, since a stop may come from anywhere. */
static struct {
    time_t asked_at;
    bool is_over;
    bool is_answered;
    const char *failure; /* The first. */
    int file;
} shot = {.file = -1};

static void fail(const char *sentence) {
    shot.failure = shot.failure ? shot.failure : sentence;
}

static gboolean end_wait(void *data G_GNUC_UNUSED) {
    shot.is_over = true;
    return G_SOURCE_REMOVE;
}

/* A request that is closed tells nobody of a file already under way, so it stays open a little. */
static gboolean give_up(void *sentence) {
    fail(sentence);
    g_timeout_add(PORTAL_GRACE_SECONDS * 1000, end_wait, NULL);
    return G_SOURCE_REMOVE;
}

void portal_stop(void) {
    g_idle_add(give_up, _("It was stopped before anything was sent."));
}

/* Anything but a plain file, written since we asked, is the user's: neither read nor removed. */
static int take_file(const char *uri) {
    g_autofree char *path = g_filename_from_uri(uri, NULL, NULL);
    struct stat facts;
    if (!path || lstat(path, &facts) != 0 || !S_ISREG(facts.st_mode) || facts.st_uid != getuid() ||
        facts.st_mtime < shot.asked_at - FILE_TIME_SLACK_SECONDS) {
        return -1;
    }
    int file = open(path, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    if (unlink(path) != 0) {
        fail(_("The desktop’s screenshot file could not be removed, so it was not used."));
    }
    return file;
}

static void on_response(GDBusConnection *bus G_GNUC_UNUSED, const char *sender,
                        const char *path G_GNUC_UNUSED, const char *interface G_GNUC_UNUSED,
                        const char *name G_GNUC_UNUSED, GVariant *arguments, void *owner) {
    if (shot.is_answered || g_strcmp0(sender, owner) != 0 ||
        !g_variant_is_of_type(arguments, G_VARIANT_TYPE("(ua{sv})"))) {
        return;
    }
    guint32 response = 0;
    g_autoptr(GVariant) results = NULL;
    const char *uri = "";
    g_variant_get(arguments, "(u@a{sv})", &response, &results);
    g_variant_lookup(results, "uri", "&s", &uri);
    shot.file = take_file(uri);
    if (response != RESPONSE_DONE) {
        fail(response == RESPONSE_CANCELLED
                 ? _("The screenshot was cancelled.")
                 : _("The desktop refused to take a screenshot. Look at its privacy settings."));
    }
    shot.is_over = shot.is_answered = true;
}

static void on_returned(GObject *bus, GAsyncResult *result, void *data G_GNUC_UNUSED) {
    g_autoptr(GVariant) reply = g_dbus_connection_call_finish(G_DBUS_CONNECTION(bus), result, NULL);
    if (!reply) {
        fail(_("The desktop refused to take a screenshot. Look at its privacy settings."));
        shot.is_over = true;
    }
}

static GVariant *call(GDBusConnection *bus, const char *service, const char *object,
                      const char *interface, const char *method, GVariant *arguments,
                      const char *reply_type) {
    return g_dbus_connection_call_sync(bus, service, object, interface, method, arguments,
                                       G_VARIANT_TYPE(reply_type), G_DBUS_CALL_FLAGS_NONE,
                                       CALL_PATIENCE_MS, NULL, NULL);
}

/* The unique name of a service that is running, or NULL. */
static char *owner_of(GDBusConnection *bus, const char *service) {
    g_autoptr(GVariant) reply =
        call(bus, "org.freedesktop.DBus", "/org/freedesktop/DBus", "org.freedesktop.DBus",
             "GetNameOwner", g_variant_new("(s)", service), "(s)");
    char *owner = NULL;
    if (reply) {
        g_variant_get(reply, "(s)", &owner);
    }
    return owner;
}

/* 0 if it does not say. */
static guint32 version_of(GDBusConnection *bus, const char *service, const char *interface) {
    g_autoptr(GVariant) reply = call(bus, service, OBJECT, "org.freedesktop.DBus.Properties", "Get",
                                     g_variant_new("(ss)", interface, "version"), "(v)");
    g_autoptr(GVariant) version = NULL;
    if (reply) {
        g_variant_get(reply, "(v)", &version);
    }
    return version && g_variant_is_of_type(version, G_VARIANT_TYPE_UINT32)
               ? g_variant_get_uint32(version)
               : 0;
}

static bool is_permitted(GDBusConnection *bus, const char *app_id) {
    g_autoptr(GVariant) reply =
        call(bus, PERMISSIONS, PERMISSIONS_OBJECT, PERMISSIONS, "Lookup",
             g_variant_new("(ss)", "screenshot", "screenshot"), "(a{sas}v)");
    g_autoptr(GVariant) apps = reply ? g_variant_get_child_value(reply, 0) : NULL;
    g_autofree const char **answers = NULL;
    return apps && g_variant_lookup(apps, app_id, "^a&s", &answers) &&
           g_strv_contains(answers, "yes");
}

/* The portal asks once and remembers, but leaves it to a back end older than version 2. Of those,
 * only wlroots' is known never to ask. */
static bool needs_no_dialog(GDBusConnection *bus, bool is_registered) {
    g_autofree char *wlroots = owner_of(bus, WLROOTS);
    return (wlroots && version_of(bus, wlroots, BACK_END) < 2) || is_permitted(bus, APP_ID) ||
           (!is_registered && is_permitted(bus, ""));
}

static void ask_and_wait(GDBusConnection *bus, const char *owner, int patience_seconds) {
    g_autofree char *sender =
        g_strdelimit(g_strdup(g_dbus_connection_get_unique_name(bus) + 1), ".", '_');
    g_autofree char *request = g_strdup_printf(OBJECT "/request/%s/" TOKEN, sender);
    g_dbus_connection_signal_subscribe(bus, owner, REQUEST, "Response", request, NULL,
                                       G_DBUS_SIGNAL_FLAGS_NONE, on_response, (char *)owner, NULL);
    g_unix_signal_add(SIGTERM, give_up, _("It was stopped before anything was sent."));
    g_timeout_add(patience_seconds * 1000, give_up,
                  _("The desktop did not answer the request for a screenshot."));
    shot.asked_at = time(NULL);
    g_dbus_connection_call(
        bus, owner, OBJECT, INTERFACE, "Screenshot",
        g_variant_new_parsed("('', {'handle_token': <%s>, 'interactive': <false>})", TOKEN), NULL,
        G_DBUS_CALL_FLAGS_NONE, G_MAXINT, NULL, on_returned, NULL);
    while (!shot.is_over) {
        g_main_context_iteration(NULL, true);
    }
    if (!shot.is_answered) {
        g_dbus_connection_call(bus, owner, request, REQUEST, "Close", NULL, NULL,
                               G_DBUS_CALL_FLAGS_NONE, -1, NULL, NULL, NULL);
        g_dbus_connection_flush_sync(bus, NULL, NULL);
    }
}

static GdkPixbuf *read_shot(GError **error) {
    g_autoptr(GInputStream) file = shot.file < 0 ? NULL : g_unix_input_stream_new(shot.file, true);
    if (shot.failure) {
        return look_fail(error, shot.failure);
    }
    GdkPixbuf *picture = file ? gdk_pixbuf_new_from_stream(file, NULL, NULL) : NULL;
    return picture ? picture : look_fail(error, _("The desktop’s screenshot cannot be read."));
}

GdkPixbuf *portal_capture(bool is_unattended, int patience_seconds, GError **error) {
    g_autoptr(GDBusConnection) bus =
        session_bus_exists() ? g_bus_get_sync(G_BUS_TYPE_SESSION, NULL, NULL) : NULL;
    /* Before any other word. A portal with no registry is an older one, which needs no id. */
    g_autoptr(GVariant) registered =
        bus ? call(bus, SERVICE, OBJECT, REGISTRY, "Register",
                   g_variant_new_parsed("(%s, @a{sv} {})", APP_ID), "()")
            : NULL;
    g_autofree char *owner =
        bus && version_of(bus, SERVICE, INTERFACE) > 0 ? owner_of(bus, SERVICE) : NULL;
    if (!owner) {
        return look_fail(error, _("This desktop offers no screenshots. Install xdg-desktop-portal "
                                  "and its part for your desktop."));
    }
    if (is_unattended && !needs_no_dialog(bus, registered != NULL)) {
        return look_fail(error, _("The desktop would ask before a screenshot. Choose Look at My "
                                  "Screen once, and allow it."));
    }
    /* A stop may have come meanwhile. */
    while (g_main_context_iteration(NULL, false)) {
    }
    if (!shot.failure) {
        ask_and_wait(bus, owner, patience_seconds);
    }
    return read_shot(error);
}
