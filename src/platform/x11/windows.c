#include "platform/x11/windows.h"

#include <string.h>

/* Window managers nest the program's window this deep in a frame, at most. */
#define DEEPEST_CLIENT 2
/* Among the flags that WM_HINTS begins with. */
#define URGENCY_HINT (1U << 8)

static const AtomId CLIENT_PROPERTIES[] = {
    ATOM_NET_WM_WINDOW_TYPE, ATOM_NET_WM_STATE, ATOM_NET_WM_DESKTOP,       ATOM_GTK_FRAME_EXTENTS,
    ATOM_NET_FRAME_EXTENTS,  ATOM_NET_WM_STRUT, ATOM_NET_WM_STRUT_PARTIAL, ATOM_NET_WM_PID,
    ATOM_WM_HINTS,           ATOM_WM_CLASS,
};
static const AtomId ROOT_PROPERTIES[] = {ATOM_NET_ACTIVE_WINDOW, ATOM_NET_CURRENT_DESKTOP,
                                         ATOM_NET_WORKAREA};

static Toplevel *at(const Windows *windows, int index) {
    return &g_array_index(windows->stack, Toplevel, index);
}

static int index_of(const Windows *windows, xcb_window_t id) {
    int index = (int)windows->stack->len - 1;
    while (index >= 0 && at(windows, index)->id != id) {
        index--;
    }
    return index;
}

static Toplevel *find(const Windows *windows, xcb_window_t id) {
    int index = index_of(windows, id);
    return index < 0 ? NULL : at(windows, index);
}

static void await(Windows *windows, Toplevel *window, unsigned sequence, ReplyHandler handler,
                  uint32_t detail) {
    windows->awaited++;
    connection_await(windows->connection, sequence, handler, windows, window->id, detail);
}

/* Every handler begins with this. NULL means that the window has gone. */
static Toplevel *arrived(Windows *windows, xcb_window_t id) {
    windows->awaited--;
    windows->has_changed = true;
    return find(windows, id);
}

static bool lists(const Windows *windows, const xcb_get_property_reply_t *reply, AtomId atom) {
    uint32_t values[32];
    int count = property_values(reply, values, LENGTH_OF(values));
    while (count > 0 && values[count - 1] != windows->connection->atoms[atom]) {
        count--;
    }
    return count > 0;
}

static WindowRole role_of(const Windows *windows, const xcb_get_property_reply_t *types) {
    static const struct {
        AtomId type;
        WindowRole role;
    } ROLES[] = {
        {ATOM_NET_WM_WINDOW_TYPE_DOCK, ROLE_DOCK},
        {ATOM_NET_WM_WINDOW_TYPE_MENU, ROLE_MENU},
        {ATOM_NET_WM_WINDOW_TYPE_POPUP_MENU, ROLE_MENU},
        {ATOM_NET_WM_WINDOW_TYPE_DROPDOWN_MENU, ROLE_MENU},
        {ATOM_NET_WM_WINDOW_TYPE_COMBO, ROLE_MENU},
        {ATOM_NET_WM_WINDOW_TYPE_DESKTOP, ROLE_IGNORED},
        {ATOM_NET_WM_WINDOW_TYPE_NOTIFICATION, ROLE_IGNORED},
        {ATOM_NET_WM_WINDOW_TYPE_TOOLTIP, ROLE_IGNORED},
    };
    for (int i = 0; i < LENGTH_OF(ROLES); i++) {
        if (lists(windows, types, ROLES[i].type)) {
            return ROLES[i].role;
        }
    }
    return ROLE_PLAIN;
}

static bool hints_urgency(const xcb_get_property_reply_t *hints) {
    uint32_t flags = 0;
    property_values(hints, &flags, 1);
    return flags & URGENCY_HINT;
}

/* WM_CLASS is two names, each ended by a NUL. */
static void read_class(Toplevel *window, const xcb_get_property_reply_t *reply) {
    const char *name = xcb_get_property_value(reply);
    size_t left = xcb_get_property_value_length(reply);
    for (int i = 0; i < LENGTH_OF(window->programs); i++) {
        size_t length = strnlen(name, left);
        size_t taken = MIN(length + 1, left);
        window->programs[i] = length > 0 ? desk_program_key(name, length) : 0;
        name += taken;
        left -= taken;
    }
}

