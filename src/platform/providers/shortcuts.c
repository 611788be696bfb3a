#include "platform/providers/shortcuts.h"

#include <string.h>
#include <xkbcommon/xkbcommon.h>

#include "core/time.h"
#include "ipc/text.h"
#include "layout/layout.h"
#include "platform/session_bus.h"

#define SERVICE "org.freedesktop.portal.Desktop"
#define OBJECT "/org/freedesktop/portal/desktop"
#define INTERFACE "org.freedesktop.portal.GlobalShortcuts"
#define REQUEST "org.freedesktop.portal.Request"
#define SESSION "org.freedesktop.portal.Session"
#define REGISTRY "org.freedesktop.host.portal.Registry"

/* Longer than any keyboard waits to repeat. Not every desktop tells of a release. */
#define REPEATS_WITHIN SECONDS(1)
#define NAME_BYTES 48

typedef struct Shortcut {
    Key key;
    bool is_wanted;
    char id[NAME_BYTES];
    char name[NAME_BYTES];
    Time held_until;
} Shortcut;

struct Shortcuts {
    Abilities *abilities;
    const PlatformListener *listener;
    GCancellable *cancellable; /* Of all that is asked of the portal's present owner. */
    guint start;
    guint watch;
    char *owner; /* The portal's unique name, or NULL. */
    bool has_begun;
    /* Our own, since a program must give its id before any other word to the portal. */
    GDBusConnection *bus;
    guint subscription;
    char *session;
    Shortcut list[PLATFORM_MAX_HOTKEYS];
    int count;
    bool is_bound;
};

static void end_session(Shortcuts *shortcuts) {
    g_cancellable_cancel(shortcuts->cancellable);
    g_clear_object(&shortcuts->cancellable);
    if (shortcuts->bus) {
        g_dbus_connection_signal_unsubscribe(shortcuts->bus, shortcuts->subscription);
        g_dbus_connection_close(shortcuts->bus, NULL, NULL, NULL);
    }
    g_clear_object(&shortcuts->bus);
    g_clear_pointer(&shortcuts->session, g_free);
    for (int i = 0; i < shortcuts->count; i++) {
        shortcuts->list[i].name[0] = '\0';
    }
    shortcuts->is_bound = shortcuts->has_begun = false;
}

static void hang_up(Shortcuts *shortcuts) {
    end_session(shortcuts);
    shortcuts->abilities->takes_hotkeys = false;
}

/* As the shortcuts specification has it, such as "CTRL+ALT+p". */
static void spell(char text[NAME_BYTES], uint32_t symbol, unsigned held) {
    char key[NAME_BYTES];
    xkb_keysym_get_name(symbol, key, sizeof key);
    g_snprintf(text, NAME_BYTES, "%s%s%s%s%s", held & MODIFIER_CONTROL ? "CTRL+" : "",
               held & MODIFIER_ALT ? "ALT+" : "", held & MODIFIER_SHIFT ? "SHIFT+" : "",
               held & MODIFIER_SUPER ? "LOGO+" : "", key);
}

static void tell_of_change(const Shortcuts *shortcuts) {
    shortcuts->listener->desk_changed(shortcuts->listener->user_data);
}

/* A refusal stands for as long as this portal runs. */
static void give_up(Shortcuts *shortcuts) {
    hang_up(shortcuts);
    tell_of_change(shortcuts);
}

static void on_returned(GObject *bus, GAsyncResult *result, void *shortcuts) {
    g_autoptr(GError) error = NULL;
    g_autoptr(GVariant) reply =
        g_dbus_connection_call_finish(G_DBUS_CONNECTION(bus), result, &error);
    if (!reply && !g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED)) {
        give_up(shortcuts);
    }
}

static void call(Shortcuts *shortcuts, const char *method, GVariant *arguments) {
    g_dbus_connection_call(shortcuts->bus, shortcuts->owner, OBJECT, INTERFACE, method, arguments,
                           NULL, G_DBUS_CALL_FLAGS_NONE, G_MAXINT, shortcuts->cancellable,
                           on_returned, shortcuts);
}

