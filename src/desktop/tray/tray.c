/* The tray icon, a StatusNotifierItem. Until a panel watches for such items, nothing is made. */
#include "desktop/built_in.h"

#include <string.h>
#include <unistd.h>

#include "desktop/tray/dbus_menu.h"
#include "desktop/tray/icon.h"
#include "desktop/tray/introspection.h"
#include "ipc/text.h"

#define WATCHER "org.kde.StatusNotifierWatcher"
#define INTERFACE "org.kde.StatusNotifierItem"
#define PATH "/StatusNotifierItem"

/* clang-format off */
static const char XML[] =
    "<node><interface name='" INTERFACE "'>"
    PROPERTY("Category", "s") PROPERTY("Id", "s") PROPERTY("Title", "s") PROPERTY("Status", "s")
    PROPERTY("IconName", "s") PROPERTY("IconPixmap", "a(iiay)")
    PROPERTY("AttentionIconPixmap", "a(iiay)") PROPERTY("ToolTip", "(sa(iiay)ss)")
    PROPERTY("ItemIsMenu", "b") PROPERTY("Menu", "o")
    METHOD("Activate", IN("i") IN("i")) METHOD("SecondaryActivate", IN("i") IN("i"))
    METHOD("Scroll", IN("i") IN("s"))
    "<signal name='NewIcon'/><signal name='NewAttentionIcon'/><signal name='NewToolTip'/>"
    "<signal name='NewStatus'><arg type='s'/></signal>"
    "</interface></node>";
/* clang-format on */

typedef struct Tray {
    App *app;
    guint watch;
    bool has_watcher;

    /* While it is in the tray. A watcher drops an item only when its name goes, so it has one. */
    char *name;
    guint registration;
    DbusMenu *menu;
    Status status;

    GVariant *icon;
    IconKey icon_key;
    bool is_drawing;
} Tray;

typedef struct Drawing {
    Tray *tray;
    IconKey key;
    cairo_surface_t *portrait;
    GVariant *icon;
} Drawing;

static void emit(const Tray *tray, const char *signal, GVariant *arguments) {
    g_dbus_connection_emit_signal(tray->app->bus.connection, NULL, PATH, INTERFACE, signal,
                                  arguments, NULL);
}

static const char *standing_of(Tone tone) {
    return tone == TONE_ATTENTION ? "NeedsAttention" : "Active";
}

/* The text under its title is markup. */
static GVariant *tooltip_of(const Status *status) {
    g_autofree char *line = text_make_visible(status->line);
    g_autofree char *markup = g_markup_escape_text(line, -1);
    return g_variant_new_parsed("('', @a(iiay) [], 'Perch', %s)", markup);
}

static GVariant *on_get(GDBusConnection *bus, const char *sender, const char *path,
                        const char *interface, const char *name, GError **error, void *state) {
    static const char *const FIXED[][2] = {
        {"Category", "'ApplicationStatus'"},
        {"Id", "'app.perch.Perch'"},
        {"Title", "'Perch'"},
        {"IconName", "''"},
        {"ItemIsMenu", "false"},
        {"Menu", "objectpath '" DBUS_MENU_PATH "'"},
    };
    (void)bus, (void)sender, (void)path, (void)interface, (void)error;
    const Tray *tray = state;
    for (int i = 0; i < LENGTH_OF(FIXED); i++) {
        if (strcmp(name, FIXED[i][0]) == 0) {
            return g_variant_new_parsed(FIXED[i][1]);
        }
    }
    return strcmp(name, "Status") == 0    ? g_variant_new_string(standing_of(tray->status.tone))
           : strcmp(name, "ToolTip") == 0 ? tooltip_of(&tray->status)
                                          : g_variant_ref(tray->icon);
}

static void on_call(GDBusConnection *bus, const char *sender, const char *path,
                    const char *interface, const char *method, GVariant *arguments,
                    GDBusMethodInvocation *call, void *state) {
    (void)bus, (void)sender, (void)path, (void)interface, (void)arguments;
    App *app = ((Tray *)state)->app;
    if (strcmp(method, "Activate") == 0) {
        requests_toggle_hidden(app);
    } else if (strcmp(method, "SecondaryActivate") == 0) {
        requests_recall(app);
    }
    g_dbus_method_invocation_return_value(call, NULL);
}

/* Not g_bus_own_name(), since giving such a name up waits for the bus. Calls keep their order. */
static void tell_bus(const Tray *tray, const char *method, GVariant *arguments) {
    g_dbus_connection_call(tray->app->bus.connection, "org.freedesktop.DBus",
                           "/org/freedesktop/DBus", "org.freedesktop.DBus", method, arguments, NULL,
                           G_DBUS_CALL_FLAGS_NONE, -1, NULL, NULL, NULL);
}

