#include "desktop/notifier.h"

#include <string.h>

#include "ipc/text.h"
#include "layout/layout.h"
#include "platform/leaving.h"
#include "platform/session_bus.h"

#define SERVICE "org.freedesktop.Notifications"
#define OBJECT "/org/freedesktop/Notifications"
#define NORMAL 1
/* Only at this urgency do notification servers let it through over a fullscreen window. */
#define CRITICAL 2
#define UNTIL_TAKEN_DOWN 0
#define AS_THE_SERVER_LIKES (-1)
#define MOST_WAITING 8
/* Many servers cut a summary to one line. */
#define SUMMARY_CHARACTERS 48

struct Notifier {
    GDBusConnection *bus;
    guint watch;
    bool is_waiting;
    bool is_unheard;
    char *wanted;
    char *shown;
    guint32 id;
    GQueue notices;
};

Notifier *notifier_new(void) {
    return g_new0(Notifier, 1);
}

static void take_down(Notifier *notifier) {
    if (notifier->id) {
        g_dbus_connection_call(notifier->bus, SERVICE, OBJECT, SERVICE, "CloseNotification",
                               g_variant_new("(u)", notifier->id), NULL,
                               G_DBUS_CALL_FLAGS_NO_AUTO_START, -1, NULL, NULL, NULL);
        notifier->id = 0;
    }
}

/* The loop does not turn after this, so no reply can reach a notifier that has gone. */
void notifier_free(Notifier *notifier) {
    take_down(notifier);
    if (notifier->bus) {
        g_dbus_connection_signal_unsubscribe(notifier->bus, notifier->watch);
        g_dbus_connection_flush_sync(notifier->bus, NULL, NULL);
        g_object_unref(notifier->bus);
    }
    g_queue_clear_full(&notifier->notices, g_free);
    g_free(notifier->wanted);
    g_free(notifier->shown);
    g_free(notifier);
}

static void catch_up(Notifier *notifier);

static void ask(Notifier *notifier, const char *method, GVariant *arguments, const char *reply_type,
                GAsyncReadyCallback done) {
    notifier->is_waiting = true;
    g_dbus_connection_call(
        notifier->bus, SERVICE, OBJECT, SERVICE, method, arguments, G_VARIANT_TYPE(reply_type),
        process_is_leaving() ? G_DBUS_CALL_FLAGS_NO_AUTO_START : G_DBUS_CALL_FLAGS_NONE, -1, NULL,
        done, notifier);
}

static GVariant *take_reply(Notifier *notifier, GAsyncResult *result) {
    GVariant *reply = g_dbus_connection_call_finish(notifier->bus, result, NULL);
    notifier->is_waiting = false;
    notifier->is_unheard = !reply;
    return reply;
}

static GVariant *notification(guint32 id, const char *summary, const char *body, bool is_urgent) {
    return g_variant_new_parsed(
        "('Perch', %u, %s, %s, %s, @as [], {'urgency': <%y>, 'desktop-entry': <%s>}, %i)", id,
        APP_ID, summary, body, is_urgent ? CRITICAL : NORMAL, APP_ID,
        is_urgent ? UNTIL_TAKEN_DOWN : AS_THE_SERVER_LIKES);
}

static void on_called(GObject *bus, GAsyncResult *result, void *user_data) {
    (void)bus;
    Notifier *notifier = user_data;
    g_autoptr(GVariant) reply = take_reply(notifier, result);
    if (reply) {
        g_variant_get(reply, "(u)", &notifier->id);
    }
    catch_up(notifier);
}

static void on_told(GObject *bus, GAsyncResult *result, void *notifier) {
    (void)bus;
    g_autoptr(GVariant) reply = take_reply(notifier, result);
    catch_up(notifier);
}

static char *make_lines_visible(const char *text) {
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line; line++) {
        g_autofree char *raw = *line;
        *line = text_make_visible(g_strchomp(g_strdelimit(raw, "\t", ' ')));
    }
    return g_strjoinv("\n", lines);
}

/* A summary is always text. A body is markup to some servers and text to others, which each says.
 */
