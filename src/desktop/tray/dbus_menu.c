#include "desktop/tray/dbus_menu.h"

#include <glib/gi18n.h>
#include <string.h>

#include "desktop/tray/entries.h"
#include "desktop/tray/introspection.h"

#define INTERFACE "com.canonical.dbusmenu"
#define VERSION 3

/* clang-format off */
static const char XML[] =
    "<node><interface name='" INTERFACE "'>"
    PROPERTY("Version", "u") PROPERTY("Status", "s") PROPERTY("TextDirection", "s")
    METHOD("GetLayout", IN("i") IN("i") IN("as") OUT("u") OUT("(ia{sv}av)"))
    METHOD("GetGroupProperties", IN("ai") IN("as") OUT("a(ia{sv})"))
    METHOD("GetProperty", IN("i") IN("s") OUT("v"))
    METHOD("Event", IN("i") IN("s") IN("v") IN("u"))
    METHOD("EventGroup", IN("a(isvu)") OUT("ai"))
    METHOD("AboutToShow", IN("i") OUT("b"))
    METHOD("AboutToShowGroup", IN("ai") OUT("ai") OUT("ai"))
    "<signal name='ItemsPropertiesUpdated'><arg type='a(ia{sv})'/><arg type='a(ias)'/></signal>"
    "</interface></node>";
/* clang-format on */

struct DbusMenu {
    App *app;
    guint registration;
    TrayItem items[TRAY_MOST_ITEMS]; /* As the panel knows them. */
    int count;
};

static bool has_item(const DbusMenu *menu, int id) {
    return id >= 0 && id < menu->count;
}

/* Defaults too, so that an update never has to take a property away. */
static GVariant *properties_of(const TrayItem *item) {
    const MenuEntry *entry = item->entry;
    GVariantDict all;
    g_variant_dict_init(&all, NULL);
    g_variant_dict_insert(&all, "type", "s", entry->label ? "standard" : "separator");
    g_variant_dict_insert(&all, "visible", "b", item->state != ENTRY_ABSENT);
    g_variant_dict_insert(&all, "enabled", "b", item->state != ENTRY_LOCKED);
    if (entry->label) {
        g_variant_dict_insert(&all, "label", "s", _(entry->label));
    }
    if (entry->label && !entry->run) {
        g_variant_dict_insert(&all, "children-display", "s", "submenu");
    }
    if (item->is_switch) {
        g_variant_dict_insert(&all, "toggle-type", "s", "checkmark");
        g_variant_dict_insert(&all, "toggle-state", "i", item->state == ENTRY_CHOSEN);
    }
    return g_variant_dict_end(&all);
}

/* A depth below 0 has no limit. */
static GVariant *layout_of(const DbusMenu *menu, int id, int depth) {
    GVariantBuilder children;
    g_variant_builder_init(&children, G_VARIANT_TYPE("av"));
    for (int child = id + 1; depth != 0 && child < menu->count; child++) {
        if (menu->items[child].parent == id) {
            g_variant_builder_add(&children, "v", layout_of(menu, child, MAX(depth, 0) - 1));
        }
    }
    return g_variant_new("(i@a{sv}av)", id, properties_of(&menu->items[id]), &children);
}

/* Each method gives its reply, or NULL if what it names is not there. */

static GVariant *get_layout(DbusMenu *menu, GVariant *arguments) {
    int id = 0;
    int depth = 0;
    g_variant_get(arguments, "(iias)", &id, &depth, NULL);
    return has_item(menu, id) ? g_variant_new("(u@(ia{sv}av))", 1, layout_of(menu, id, depth))
                              : NULL;
}

static GVariant *get_group_properties(DbusMenu *menu, GVariant *arguments) {
    g_autoptr(GVariant) list = g_variant_get_child_value(arguments, 0);
    gsize count = 0;
    const gint32 *ids = g_variant_get_fixed_array(list, &count, sizeof *ids);
    GVariantBuilder found;
    g_variant_builder_init(&found, G_VARIANT_TYPE("a(ia{sv})"));
    for (int id = 0; id < menu->count; id++) {
        bool is_named = count == 0;
        for (gsize i = 0; i < count; i++) {
            is_named |= ids[i] == id;
        }
        if (is_named) {
            g_variant_builder_add(&found, "(i@a{sv})", id, properties_of(&menu->items[id]));
        }
    }
    return g_variant_new("(a(ia{sv}))", &found);
}

static GVariant *get_item_property(DbusMenu *menu, GVariant *arguments) {
    int id = 0;
    const char *name = NULL;
    g_variant_get(arguments, "(i&s)", &id, &name);
    g_autoptr(GVariant) all = has_item(menu, id) ? properties_of(&menu->items[id]) : NULL;
    g_autoptr(GVariant) value = all ? g_variant_lookup_value(all, name, NULL) : NULL;
    return value ? g_variant_new("(v)", value) : NULL;
}