static void enter(Tray *tray) {
    static const GDBusInterfaceVTable HANDLERS = {on_call, on_get};
    GDBusConnection *bus = tray->app->bus.connection;
    g_autoptr(GDBusNodeInfo) node = g_dbus_node_info_new_for_xml(XML, NULL);
    tray->name = g_strdup_printf("app.perch.Tray-%d", (int)getpid());
    tray->status = tray->app->world.status;
    tray->menu = dbus_menu_new(tray->app);
    tray->registration = g_dbus_connection_register_object(bus, PATH, node->interfaces[0],
                                                           &HANDLERS, tray, NULL, NULL);
    tell_bus(tray, "RequestName", g_variant_new("(su)", tray->name, 0));
    g_dbus_connection_call(bus, WATCHER, "/StatusNotifierWatcher", WATCHER,
                           "RegisterStatusNotifierItem", g_variant_new("(s)", tray->name), NULL,
                           G_DBUS_CALL_FLAGS_NO_AUTO_START, -1, NULL, NULL, NULL);
}

static void leave(Tray *tray) {
    if (tray->name) {
        tell_bus(tray, "ReleaseName", g_variant_new("(s)", tray->name));
        g_clear_pointer(&tray->name, g_free);
        g_dbus_connection_unregister_object(tray->app->bus.connection, tray->registration);
        g_clear_pointer(&tray->menu, dbus_menu_free);
    }
}

static void on_appeared(GDBusConnection *bus, const char *name, const char *owner, void *state) {
    (void)bus, (void)name, (void)owner;
    Tray *tray = state;
    tray->has_watcher = true;
    loop_changed(tray->app);
}

static void on_vanished(GDBusConnection *bus, const char *name, void *state) {
    (void)bus, (void)name;
    Tray *tray = state;
    tray->has_watcher = false;
    leave(tray);
}

static void draw(void *job) {
    Drawing *drawing = job;
    drawing->icon = tray_icon_draw(drawing->key, drawing->portrait);
    cairo_surface_destroy(drawing->portrait);
}

static void take_icon(void *job) {
    g_autofree Drawing *drawing = job;
    Tray *tray = drawing->tray;
    g_clear_pointer(&tray->icon, g_variant_unref);
    tray->icon = drawing->icon;
    tray->icon_key = drawing->key;
    tray->is_drawing = false;
    if (tray->name) {
        emit(tray, "NewIcon", NULL);
        emit(tray, "NewAttentionIcon", NULL);
    }
    loop_changed(tray->app);
}

static void follow_icon(Tray *tray) {
    ModuleHost *host = &tray->app->modules.host;
    IconKey key = tray_icon_key(host->world);
    if (!tray->is_drawing && (!tray->icon || memcmp(&key, &tray->icon_key, sizeof key) != 0)) {
        const Costume *costume = costume_of(world_lead(host->world)->traits.character);
        Drawing drawing = {tray, key, costume ? cairo_surface_reference(costume->portrait) : NULL};
        tray->is_drawing = true;
        host->run_text_job(host, draw, take_icon, g_memdup2(&drawing, sizeof drawing));
    }
}

static void follow_status(Tray *tray) {
    const Status *status = &tray->app->world.status;
    if (strcmp(standing_of(status->tone), standing_of(tray->status.tone)) != 0) {
        emit(tray, "NewStatus", g_variant_new("(s)", standing_of(status->tone)));
    }
    if (strcmp(status->line, tray->status.line) != 0) {
        emit(tray, "NewToolTip", NULL);
    }
    tray->status = *status;
}

static void switch_off(Tray *tray) {
    g_clear_handle_id(&tray->watch, g_bus_unwatch_name);
    tray->has_watcher = false;
    leave(tray);
}

static void update(void *state) {
    Tray *tray = state;
    GDBusConnection *bus = tray->app->bus.connection;
    if (!bus || !tray->app->profile.global.shows_tray) {
        switch_off(tray);
    } else if (!tray->watch) {
        tray->watch = g_bus_watch_name_on_connection(bus, WATCHER, G_BUS_NAME_WATCHER_FLAGS_NONE,
                                                     on_appeared, on_vanished, tray, NULL);
    } else if (tray->has_watcher) {
        follow_icon(tray);
    }
    if (tray->name) {
        follow_status(tray);
        dbus_menu_update(tray->menu);
    } else if (tray->has_watcher && !tray->is_drawing) {
        enter(tray);
    }
}

static void *start(ModuleHost *host, GError **error) {
    (void)error;
    return g_memdup2(&(Tray){app_of(host)}, sizeof(Tray));
}

static void stop(void *state) {
    g_autofree Tray *tray = state;
    switch_off(tray);
    g_clear_pointer(&tray->icon, g_variant_unref);
}

const Module TRAY = {.start = start, .stop = stop, .update = update};
