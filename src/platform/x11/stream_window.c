#include "platform/x11/stream_window.h"

#include <string.h>
#include <unistd.h>

#include "platform/x11/drops.h"

#define WM_CLASS STREAM_APP_ID "\0" STREAM_APP_ID

/* As the ICCCM lays them out. */
typedef struct Hints {
    uint32_t flags;
    uint32_t takes_input;
    uint32_t rest[7];
} Hints;

typedef struct SizeHints {
    uint32_t flags;
    uint32_t obsolete[4];
    uint32_t least_width;
    uint32_t least_height;
    uint32_t rest[11];
} SizeHints;

#define HAS_INPUT_HINT 1U
#define HAS_LEAST_SIZE 16U

static void label(const StreamWindow *window, float scale) {
    const Connection *connection = window->images->connection;
    const xcb_atom_t *atoms = connection->atoms;
    const char *host = g_get_host_name();
    uint32_t least = (uint32_t)(STREAM_LEAST_SIDE * scale);
    const struct {
        xcb_atom_t name;
        xcb_atom_t type;
        uint8_t format;
        uint32_t bytes;
        const void *value;
    } properties[] = {
        {XCB_ATOM_WM_CLASS, XCB_ATOM_STRING, 8, sizeof WM_CLASS, WM_CLASS},
        {XCB_ATOM_WM_NAME, XCB_ATOM_STRING, 8, strlen(STREAM_TITLE), STREAM_TITLE},
        {atoms[ATOM_NET_WM_NAME], atoms[ATOM_UTF8_STRING], 8, strlen(STREAM_TITLE), STREAM_TITLE},
        {XCB_ATOM_WM_CLIENT_MACHINE, XCB_ATOM_STRING, 8, strlen(host), host},
        {atoms[ATOM_NET_WM_PID], XCB_ATOM_CARDINAL, 32, 4, &(uint32_t){getpid()}},
        {atoms[ATOM_WM_PROTOCOLS], XCB_ATOM_ATOM, 32, 4, &atoms[ATOM_WM_DELETE_WINDOW]},
        {XCB_ATOM_WM_NORMAL_HINTS, XCB_ATOM_WM_SIZE_HINTS, 32, sizeof(SizeHints),
         &(SizeHints){HAS_LEAST_SIZE, .least_width = least, .least_height = least}},
        /* Managers heed one or the other of these, and leave the keyboard where it is. */
        {XCB_ATOM_WM_HINTS, XCB_ATOM_WM_HINTS, 32, sizeof(Hints), &(Hints){HAS_INPUT_HINT, false}},
        {atoms[ATOM_NET_WM_USER_TIME], XCB_ATOM_CARDINAL, 32, 4, &(uint32_t){0}},
    };
    for (int i = 0; i < LENGTH_OF(properties); i++) {
        xcb_change_property(connection->xcb, XCB_PROP_MODE_REPLACE, window->id, properties[i].name,
                            properties[i].type, properties[i].format,
                            properties[i].bytes * 8 / properties[i].format, properties[i].value);
    }
    drops_invite(connection, window->id);
}

/* With alpha even over a colour, so that a recorder keeps its window when the background changes.
 */
static void create(StreamWindow *window, uint32_t background, float scale) {
    Connection *connection = window->images->connection;
    const xcb_screen_t *screen = connection->screen;
    xcb_visualid_t argb = window->images->argb_visual;
    xcb_visualid_t visual = argb ? argb : screen->root_visual;
    window->id = connection->overlay_parent = xcb_generate_id(connection->xcb);
    window->colormap = xcb_generate_id(connection->xcb);
    if (window->size.x == 0) {
        window->size = (Point){roundf(STREAM_WIDTH * scale), roundf(STREAM_HEIGHT * scale)};
    }
    xcb_create_colormap(connection->xcb, XCB_COLORMAP_ALLOC_NONE, window->colormap, screen->root,
                        visual);
    xcb_create_window(
        connection->xcb, argb ? 32 : screen->root_depth, window->id, screen->root, 0, 0,
        (uint16_t)window->size.x, (uint16_t)window->size.y, 0, XCB_WINDOW_CLASS_INPUT_OUTPUT,
        visual, XCB_CW_BACK_PIXEL | XCB_CW_BORDER_PIXEL | XCB_CW_EVENT_MASK | XCB_CW_COLORMAP,
        (uint32_t[]){background, 0, XCB_EVENT_MASK_STRUCTURE_NOTIFY, window->colormap});
    label(window, scale);
    xcb_map_window(connection->xcb, window->id);
}

void stream_window_update(StreamWindow *window, bool blends, float scale) {
    xcb_connection_t *xcb = window->images->connection->xcb;
    uint32_t background = window->wish.background;
    background = background == STREAM_CLEAR && !blends ? STREAM_GREEN : background;
    if (window->wish.is_open && !window->id) {
        create(window, background, scale);
    } else if (window->wish.is_open) {
        xcb_change_window_attributes(xcb, window->id, XCB_CW_BACK_PIXEL, &background);
        xcb_clear_area(xcb, false, window->id, 0, 0, 0, 0);
    } else if (window->id) {
        xcb_destroy_window(xcb, window->id);
        xcb_free_colormap(xcb, window->colormap);
        window->id = XCB_NONE;
    }
}

static void on_origin(void *owner, uint32_t subject, uint32_t detail, const void *reply) {
    (void)subject;
    (void)detail;
    const xcb_translate_coordinates_reply_t *origin = reply;
    if (origin) {
        ((Connection *)owner)->origin = (Point){origin->dst_x, origin->dst_y};
    }
}

/* An event's own position may be within the manager's frame. */
static void ask_for_origin(const StreamWindow *window) {
    Connection *connection = window->images->connection;
    xcb_translate_coordinates_cookie_t cookie =
        xcb_translate_coordinates(connection->xcb, window->id, connection->screen->root, 0, 0);
    connection_await(connection, cookie.sequence, on_origin, connection, 0, 0);
}

bool stream_window_handle(StreamWindow *window, const xcb_generic_event_t *event) {
    const xcb_configure_notify_event_t *configure = (const void *)event;
    const xcb_client_message_event_t *message = (const void *)event;
    const xcb_atom_t *atoms = window->images->connection->atoms;
    int type = event->response_type & ~SENT_BY_A_CLIENT;
    if (!window->id) {
        return false;
    }
    if ((type == XCB_CONFIGURE_NOTIFY || type == XCB_MAP_NOTIFY) &&
        configure->window == window->id) {
        ask_for_origin(window);
    }
    if (event->response_type == XCB_CONFIGURE_NOTIFY && configure->window == window->id) {
        Point size = {configure->width, configure->height};
        window->has_changed |= point_distance(size, window->size) > 0;
        window->size = size;
    }
    return type == XCB_CLIENT_MESSAGE && message->window == window->id &&
           message->type == atoms[ATOM_WM_PROTOCOLS] &&
           message->data.data32[0] == atoms[ATOM_WM_DELETE_WINDOW];
}

void stream_window_describe(StreamWindow *window, Desk *desk) {
    Box bounds = {0, 0, window->size.x, window->size.y};
    desk->screens[0] = (Screen){STREAM_SCREEN_NAME, bounds, bounds, desk->screens[0].scale, bounds};
    desk->screen_count = window->id ? 1 : 0;
    window->has_changed = false;
}