static void on_property(void *owner, uint32_t id, uint32_t property, const void *reply) {
    Windows *windows = owner;
    Toplevel *window = arrived(windows, id);
    if (!window || !reply) {
        return;
    }
    switch (property) {
    case ATOM_NET_WM_WINDOW_TYPE:
        window->role = role_of(windows, reply);
        break;
    case ATOM_NET_WM_STATE:
        window->awaits_state = false;
        /* A window that is rolled up counts as hidden, yet its title bar is there. */
        window->is_minimised = lists(windows, reply, ATOM_NET_WM_STATE_HIDDEN) &&
                               !lists(windows, reply, ATOM_NET_WM_STATE_SHADED);
        window->is_fullscreen = lists(windows, reply, ATOM_NET_WM_STATE_FULLSCREEN);
        window->demands_attention = lists(windows, reply, ATOM_NET_WM_STATE_DEMANDS_ATTENTION);
        break;
    case ATOM_WM_HINTS:
        window->is_urgent = hints_urgency(reply);
        break;
    case ATOM_WM_CLASS:
        read_class(window, reply);
        break;
    case ATOM_NET_WM_DESKTOP:
        window->has_desktop =
            property_values(reply, &window->desktop, 1) == 1 && window->desktop != UINT32_MAX;
        break;
    case ATOM_NET_WM_PID:
        property_values(reply, &window->pid, 1);
        break;
    case ATOM_GTK_FRAME_EXTENTS:
        property_values(reply, window->shadow, SIDE_COUNT);
        break;
    case ATOM_NET_FRAME_EXTENTS:
        window->has_decoration = property_values(reply, window->decoration, SIDE_COUNT) > 0;
        break;
    case ATOM_NET_WM_STRUT:
        property_values(reply, window->strut, SIDE_COUNT);
        break;
    default:
        property_values(reply, window->partial_strut, STRUT_VALUES);
    }
}

static void on_client_offset(void *owner, uint32_t id, uint32_t detail, const void *reply) {
    (void)detail;
    const xcb_translate_coordinates_reply_t *offset = reply;
    Toplevel *window = arrived(owner, id);
    if (window && offset) {
        window->client_offset = (Point){offset->dst_x, offset->dst_y};
    }
}

static unsigned get_property(const Windows *windows, xcb_window_t id, AtomId property) {
    const Connection *connection = windows->connection;
    return xcb_get_property(connection->xcb, false, id, connection->atoms[property], XCB_ATOM_ANY,
                            0, 32)
        .sequence;
}

static void ask_property(Windows *windows, Toplevel *window, AtomId property) {
    xcb_window_t client = window->client ? window->client : window->id;
    window->awaits_state |= property == ATOM_NET_WM_STATE;
    await(windows, window, get_property(windows, client, property), on_property, property);
    if (property == ATOM_NET_FRAME_EXTENTS || property == ATOM_NET_WM_STATE) {
        await(
            windows, window,
            xcb_translate_coordinates(windows->connection->xcb, client, window->id, 0, 0).sequence,
            on_client_offset, 0);
    }
}

static void ask_all_properties(Windows *windows, Toplevel *window) {
    uint32_t mask = XCB_EVENT_MASK_PROPERTY_CHANGE;
    xcb_change_window_attributes(windows->connection->xcb,
                                 window->client ? window->client : window->id, XCB_CW_EVENT_MASK,
                                 &mask);
    for (int i = 0; i < LENGTH_OF(CLIENT_PROPERTIES); i++) {
        ask_property(windows, window, CLIENT_PROPERTIES[i]);
    }
}

/* By the ICCCM, the program's window is the one that has WM_STATE. */
static void on_wm_state(void *owner, uint32_t id, uint32_t candidate, const void *reply) {
    const xcb_get_property_reply_t *state = reply;
    Toplevel *window = arrived(owner, id);
    if (window && state && state->type != XCB_NONE && window->client != candidate) {
        window->client = candidate;
        ask_all_properties(owner, window);
    }
}

static bool is_ours(const Windows *windows, xcb_window_t id) {
    const xcb_setup_t *setup = xcb_get_setup(windows->connection->xcb);
    return (id & ~setup->resource_id_mask) == setup->resource_id_base;
}

static void seek_client(Windows *windows, Toplevel *window, xcb_window_t candidate, int depth);

static void on_children(void *owner, uint32_t id, uint32_t depth, const void *reply) {
    Toplevel *window = arrived(owner, id);
    for (int i = 0; window && reply && i < xcb_query_tree_children_length(reply); i++) {
        /* To follow the stream window here would replace the events that it has asked for. */
        if (window->client != window->id && !is_ours(owner, xcb_query_tree_children(reply)[i])) {
            seek_client(owner, window, xcb_query_tree_children(reply)[i], (int)depth + 1);
        }
    }
}

static void seek_client(Windows *windows, Toplevel *window, xcb_window_t candidate, int depth) {
    await(windows, window, get_property(windows, candidate, ATOM_WM_STATE), on_wm_state, candidate);
    if (depth < DEEPEST_CLIENT) {
        await(windows, window, xcb_query_tree(windows->connection->xcb, candidate).sequence,
              on_children, depth);
    }
}