static void bind_keys(Shortcuts *shortcuts) {
    GVariantBuilder list;
    g_variant_builder_init(&list, G_VARIANT_TYPE("a(sa{sv})"));
    for (const Shortcut *each = shortcuts->list; each < shortcuts->list + shortcuts->count;
         each++) {
        char trigger[NAME_BYTES];
        spell(trigger, each->key.symbol, each->key.modifiers);
        g_variant_builder_add_parsed(&list,
                                     "(%s, {'description': <%s>, 'preferred_trigger': <%s>})",
                                     each->id, each->key.purpose, trigger);
    }
    call(shortcuts, "BindShortcuts",
         g_variant_new_parsed("(%o, %@a(sa{sv}), '', {'handle_token': <'bind'>})",
                              shortcuts->session, g_variant_builder_end(&list)));
}

static Shortcut *find(Shortcuts *shortcuts, const char *id) {
    for (int i = 0; i < shortcuts->count; i++) {
        if (strcmp(shortcuts->list[i].id, id) == 0) {
            return &shortcuts->list[i];
        }
    }
    return NULL;
}

static void take_names(Shortcuts *shortcuts, GVariant *bound) {
    GVariantIter each;
    const char *id = NULL;
    GVariant *details = NULL;
    g_variant_iter_init(&each, bound);
    while (g_variant_iter_loop(&each, "(&s@a{sv})", &id, &details)) {
        Shortcut *shortcut = find(shortcuts, id);
        const char *name = "";
        g_variant_lookup(details, "trigger_description", "&s", &name);
        if (shortcut) {
            text_fit(shortcut->name, sizeof shortcut->name, name);
        }
    }
    shortcuts->is_bound = true;
    tell_of_change(shortcuts);
}

static void on_response(Shortcuts *shortcuts, GVariant *response) {
    guint32 refusal = 0;
    g_autoptr(GVariant) results = NULL;
    g_variant_get(response, "(u@a{sv})", &refusal, &results);
    g_autoptr(GVariant) bound =
        g_variant_lookup_value(results, "shortcuts", G_VARIANT_TYPE("a(sa{sv})"));
    const char *session = "";
    if (!g_variant_lookup(results, "session_handle", "&s", &session)) {
        g_variant_lookup(results, "session_handle", "&o", &session);
    }
    if (refusal || (!shortcuts->session && !g_variant_is_object_path(session))) {
        give_up(shortcuts);
    } else if (!shortcuts->session) {
        shortcuts->session = g_strdup(session);
        bind_keys(shortcuts);
    } else if (bound) {
        take_names(shortcuts, bound);
    }
}

static void on_changed(Shortcuts *shortcuts, GVariant *change) {
    g_autoptr(GVariant) bound = g_variant_get_child_value(change, 1);
    take_names(shortcuts, bound);
}

static Shortcut *subject_of(Shortcuts *shortcuts, GVariant *signal) {
    const char *session = NULL;
    const char *id = NULL;
    g_variant_get(signal, "(&o&sta{sv})", &session, &id, NULL, NULL);
    return g_strcmp0(session, shortcuts->session) == 0 ? find(shortcuts, id) : NULL;
}

static void on_pressed(Shortcuts *shortcuts, GVariant *signal) {
    Shortcut *shortcut = subject_of(shortcuts, signal);
    if (!shortcut) {
        return;
    }
    Time now = g_get_monotonic_time();
    bool is_repeat = now < shortcut->held_until;
    shortcut->held_until = now + REPEATS_WITHIN;
    if (shortcut->is_wanted && !is_repeat) {
        shortcuts->listener->input(
            shortcuts->listener->user_data,
            (Input){INPUT_KEY, .target = TAKES_NO_CLICKS, .key = shortcut->key});
    }
}

static void on_released(Shortcuts *shortcuts, GVariant *signal) {
    Shortcut *shortcut = subject_of(shortcuts, signal);
    if (shortcut) {
        shortcut->held_until = TIME_LONG_AGO;
    }
}

static void on_closed(Shortcuts *shortcuts, GVariant *details) {
    (void)details;
    give_up(shortcuts);
}

