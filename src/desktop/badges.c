/* Programs broadcast their badges for docks. A new one makes their windows want attention. */
#include "desktop/app.h"

#include <string.h>

#define INTERFACE "com.canonical.Unity.LauncherEntry"
#define SCHEME "application://"
#define SUFFIX ".desktop"
/* Of more, the one that has been silent longest is forgotten. */
#define MOST_BADGES 32
#define PID_AWAITED (-1)

typedef struct Badge {
    App *app;
    char *sender;
    uint32_t program;       /* The key of "org.gnome.Geary", */
    uint32_t short_program; /* and that of "Geary". */
    int pid;
    GCancellable *pid_query;
    guint watch;

    gint64 count;
    gboolean shows_count;
    gboolean is_urgent;
    bool is_news;
} Badge;

struct Badges {
    guint subscription;
    GPtrArray *list; /* Badge, the last heard from last. */
};

static gint64 shown_count(const Badge *badge) {
    return badge->shows_count ? MAX(badge->count, 0) : 0;
}

/* In a sandbox the sender is a proxy that has no windows, and then the name has to do. */
static bool is_shown_by(const Badge *badge, const DeskWindow *window) {
    Platform *platform = badge->app->platform;
    uint32_t any = 0;
    if (badge->pid == PID_AWAITED || window->kind != WINDOW_NORMAL) {
        return false;
    }
    if (badge->pid > 0 && window->pid == badge->pid) {
        return true;
    }
    bool has_name = false;
    for (int i = 0; i < LENGTH_OF(window->programs); i++) {
        has_name |=
            window->programs[i] == badge->program || window->programs[i] == badge->short_program;
    }
    return has_name &&
           (badge->pid == 0 || platform->ops->list_windows_of(platform, badge->pid, &any, 1) == 0);
}

static void mark(const Badge *badge, Desk *desk, bool wants_attention) {
    for (int i = 0; i < desk->window_count; i++) {
        if (is_shown_by(badge, &desk->windows[i])) {
            desk->windows[i].wants_attention = wants_attention;
        }
    }
}

void badges_mark_windows(const App *app, Desk *desk) {
    for (guint i = 0; app->badges && i < app->badges->list->len; i++) {
        const Badge *badge = app->badges->list->pdata[i];
        if (badge->is_news) {
            mark(badge, desk, true);
        }
    }
}

void badges_note_focus(App *app) {
    const DeskWindow *focused = desk_focused_window(&app->platform->desk);
    for (guint i = 0; focused && app->badges && i < app->badges->list->len; i++) {
        Badge *badge = app->badges->list->pdata[i];
        badge->is_news = badge->is_news && !is_shown_by(badge, focused);
    }
}

/* The pet heeds a window as it begins to want attention, so one that already does stops first. */
static void announce(Badge *badge) {
    App *app = badge->app;
    Desk desk = input_desk(app);
    mark(badge, &desk, false);
    loop_catch_up(app);
    TELL(app, STIMULUS_DESK, .desk = &desk);
    report_to_watchers(app);
    badge->is_news = true;
    input_desk_changed(app);
}

static void badge_free(void *data) {
    Badge *badge = data;
    g_cancellable_cancel(badge->pid_query);
    g_object_unref(badge->pid_query);
    g_bus_unwatch_name(badge->watch);
    g_free(badge->sender);
    g_free(badge);
}

static void on_sender_gone(GDBusConnection *bus, const char *name, void *badge) {
    (void)bus;
    (void)name;
    App *app = ((Badge *)badge)->app;
    g_ptr_array_remove(app->badges->list, badge);
    input_desk_changed(app);
}

static void on_pid(GObject *bus, GAsyncResult *result, void *user_data) {
    g_autoptr(GError) error = NULL;
    g_autoptr(GVariant) reply =
        g_dbus_connection_call_finish(G_DBUS_CONNECTION(bus), result, &error);
    if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED)) {
        return;
    }
    Badge *badge = user_data;
    guint32 pid = 0;
    if (reply) {
        g_variant_get(reply, "(u)", &pid);
    }
    badge->pid = (int)pid;
    if (badge->is_news) {
        announce(badge);
    }
}