static void on_attributes(void *owner, uint32_t id, uint32_t detail, const void *reply) {
    (void)detail;
    const xcb_get_window_attributes_reply_t *attributes = reply;
    Toplevel *window = arrived(owner, id);
    if (!window || !attributes) {
        return;
    }
    window->overrides_redirect = attributes->override_redirect;
    window->saves_under = attributes->save_under;
    window->is_input_only = attributes->_class == XCB_WINDOW_CLASS_INPUT_ONLY;
    window->is_mapped = attributes->map_state != XCB_MAP_STATE_UNMAPPED;
    if (window->is_mapped && !window->is_input_only) {
        ask_all_properties(owner, window);
    }
    /* One that is minimised or on another workspace can still be raised. */
    if (!window->is_input_only) {
        seek_client(owner, window, id, 0);
    }
}

static Box outer_box(int x, int y, int width, int height, int border) {
    return (Box){x, y, x + width + 2 * border, y + height + 2 * border};
}

static void on_geometry(void *owner, uint32_t id, uint32_t detail, const void *reply) {
    (void)detail;
    const xcb_get_geometry_reply_t *it = reply;
    Toplevel *window = arrived(owner, id);
    if (window && it) {
        window->box = outer_box(it->x, it->y, it->width, it->height, it->border_width);
    }
}

static void examine(Windows *windows, Toplevel *window) {
    xcb_connection_t *xcb = windows->connection->xcb;
    if (!is_ours(windows, window->id)) {
        await(windows, window, xcb_get_geometry(xcb, window->id).sequence, on_geometry, 0);
        await(windows, window, xcb_get_window_attributes(xcb, window->id).sequence, on_attributes,
              0);
    }
}

static void forget(Windows *windows, xcb_window_t id) {
    int index = index_of(windows, id);
    if (index >= 0) {
        g_array_remove_index(windows->stack, index);
    }
}

static Toplevel *add_on_top(Windows *windows, xcb_window_t id) {
    if (!find(windows, id)) {
        g_array_append_val(windows->stack, ((Toplevel){.id = id}));
    }
    return find(windows, id);
}

static void on_tree(void *owner, uint32_t id, uint32_t detail, const void *reply) {
    (void)id;
    (void)detail;
    for (int i = 0; reply && i < xcb_query_tree_children_length(reply); i++) {
        examine(owner, add_on_top(owner, xcb_query_tree_children(reply)[i]));
    }
}

static void on_root_property(void *owner, uint32_t root, uint32_t atom, const void *reply) {
    (void)root;
    Windows *windows = owner;
    const xcb_atom_t *atoms = windows->connection->atoms;
    uint32_t values[4];
    int count = property_values(reply, values, 4);
    if (atom == atoms[ATOM_NET_ACTIVE_WINDOW]) {
        windows->active = values[0];
    } else if (atom == atoms[ATOM_NET_CURRENT_DESKTOP]) {
        windows->desktop = values[0];
    } else {
        windows->has_work_area = count == 4;
        windows->work_area = outer_box((int16_t)values[0], (int16_t)values[1], (uint16_t)values[2],
                                       (uint16_t)values[3], 0);
    }
    windows->awaited--;
    windows->has_changed = true;
}

static void ask_root_property(Windows *windows, xcb_atom_t atom) {
    Connection *connection = windows->connection;
    windows->awaited++;
    connection_await_property(connection, connection->screen->root, atom, on_root_property,
                              windows);
}

void windows_init(Windows *windows, Connection *connection) {
    *windows = (Windows){connection, g_array_new(false, false, sizeof(Toplevel))};
    xcb_window_t root = connection->screen->root;
    connection_await(connection, xcb_query_tree(connection->xcb, root).sequence, on_tree, windows,
                     root, 0);
    for (int i = 0; i < LENGTH_OF(ROOT_PROPERTIES); i++) {
        ask_root_property(windows, connection->atoms[ROOT_PROPERTIES[i]]);
    }
}

void windows_finish(Windows *windows) {
    g_array_unref(windows->stack);
}

static void on_root_change(Windows *windows, xcb_atom_t atom) {
    const xcb_atom_t *atoms = windows->connection->atoms;
    for (int i = 0; i < LENGTH_OF(ROOT_PROPERTIES); i++) {
        if (atom == atoms[ROOT_PROPERTIES[i]]) {
            ask_root_property(windows, atom);
        }
    }
    /* A frame may be mapped before the program's window is in it. */
    for (guint i = 0; atom == atoms[ATOM_NET_CLIENT_LIST] && i < windows->stack->len; i++) {
        if (at(windows, (int)i)->is_mapped && !at(windows, (int)i)->client) {
            examine(windows, at(windows, (int)i));
        }
    }
}