/* Any program on the bus can send us a signal, and a key can answer a permission request. */
static void on_signal(GDBusConnection *bus, const char *sender, const char *path,
                      const char *interface, const char *name, GVariant *arguments,
                      void *user_data) {
    static const struct {
        const char *interface;
        const char *name;
        const char *type;
        void (*take)(Shortcuts *shortcuts, GVariant *arguments);
    } SIGNALS[] = {
        {REQUEST, "Response", "(ua{sv})", on_response},
        {SESSION, "Closed", "(a{sv})", on_closed},
        {INTERFACE, "Activated", "(osta{sv})", on_pressed},
        {INTERFACE, "Deactivated", "(osta{sv})", on_released},
        {INTERFACE, "ShortcutsChanged", "(oa(sa{sv}))", on_changed},
    };
    (void)bus;
    (void)path;
    Shortcuts *shortcuts = user_data;
    for (int i = 0; g_strcmp0(sender, shortcuts->owner) == 0 && i < LENGTH_OF(SIGNALS); i++) {
        if (strcmp(interface, SIGNALS[i].interface) == 0 && strcmp(name, SIGNALS[i].name) == 0 &&
            g_variant_is_of_type(arguments, G_VARIANT_TYPE(SIGNALS[i].type))) {
            SIGNALS[i].take(shortcuts, arguments);
        }
    }
}

/* A portal with no registry is an older one, which needs no id. */
static void on_registered(GObject *bus, GAsyncResult *result, void *shortcuts) {
    g_autoptr(GError) error = NULL;
    g_autoptr(GVariant) reply =
        g_dbus_connection_call_finish(G_DBUS_CONNECTION(bus), result, &error);
    if (reply || !g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED)) {
        call(shortcuts, "CreateSession",
             g_variant_new_parsed(
                 "({'handle_token': <'create'>, 'session_handle_token': <'hotkeys'>},)"));
    }
}

static void on_connected(GObject *source, GAsyncResult *result, void *user_data) {
    (void)source;
    Shortcuts *shortcuts = user_data;
    g_autoptr(GError) error = NULL;
    GDBusConnection *bus = g_dbus_connection_new_for_address_finish(result, &error);
    if (!bus) {
        if (!g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED)) {
            give_up(shortcuts);
        }
        return;
    }
    shortcuts->bus = bus;
    shortcuts->subscription =
        g_dbus_connection_signal_subscribe(bus, shortcuts->owner, NULL, NULL, NULL, NULL,
                                           G_DBUS_SIGNAL_FLAGS_NONE, on_signal, shortcuts, NULL);
    g_dbus_connection_call(bus, shortcuts->owner, OBJECT, REGISTRY, "Register",
                           g_variant_new_parsed("(%s, @a{sv} {})", APP_ID), NULL,
                           G_DBUS_CALL_FLAGS_NONE, G_MAXINT, shortcuts->cancellable, on_registered,
                           shortcuts);
}

static void begin_if_wanted(Shortcuts *shortcuts) {
    if (shortcuts->count == 0 || !shortcuts->abilities->takes_hotkeys || shortcuts->has_begun) {
        return;
    }
    g_autofree char *address = g_dbus_address_get_for_bus_sync(G_BUS_TYPE_SESSION, NULL, NULL);
    shortcuts->has_begun = true;
    g_dbus_connection_new_for_address(address ? address : "",
                                      G_DBUS_CONNECTION_FLAGS_AUTHENTICATION_CLIENT |
                                          G_DBUS_CONNECTION_FLAGS_MESSAGE_BUS_CONNECTION,
                                      NULL, shortcuts->cancellable, on_connected, shortcuts);
}

static void on_version(GObject *bus, GAsyncResult *result, void *user_data) {
    Shortcuts *shortcuts = user_data;
    g_autoptr(GVariant) reply = g_dbus_connection_call_finish(G_DBUS_CONNECTION(bus), result, NULL);
    if (reply) {
        shortcuts->abilities->takes_hotkeys = true;
        begin_if_wanted(shortcuts);
        tell_of_change(shortcuts);
    }
}

static void on_appeared(GDBusConnection *bus, const char *name, const char *owner,
                        void *user_data) {
    (void)name;
    Shortcuts *shortcuts = user_data;
    shortcuts->owner = g_strdup(owner);
    shortcuts->has_begun = false;
    shortcuts->cancellable = g_cancellable_new();
    g_dbus_connection_call(bus, owner, OBJECT, "org.freedesktop.DBus.Properties", "Get",
                           g_variant_new("(ss)", INTERFACE, "version"), NULL,
                           G_DBUS_CALL_FLAGS_NONE, G_MAXINT, shortcuts->cancellable, on_version,
                           shortcuts);
}

