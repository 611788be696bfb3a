#include "platform/x11/monitors.h"

#include <string.h>
#include <xcb/randr.h>

#define PLAIN_DPI 96
#define DPI_RESOURCE "\nXft.dpi:"

static Monitors *arrived(void *owner) {
    Monitors *monitors = owner;
    monitors->awaited--;
    monitors->has_changed = true;
    return monitors;
}

static void on_name(void *owner, uint32_t index, uint32_t detail, const void *reply) {
    (void)detail;
    Monitors *monitors = arrived(owner);
    if (reply) {
        int length = MIN(xcb_get_atom_name_name_length(reply), SCREEN_NAME_BYTES / 3 - 1);
        g_autofree char *name = g_utf8_make_valid(xcb_get_atom_name_name(reply), length);
        g_strlcpy(monitors->list[index].name, name, SCREEN_NAME_BYTES);
    }
}

static void add_monitor(Monitors *monitors, const xcb_randr_monitor_info_t *it) {
    Connection *connection = monitors->connection;
    if (it->width == 0 || it->height == 0 || monitors->count == DESK_MAX_SCREENS) {
        return;
    }
    monitors->list[monitors->count].bounds =
        (Box){it->x, it->y, it->x + it->width, it->y + it->height};
    monitors->awaited++;
    connection_await(connection, xcb_get_atom_name(connection->xcb, it->name).sequence, on_name,
                     monitors, monitors->count++, 0);
}

static void on_monitors(void *owner, uint32_t subject, uint32_t detail, const void *reply) {
    (void)subject;
    (void)detail;
    Monitors *monitors = arrived(owner);
    monitors->count = 0;
    for (int primary = 1; reply && primary >= 0; primary--) {
        xcb_randr_monitor_info_iterator_t each = xcb_randr_get_monitors_monitors_iterator(reply);
        for (; each.rem > 0; xcb_randr_monitor_info_next(&each)) {
            if (each.data->primary == primary) {
                add_monitor(monitors, each.data);
            }
        }
    }
}

static void on_resources(void *owner, uint32_t subject, uint32_t detail, const void *reply) {
    (void)subject;
    (void)detail;
    Monitors *monitors = arrived(owner);
    g_autoptr(GString) text = g_string_new("\n");
    if (reply) {
        g_string_append_len(text, xcb_get_property_value(reply),
                            xcb_get_property_value_length(reply));
    }
    const char *line = strstr(text->str, DPI_RESOURCE);
    double dpi = line ? g_ascii_strtod(line + strlen(DPI_RESOURCE), NULL) : 0;
    monitors->scale = dpi > 0 ? clamp((float)dpi / PLAIN_DPI, 0.5F, 4) : 1;
}

static void ask_monitors(Monitors *monitors) {
    Connection *connection = monitors->connection;
    monitors->has_changed = true;
    if (monitors->randr_event) {
        monitors->awaited++;
        connection_await(
            connection,
            xcb_randr_get_monitors(connection->xcb, connection->screen->root, true).sequence,
            on_monitors, monitors, 0, 0);
    }
}

static void ask_scale(Monitors *monitors) {
    monitors->awaited++;
    connection_await_property(monitors->connection, monitors->connection->screen->root,
                              XCB_ATOM_RESOURCE_MANAGER, on_resources, monitors);
}

void monitors_init(Monitors *monitors, Connection *connection) {
    const xcb_screen_t *screen = connection->screen;
    const xcb_query_extension_reply_t *randr =
        xcb_get_extension_data(connection->xcb, &xcb_randr_id);
    *monitors =
        (Monitors){connection, .root = {0, 0, screen->width_in_pixels, screen->height_in_pixels}};
    if (randr && randr->present) {
        monitors->randr_event = randr->first_event;
        xcb_discard_reply(connection->xcb, xcb_randr_query_version(connection->xcb, 1, 5).sequence);
        xcb_randr_select_input(connection->xcb, screen->root,
                               XCB_RANDR_NOTIFY_MASK_SCREEN_CHANGE |
                                   XCB_RANDR_NOTIFY_MASK_CRTC_CHANGE);
    }
    ask_monitors(monitors);
    ask_scale(monitors);
}

void monitors_handle(Monitors *monitors, const xcb_generic_event_t *event) {
    const xcb_configure_notify_event_t *configure = (const void *)event;
    const xcb_property_notify_event_t *property = (const void *)event;
    xcb_window_t root = monitors->connection->screen->root;
    int type = event->response_type;
    if (type == XCB_CONFIGURE_NOTIFY && configure->window == root) {
        monitors->root = (Box){0, 0, configure->width, configure->height};
        ask_monitors(monitors);
    } else if (type == XCB_PROPERTY_NOTIFY && property->atom == XCB_ATOM_RESOURCE_MANAGER) {
        ask_scale(monitors);
    } else if (monitors->randr_event && (type == monitors->randr_event ||
                                         type == monitors->randr_event + XCB_RANDR_NOTIFY)) {
        ask_monitors(monitors);
    }
}

void monitors_describe(const Monitors *monitors, Desk *desk) {
    desk->screens[0] = (Screen){"screen", monitors->root};
    memcpy(desk->screens, monitors->list, sizeof(Screen) * monitors->count);
    desk->screen_count = MAX(monitors->count, 1);
    for (int i = 0; i < desk->screen_count; i++) {
        desk->screens[i].scale = monitors->scale;
    }
}