static void on_property_change(Windows *windows, const xcb_property_notify_event_t *event) {
    if (event->window == windows->connection->screen->root) {
        on_root_change(windows, event->atom);
        return;
    }
    for (int i = 0; i < LENGTH_OF(CLIENT_PROPERTIES); i++) {
        bool is_wanted = event->atom == windows->connection->atoms[CLIENT_PROPERTIES[i]];
        for (guint j = 0; is_wanted && j < windows->stack->len; j++) {
            Toplevel *window = at(windows, (int)j);
            if (window->client == event->window || window->id == event->window) {
                ask_property(windows, window, CLIENT_PROPERTIES[i]);
            }
        }
    }
}

/* Puts a window just above `sibling`, which is XCB_NONE for the bottom. */
static void restack(Windows *windows, xcb_window_t id, xcb_window_t sibling) {
    const Toplevel *found = find(windows, id);
    if (found && id != sibling) {
        Toplevel window = *found;
        forget(windows, id);
        g_array_insert_val(windows->stack, index_of(windows, sibling) + 1, window);
    }
}

static bool on_configure(Windows *windows, const xcb_configure_notify_event_t *event) {
    restack(windows, event->window, event->above_sibling);
    Toplevel *window = find(windows, event->window);
    if (!window) {
        return false;
    }
    Box old = window->box;
    window->box = outer_box(event->x, event->y, event->width, event->height, event->border_width);
    /* Two moves reported as one would look like a jump. A resize or a change of state waits
     * for its reason, lest a window that is going fullscreen knock the pet off its perch. */
    return window->is_mapped && box_width(old) == box_width(window->box) &&
           box_height(old) == box_height(window->box) && !window->is_minimised &&
           !window->awaits_state;
}

bool windows_handle(Windows *windows, const xcb_generic_event_t *event) {
    const xcb_reparent_notify_event_t *reparent = (const void *)event;
    /* All the events that count here name their window in this place. */
    xcb_window_t id = reparent->window;
    Toplevel *window = find(windows, id);
    bool is_urgent = false;
    /* What other programs send, with the top bit set, is not the server's word. */
    switch (event->response_type) {
    case XCB_PROPERTY_NOTIFY:
        on_property_change(windows, (const void *)event);
        return false;
    case XCB_CREATE_NOTIFY:
        add_on_top(windows, id);
        break;
    case XCB_DESTROY_NOTIFY:
        forget(windows, id);
        break;
    case XCB_REPARENT_NOTIFY:
        forget(windows, id);
        if (reparent->parent == windows->connection->screen->root) {
            add_on_top(windows, id);
        }
        break;
    case XCB_MAP_NOTIFY:
        examine(windows, add_on_top(windows, id));
        break;
    case XCB_UNMAP_NOTIFY:
        if (window) {
            window->is_mapped = false;
        }
        break;
    case XCB_CONFIGURE_NOTIFY:
        is_urgent = on_configure(windows, (const void *)event);
        break;
    case XCB_CIRCULATE_NOTIFY:
        if (window) {
            bool is_on_top =
                ((const xcb_circulate_notify_event_t *)event)->place == XCB_PLACE_ON_TOP;
            restack(windows, id,
                    is_on_top ? at(windows, (int)windows->stack->len - 1)->id : XCB_NONE);
        }
        break;
    default:
        return false;
    }
    /* Under Xwayland our own windows move and change size with each frame. */
    if (event->response_type == XCB_CONFIGURE_NOTIFY && is_ours(windows, id)) {
        return false;
    }
    windows->has_changed = true;
    return is_urgent;
}

static void ask_manager(const Connection *connection, xcb_window_t about, AtomId type,
                        uint32_t value) {
    xcb_client_message_event_t message = {XCB_CLIENT_MESSAGE, 32, .window = about,
                                          .type = connection->atoms[type],
                                          .data.data32 = {value, XCB_CURRENT_TIME}};
    xcb_send_event(connection->xcb, false, connection->screen->root,
                   XCB_EVENT_MASK_SUBSTRUCTURE_NOTIFY | XCB_EVENT_MASK_SUBSTRUCTURE_REDIRECT,
                   (const char *)&message);
}

bool windows_raise(const Windows *windows, xcb_window_t client) {
    enum {
        FROM_PAGER = 2
    };
    const Connection *connection = windows->connection;
    for (int i = 0; client && i < (int)windows->stack->len; i++) {
        const Toplevel *window = at(windows, i);
        if (window->client != client) {
            continue;
        }
        if (window->has_desktop && window->desktop != windows->desktop) {
            ask_manager(connection, connection->screen->root, ATOM_NET_CURRENT_DESKTOP,
                        window->desktop);
        }
        ask_manager(connection, client, ATOM_NET_ACTIVE_WINDOW, FROM_PAGER);
        return true;
    }
    return false;
}
