/* The link to the X server: atoms, and replies that are waited for without blocking. */
#pragma once

#include <xcb/xcb.h>

#include "platform/platform.h"

/* A bit of an event's type. */
#define SENT_BY_A_CLIENT 0x80

typedef enum AtomId {
    ATOM_WM_CLASS,
    ATOM_WM_DELETE_WINDOW,
    ATOM_WM_HINTS,
    ATOM_WM_PROTOCOLS,
    ATOM_WM_STATE,
    ATOM_COMPTON_SHADOW,
    ATOM_GTK_FRAME_EXTENTS,
    ATOM_NET_ACTIVE_WINDOW,
    ATOM_NET_CLIENT_LIST,
    ATOM_NET_CURRENT_DESKTOP,
    ATOM_NET_FRAME_EXTENTS,
    ATOM_NET_WM_DESKTOP,
    ATOM_NET_WM_NAME,
    ATOM_NET_WM_PID,
    ATOM_NET_WM_STATE,
    ATOM_NET_WM_STATE_DEMANDS_ATTENTION,
    ATOM_NET_WM_STATE_FULLSCREEN,
    ATOM_NET_WM_STATE_HIDDEN,
    ATOM_NET_WM_STATE_SHADED,
    ATOM_NET_WM_STRUT,
    ATOM_NET_WM_STRUT_PARTIAL,
    ATOM_NET_WM_USER_TIME,
    ATOM_NET_WM_WINDOW_TYPE,
    ATOM_NET_WM_WINDOW_TYPE_COMBO,
    ATOM_NET_WM_WINDOW_TYPE_DESKTOP,
    ATOM_NET_WM_WINDOW_TYPE_DOCK,
    ATOM_NET_WM_WINDOW_TYPE_DROPDOWN_MENU,
    ATOM_NET_WM_WINDOW_TYPE_MENU,
    ATOM_NET_WM_WINDOW_TYPE_NOTIFICATION,
    ATOM_NET_WM_WINDOW_TYPE_POPUP_MENU,
    ATOM_NET_WM_WINDOW_TYPE_TOOLTIP,
    ATOM_NET_WORKAREA,
    ATOM_TEXT_URI_LIST,
    ATOM_UTF8_STRING,
    ATOM_XDND_ACTION_COPY,
    ATOM_XDND_AWARE,
    ATOM_XDND_DROP,
    ATOM_XDND_ENTER,
    ATOM_XDND_FINISHED,
    ATOM_XDND_LEAVE,
    ATOM_XDND_POSITION,
    ATOM_XDND_SELECTION,
    ATOM_XDND_STATUS,
    ATOM_XDND_TYPE_LIST,
    ATOM_COUNT,
} AtomId;

/* `reply` is NULL if the request failed, as it does when its window has gone. */
typedef void (*ReplyHandler)(void *owner, uint32_t subject, uint32_t detail, const void *reply);

typedef struct Connection {
    xcb_connection_t *xcb;
    xcb_screen_t *screen;
    xcb_atom_t atoms[ATOM_COUNT];
    xcb_atom_t compositor_selection;
    xcb_window_t overlay_parent; /* The root, or the stream window. */
    Point origin;                /* Where that is. */
    GQueue awaited;
    xcb_generic_event_t *held_event;
    void *held_reply;
    bool holds_reply;
} Connection;

/* From the root window's coordinates to the desk's. */
static inline Point connection_point(const Connection *connection, int16_t x, int16_t y) {
    return point_subtract((Point){x, y}, connection->origin);
}

bool connection_open(Connection *connection, GError **error);
void connection_close(Connection *connection);

void connection_await(Connection *connection, unsigned sequence, ReplyHandler handler, void *owner,
                      uint32_t subject, uint32_t detail);
/* Awaits a property. The handler gets the window as its subject and the atom as its detail. */
void connection_await_property(Connection *connection, xcb_window_t window, xcb_atom_t property,
                               ReplyHandler handler, void *owner);
/* Blocks until nothing is awaited. For start-up only. */
void connection_settle(Connection *connection);

/* Takes in what has come on the socket. */
void connection_read(Connection *connection);
/* Whether connection_next_event() has work. */
bool connection_has_input(Connection *connection);
/* Handles replies and returns events, in the order the server sent them. The caller frees it. */
xcb_generic_event_t *connection_next_event(Connection *connection);
/* What the server has yet to read. It reads nothing while another client has grabbed it. */
int connection_unread_bytes(const Connection *connection);
/* With more than this unread, a write may block. */
#define CONNECTION_ROOM_BYTES (96 * 1024)

/* Copies up to `room` 32-bit values, zeroes the rest and returns how many there were. */
int property_values(const xcb_get_property_reply_t *reply, uint32_t *values, int room);