static void on_vanished(GDBusConnection *bus, const char *name, void *user_data) {
    (void)bus;
    (void)name;
    Shortcuts *shortcuts = user_data;
    if (shortcuts->owner) {
        g_clear_pointer(&shortcuts->owner, g_free);
        give_up(shortcuts);
    }
}

static gboolean start(void *user_data) {
    Shortcuts *shortcuts = user_data;
    shortcuts->start = 0;
    shortcuts->watch = g_bus_watch_name(G_BUS_TYPE_SESSION, SERVICE, G_BUS_NAME_WATCHER_FLAGS_NONE,
                                        on_appeared, on_vanished, shortcuts, NULL);
    return G_SOURCE_REMOVE;
}

Shortcuts *shortcuts_new(Abilities *abilities, const PlatformListener *listener) {
    Shortcuts *shortcuts = g_new(Shortcuts, 1);
    *shortcuts = (Shortcuts){abilities, listener};
    abilities->takes_hotkeys = false;
    if (session_bus_exists()) {
        shortcuts->start = g_idle_add(start, shortcuts);
    }
    return shortcuts;
}

void shortcuts_free(Shortcuts *shortcuts) {
    g_clear_handle_id(&shortcuts->start, g_source_remove);
    g_clear_handle_id(&shortcuts->watch, g_bus_unwatch_name);
    hang_up(shortcuts);
    g_free(shortcuts->owner);
    g_free(shortcuts);
}

/* A desktop keeps the keys that it once gave to an id. So where a setting names the keys they are
 * in the id, and a change of the setting takes effect. */
static Shortcut shortcut_for(Shortcuts *shortcuts, Key key) {
    Shortcut shortcut = {0};
    spell(shortcut.id, key.symbol, key.setting ? key.modifiers : 0);
    const Shortcut *known = find(shortcuts, shortcut.id);
    shortcut = known ? *known : shortcut;
    shortcut.key = key;
    shortcut.is_wanted = true;
    return shortcut;
}

/* A session binds only once, so any other set of ids takes a new one. */
void shortcuts_want(Shortcuts *shortcuts, const Key *keys, int count) {
    Shortcuts next = {.count = MIN(count, PLATFORM_MAX_HOTKEYS)};
    bool has_new = false;
    for (int i = 0; i < next.count; i++) {
        next.list[i] = shortcut_for(shortcuts, keys[i]);
        has_new |= !find(shortcuts, next.list[i].id);
    }
    for (int i = 0; i < shortcuts->count && next.count < PLATFORM_MAX_HOTKEYS; i++) {
        if (!shortcuts->list[i].key.setting && !find(&next, shortcuts->list[i].id)) {
            next.list[next.count] = shortcuts->list[i];
            next.list[next.count++].is_wanted = false;
        }
    }
    bool has_changed = has_new || next.count != shortcuts->count;
    memcpy(shortcuts->list, next.list, sizeof next.list);
    shortcuts->count = next.count;
    if (has_changed && shortcuts->has_begun) {
        end_session(shortcuts);
        shortcuts->cancellable = g_cancellable_new();
    }
    begin_if_wanted(shortcuts);
}

HotkeyFault shortcuts_check(const Shortcuts *shortcuts, Key key) {
    for (int i = 0; shortcuts->is_bound && i < shortcuts->count; i++) {
        if (hotkeys_equal(shortcuts->list[i].key, key) && shortcuts->list[i].is_wanted) {
            return shortcuts->list[i].name[0] ? HOTKEY_WORKS : HOTKEY_IS_UNBOUND;
        }
    }
    return HOTKEY_WORKS;
}

const char *shortcuts_name(const Shortcuts *shortcuts, uint32_t symbol) {
    for (int i = 0; i < shortcuts->count; i++) {
        if (shortcuts->list[i].key.symbol == symbol && !shortcuts->list[i].key.setting) {
            return shortcuts->list[i].name;
        }
    }
    return "";
}
