#include "platform/x11/connection.h"

#include <glib/gi18n.h>
#include <linux/sockios.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <xcb/xcbext.h>

/* In 32-bit units. The resource database is the only long one. */
#define LONGEST_PROPERTY 65536
/* xcb waits while over a quarter of the socket's buffer is unread. Linux grants twice what is
 * asked, up to 416 KiB by default. */
#define SEND_BUFFER_BYTES (208 * 1024)

static const char *const ATOM_NAMES[ATOM_COUNT] = {
    [ATOM_WM_CLASS] = "WM_CLASS",
    [ATOM_WM_DELETE_WINDOW] = "WM_DELETE_WINDOW",
    [ATOM_WM_HINTS] = "WM_HINTS",
    [ATOM_WM_PROTOCOLS] = "WM_PROTOCOLS",
    [ATOM_WM_STATE] = "WM_STATE",
    [ATOM_COMPTON_SHADOW] = "_COMPTON_SHADOW",
    [ATOM_GTK_FRAME_EXTENTS] = "_GTK_FRAME_EXTENTS",
    [ATOM_NET_ACTIVE_WINDOW] = "_NET_ACTIVE_WINDOW",
    [ATOM_NET_CLIENT_LIST] = "_NET_CLIENT_LIST",
    [ATOM_NET_CURRENT_DESKTOP] = "_NET_CURRENT_DESKTOP",
    [ATOM_NET_FRAME_EXTENTS] = "_NET_FRAME_EXTENTS",
    [ATOM_NET_WM_DESKTOP] = "_NET_WM_DESKTOP",
    [ATOM_NET_WM_NAME] = "_NET_WM_NAME",
    [ATOM_NET_WM_PID] = "_NET_WM_PID",
    [ATOM_NET_WM_STATE] = "_NET_WM_STATE",
    [ATOM_NET_WM_STATE_DEMANDS_ATTENTION] = "_NET_WM_STATE_DEMANDS_ATTENTION",
    [ATOM_NET_WM_STATE_FULLSCREEN] = "_NET_WM_STATE_FULLSCREEN",
    [ATOM_NET_WM_STATE_HIDDEN] = "_NET_WM_STATE_HIDDEN",
    [ATOM_NET_WM_STATE_SHADED] = "_NET_WM_STATE_SHADED",
    [ATOM_NET_WM_STRUT] = "_NET_WM_STRUT",
    [ATOM_NET_WM_STRUT_PARTIAL] = "_NET_WM_STRUT_PARTIAL",
    [ATOM_NET_WM_USER_TIME] = "_NET_WM_USER_TIME",
    [ATOM_NET_WM_WINDOW_TYPE] = "_NET_WM_WINDOW_TYPE",
    [ATOM_NET_WM_WINDOW_TYPE_COMBO] = "_NET_WM_WINDOW_TYPE_COMBO",
    [ATOM_NET_WM_WINDOW_TYPE_DESKTOP] = "_NET_WM_WINDOW_TYPE_DESKTOP",
    [ATOM_NET_WM_WINDOW_TYPE_DOCK] = "_NET_WM_WINDOW_TYPE_DOCK",
    [ATOM_NET_WM_WINDOW_TYPE_DROPDOWN_MENU] = "_NET_WM_WINDOW_TYPE_DROPDOWN_MENU",
    [ATOM_NET_WM_WINDOW_TYPE_MENU] = "_NET_WM_WINDOW_TYPE_MENU",
    [ATOM_NET_WM_WINDOW_TYPE_NOTIFICATION] = "_NET_WM_WINDOW_TYPE_NOTIFICATION",
    [ATOM_NET_WM_WINDOW_TYPE_POPUP_MENU] = "_NET_WM_WINDOW_TYPE_POPUP_MENU",
    [ATOM_NET_WM_WINDOW_TYPE_TOOLTIP] = "_NET_WM_WINDOW_TYPE_TOOLTIP",
    [ATOM_NET_WORKAREA] = "_NET_WORKAREA",
    [ATOM_TEXT_URI_LIST] = "text/uri-list",
    [ATOM_UTF8_STRING] = "UTF8_STRING",
    [ATOM_XDND_ACTION_COPY] = "XdndActionCopy",
    [ATOM_XDND_AWARE] = "XdndAware",
    [ATOM_XDND_DROP] = "XdndDrop",
    [ATOM_XDND_ENTER] = "XdndEnter",
    [ATOM_XDND_FINISHED] = "XdndFinished",
    [ATOM_XDND_LEAVE] = "XdndLeave",
    [ATOM_XDND_POSITION] = "XdndPosition",
    [ATOM_XDND_SELECTION] = "XdndSelection",
    [ATOM_XDND_STATUS] = "XdndStatus",
    [ATOM_XDND_TYPE_LIST] = "XdndTypeList",
};

typedef struct Awaited {
    unsigned sequence;
    ReplyHandler handler;
    void *owner;
    uint32_t subject;
    uint32_t detail;
} Awaited;