static void on_capabilities(GObject *bus, GAsyncResult *result, void *user_data) {
    (void)bus;
    Notifier *notifier = user_data;
    g_autoptr(GVariant) reply = take_reply(notifier, result);
    g_autofree char *raw = g_queue_pop_head(&notifier->notices);
    if (!reply) {
        catch_up(notifier);
        return;
    }
    g_autofree const char **can = NULL;
    g_variant_get(reply, "(^a&s)", &can);
    g_autofree char *text = make_lines_visible(raw);
    g_autofree char *body =
        g_strv_contains(can, "body-markup") ? g_markup_escape_text(text, -1) : g_strdup(text);
    bool needs_body = g_strv_contains(can, "body") &&
                      (strchr(text, '\n') || g_utf8_strlen(text, -1) > SUMMARY_CHARACTERS);
    ask(notifier, "Notify",
        notification(0, needs_body ? "Perch" : text, needs_body ? body : "", false), "(u)",
        on_told);
}

/* A server that comes late, or anew, knows nothing of the call. One that the call itself has
 * started is about to answer it. */
static void on_new_server(GDBusConnection *bus, const char *sender, const char *path,
                          const char *interface, const char *signal, GVariant *arguments,
                          void *user_data) {
    (void)bus, (void)sender, (void)path, (void)interface, (void)signal;
    Notifier *notifier = user_data;
    const char *owner = NULL;
    g_variant_get_child(arguments, 2, "&s", &owner);
    if (*owner && !notifier->is_waiting) {
        notifier->id = 0;
        g_clear_pointer(&notifier->shown, g_free);
        catch_up(notifier);
    }
}

static void on_bus(GObject *source, GAsyncResult *result, void *user_data) {
    (void)source;
    Notifier *notifier = user_data;
    notifier->bus = g_bus_get_finish(result, NULL);
    notifier->is_waiting = false;
    notifier->is_unheard = !notifier->bus;
    if (notifier->bus) {
        g_dbus_connection_set_exit_on_close(notifier->bus, false);
        notifier->watch = g_dbus_connection_signal_subscribe(
            notifier->bus, "org.freedesktop.DBus", "org.freedesktop.DBus", "NameOwnerChanged", NULL,
            SERVICE, G_DBUS_SIGNAL_FLAGS_NONE, on_new_server, notifier, NULL);
        catch_up(notifier);
    }
}

static void catch_up(Notifier *notifier) {
    bool has_new_call = g_strcmp0(notifier->wanted, notifier->shown) != 0;
    if (notifier->is_waiting || (!has_new_call && g_queue_is_empty(&notifier->notices))) {
        return;
    }
    if (!notifier->bus) {
        notifier->is_waiting = session_bus_exists();
        if (notifier->is_waiting) {
            g_bus_get(G_BUS_TYPE_SESSION, NULL, on_bus, notifier);
        }
        return;
    }
    if (!has_new_call) {
        ask(notifier, "GetCapabilities", NULL, "(as)", on_capabilities);
        return;
    }
    g_free(notifier->shown);
    notifier->shown = g_strdup(notifier->wanted);
    if (notifier->shown) {
        g_autofree char *line = text_make_visible(notifier->shown);
        ask(notifier, "Notify", notification(notifier->id, line, "", true), "(u)", on_called);
    } else {
        take_down(notifier);
        catch_up(notifier);
    }
}

void notifier_call(Notifier *notifier, const char *line) {
    if (g_strcmp0(line, notifier->wanted) != 0) {
        g_free(notifier->wanted);
        notifier->wanted = g_strdup(line);
        catch_up(notifier);
    }
}

void notifier_tell(Notifier *notifier, const char *text) {
    g_queue_push_tail(&notifier->notices, g_strdup(text));
    if (notifier->notices.length > MOST_WAITING) {
        g_free(g_queue_pop_head(&notifier->notices));
    }
    catch_up(notifier);
}

bool notifier_is_unheard(const Notifier *notifier) {
    return notifier->is_unheard;
}