static bool handle(DbusMenu *menu, int id, const char *event) {
    if (!has_item(menu, id)) {
        return false;
    }
    const TrayItem *item = &menu->items[id];
    if (strcmp(event, "clicked") == 0 && item->entry->run &&
        (item->state == ENTRY_READY || item->state == ENTRY_CHOSEN)) {
        loop_catch_up(menu->app);
        item->entry->run(menu->app, item->entry->value);
        loop_hurry(menu->app);
    }
    return true;
}

static GVariant *take_event(DbusMenu *menu, GVariant *arguments) {
    int id = 0;
    const char *event = NULL;
    g_variant_get(arguments, "(i&svu)", &id, &event, NULL, NULL);
    return handle(menu, id, event) ? g_variant_new("()") : NULL;
}

static GVariant *take_events(DbusMenu *menu, GVariant *arguments) {
    g_autoptr(GVariantIter) events = NULL;
    int id = 0;
    const char *event = NULL;
    GVariantBuilder unknown;
    g_variant_builder_init(&unknown, G_VARIANT_TYPE("ai"));
    g_variant_get(arguments, "(a(isvu))", &events);
    while (g_variant_iter_next(events, "(i&svu)", &id, &event, NULL, NULL)) {
        if (!handle(menu, id, event)) {
            g_variant_builder_add(&unknown, "i", id);
        }
    }
    return g_variant_new("(ai)", &unknown);
}

static void on_call(GDBusConnection *bus, const char *sender, const char *path,
                    const char *interface, const char *method, GVariant *arguments,
                    GDBusMethodInvocation *call, void *menu) {
    static const struct {
        const char *name;
        GVariant *(*answer)(DbusMenu *menu, GVariant *arguments);
        const char *fixed_answer;
    } METHODS[] = {
        {"GetLayout", get_layout},
        {"GetGroupProperties", get_group_properties},
        {"GetProperty", get_item_property},
        {"Event", take_event},
        {"EventGroup", take_events},
        {"AboutToShow", NULL, "(false,)"},
        {"AboutToShowGroup", NULL, "(@ai [], @ai [])"},
    };
    (void)bus, (void)sender, (void)path, (void)interface;
    GVariant *reply = NULL;
    for (int i = 0; i < LENGTH_OF(METHODS); i++) {
        if (strcmp(method, METHODS[i].name) == 0) {
            reply = METHODS[i].answer ? METHODS[i].answer(menu, arguments)
                                      : g_variant_new_parsed(METHODS[i].fixed_answer);
        }
    }
    if (reply) {
        g_dbus_method_invocation_return_value(call, reply);
    } else {
        g_dbus_method_invocation_return_error_literal(call, G_DBUS_ERROR, G_DBUS_ERROR_INVALID_ARGS,
                                                      "there is no such item or property");
    }
}

static GVariant *on_get(GDBusConnection *bus, const char *sender, const char *path,
                        const char *interface, const char *name, GError **error, void *menu) {
    (void)bus, (void)sender, (void)path, (void)interface, (void)error, (void)menu;
    return strcmp(name, "Version") == 0
               ? g_variant_new_uint32(VERSION)
               : g_variant_new_string(strcmp(name, "Status") == 0 ? "normal" : "ltr");
}

DbusMenu *dbus_menu_new(App *app) {
    static const GDBusInterfaceVTable HANDLERS = {on_call, on_get};
    g_autoptr(GDBusNodeInfo) node = g_dbus_node_info_new_for_xml(XML, NULL);
    DbusMenu *menu = g_new0(DbusMenu, 1);
    menu->app = app;
    menu->count = tray_list_items(app, menu->items);
    menu->registration = g_dbus_connection_register_object(
        app->bus.connection, DBUS_MENU_PATH, node->interfaces[0], &HANDLERS, menu, NULL, NULL);
    return menu;
}

void dbus_menu_free(DbusMenu *menu) {
    g_dbus_connection_unregister_object(menu->app->bus.connection, menu->registration);
    g_free(menu);
}

void dbus_menu_update(DbusMenu *menu) {
    TrayItem items[TRAY_MOST_ITEMS];
    GVariant *changed[TRAY_MOST_ITEMS];
    int count = 0;
    tray_list_items(menu->app, items);
    for (int id = 0; id < menu->count; id++) {
        if (items[id].state != menu->items[id].state) {
            menu->items[id] = items[id];
            changed[count++] = g_variant_new("(i@a{sv})", id, properties_of(&items[id]));
        }
    }
    if (count > 0) {
        g_dbus_connection_emit_signal(
            menu->app->bus.connection, NULL, DBUS_MENU_PATH, INTERFACE, "ItemsPropertiesUpdated",
            g_variant_new("(@a(ia{sv})a(ias))", g_variant_new_array(NULL, changed, count), NULL),
            NULL);
    }
}