static void on_atom(void *owner, uint32_t subject, uint32_t detail, const void *reply) {
    (void)subject;
    (void)detail;
    *(xcb_atom_t *)owner = reply ? ((const xcb_intern_atom_reply_t *)reply)->atom : XCB_NONE;
}

static void intern(Connection *connection, const char *name, xcb_atom_t *atom) {
    unsigned sequence = xcb_intern_atom(connection->xcb, false, strlen(name), name).sequence;
    connection_await(connection, sequence, on_atom, atom, 0, 0);
}

bool connection_open(Connection *connection, GError **error) {
    const char *display = g_getenv("DISPLAY");
    if (!display || !*display) {
        g_set_error(error, PLATFORM_ERROR, 0,
                    _("there is no display (DISPLAY is not set); start Perch in a desktop session, "
                      "or see it with `perch demo`"));
        return false;
    }
    int number = 0;
    *connection = (Connection){.xcb = xcb_connect(display, &number)};
    if (xcb_connection_has_error(connection->xcb)) {
        g_set_error(error, PLATFORM_ERROR, 0,
                    _("cannot open the X display %s; check DISPLAY and XAUTHORITY"), display);
        xcb_disconnect(connection->xcb);
        return false;
    }
    xcb_screen_iterator_t screens = xcb_setup_roots_iterator(xcb_get_setup(connection->xcb));
    for (int i = 0; i < number; i++) {
        xcb_screen_next(&screens);
    }
    connection->screen = screens.data;
    connection->overlay_parent = screens.data->root;
    setsockopt(xcb_get_file_descriptor(connection->xcb), SOL_SOCKET, SO_SNDBUF,
               &(int){SEND_BUFFER_BYTES}, sizeof(int));

    g_autofree char *selection = g_strdup_printf("_NET_WM_CM_S%d", number);
    intern(connection, selection, &connection->compositor_selection);
    for (int i = 0; i < ATOM_COUNT; i++) {
        intern(connection, ATOM_NAMES[i], &connection->atoms[i]);
    }
    connection_settle(connection);
    return true;
}

void connection_close(Connection *connection) {
    g_queue_clear_full(&connection->awaited, g_free);
    free(connection->held_event);
    free(connection->held_reply);
    xcb_disconnect(connection->xcb);
}

void connection_await(Connection *connection, unsigned sequence, ReplyHandler handler, void *owner,
                      uint32_t subject, uint32_t detail) {
    Awaited *awaited = g_new(Awaited, 1);
    *awaited = (Awaited){sequence, handler, owner, subject, detail};
    g_queue_push_tail(&connection->awaited, awaited);
}

void connection_await_property(Connection *connection, xcb_window_t window, xcb_atom_t property,
                               ReplyHandler handler, void *owner) {
    xcb_get_property_cookie_t cookie = xcb_get_property(connection->xcb, false, window, property,
                                                        XCB_ATOM_ANY, 0, LONGEST_PROPERTY);
    connection_await(connection, cookie.sequence, handler, owner, window, property);
}

static void handle_reply(Connection *connection, void *reply) {
    g_autofree Awaited *awaited = g_queue_pop_head(&connection->awaited);
    awaited->handler(awaited->owner, awaited->subject, awaited->detail, reply);
    free(reply);
}

void connection_settle(Connection *connection) {
    const Awaited *next = NULL;
    while ((next = g_queue_peek_head(&connection->awaited))) {
        handle_reply(connection, xcb_wait_for_reply(connection->xcb, next->sequence, NULL));
    }
}

bool connection_has_input(Connection *connection) {
    const Awaited *next = g_queue_peek_head(&connection->awaited);
    if (next && !connection->holds_reply) {
        connection->holds_reply =
            xcb_poll_for_reply(connection->xcb, next->sequence, &connection->held_reply, NULL);
    }
    if (!connection->held_event) {
        connection->held_event = xcb_poll_for_queued_event(connection->xcb);
    }
    return connection->holds_reply || connection->held_event;
}

void connection_read(Connection *connection) {
    if (!connection->held_event) {
        connection->held_event = xcb_poll_for_event(connection->xcb);
    }
}

xcb_generic_event_t *connection_next_event(Connection *connection) {
    while (connection_has_input(connection) && connection->holds_reply) {
        const Awaited *next = g_queue_peek_head(&connection->awaited);
        const xcb_generic_event_t *event = connection->held_event;
        if (event && (int)(event->full_sequence - next->sequence) < 0) {
            break;
        }
        connection->holds_reply = false;
        handle_reply(connection, g_steal_pointer(&connection->held_reply));
    }
    return g_steal_pointer(&connection->held_event);
}

int connection_unread_bytes(const Connection *connection) {
    int unread = 0;
    ioctl(xcb_get_file_descriptor(connection->xcb), SIOCOUTQ, &unread);
    return unread;
}

int property_values(const xcb_get_property_reply_t *reply, uint32_t *values, int room) {
    int count = reply && reply->format == 32 ? MIN((int)reply->value_len, room) : 0;
    memset(values, 0, sizeof *values * room);
    if (count > 0) {
        memcpy(values, xcb_get_property_value(reply), sizeof *values * count);
    }
    return count;
}