static Badge *badge_new(App *app, const char *sender, const char *id) {
    const char *last_dot = strrchr(id, '.');
    const char *last_word = last_dot ? last_dot + 1 : id;
    Badge *badge = g_new(Badge, 1);
    *badge = (Badge){app,
                     g_strdup(sender),
                     desk_program_key(id, strlen(id)),
                     desk_program_key(last_word, strlen(last_word)),
                     PID_AWAITED,
                     g_cancellable_new()};
    badge->watch =
        g_bus_watch_name_on_connection(app->bus.connection, sender, G_BUS_NAME_WATCHER_FLAGS_NONE,
                                       NULL, on_sender_gone, badge, NULL);
    g_dbus_connection_call(app->bus.connection, "org.freedesktop.DBus", "/org/freedesktop/DBus",
                           "org.freedesktop.DBus", "GetConnectionUnixProcessID",
                           g_variant_new("(s)", sender), G_VARIANT_TYPE("(u)"),
                           G_DBUS_CALL_FLAGS_NONE, -1, badge->pid_query, on_pid, badge);
    return badge;
}

/* Finds or makes it, and puts it last. */
static Badge *badge_of(App *app, const char *sender, const char *uri) {
    GPtrArray *list = app->badges->list;
    const char *name = g_str_has_prefix(uri, SCHEME) ? uri + strlen(SCHEME) : uri;
    g_autofree char *id =
        g_strndup(name, strlen(name) - (g_str_has_suffix(name, SUFFIX) ? strlen(SUFFIX) : 0));
    uint32_t program = desk_program_key(id, strlen(id));
    Badge *badge = NULL;
    for (guint i = 0; !badge && i < list->len; i++) {
        const Badge *known = list->pdata[i];
        if (known->program == program && strcmp(known->sender, sender) == 0) {
            badge = g_ptr_array_steal_index(list, i);
        }
    }
    g_ptr_array_add(list, badge ? badge : badge_new(app, sender, id));
    if (list->len > MOST_BADGES) {
        g_ptr_array_remove_index(list, 0);
        input_desk_changed(app);
    }
    return list->pdata[list->len - 1];
}

/* An update holds only what has changed. The count should have 64 bits, but not all comply. */
static void merge(Badge *badge, GVariant *changes) {
    gint32 narrow = 0;
    if (g_variant_lookup(changes, "count", "i", &narrow) ||
        g_variant_lookup(changes, "count", "u", &narrow)) {
        badge->count = narrow;
    }
    g_variant_lookup(changes, "count", "x", &badge->count);
    g_variant_lookup(changes, "count-visible", "b", &badge->shows_count);
    g_variant_lookup(changes, "urgent", "b", &badge->is_urgent);
}

static void on_update(GDBusConnection *bus, const char *sender, const char *path,
                      const char *interface, const char *signal, GVariant *update, void *app) {
    (void)bus;
    (void)path;
    (void)interface;
    (void)signal;
    const char *uri = NULL;
    g_autoptr(GVariant) changes = NULL;
    if (!sender || !g_variant_is_of_type(update, G_VARIANT_TYPE("(sa{sv})"))) {
        return;
    }
    g_variant_get(update, "(&s@a{sv})", &uri, &changes);
    Badge *badge = badge_of(app, sender, uri);
    Badge before = *badge;
    merge(badge, changes);
    if (shown_count(badge) > shown_count(&before) || (badge->is_urgent && !before.is_urgent)) {
        announce(badge);
    } else if (badge->is_news && shown_count(badge) == 0 && !badge->is_urgent) {
        badge->is_news = false;
        input_desk_changed(app);
    }
}

void badges_start(App *app) {
    app->badges = g_new(Badges, 1);
    app->badges->list = g_ptr_array_new_with_free_func(badge_free);
    app->badges->subscription =
        g_dbus_connection_signal_subscribe(app->bus.connection, NULL, INTERFACE, "Update", NULL,
                                           NULL, G_DBUS_SIGNAL_FLAGS_NONE, on_update, app, NULL);
}

void badges_stop(App *app) {
    g_dbus_connection_signal_unsubscribe(app->bus.connection, app->badges->subscription);
    g_ptr_array_unref(app->badges->list);
    g_clear_pointer(&app->badges, g_free);
}
