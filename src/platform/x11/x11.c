#include "platform/x11/x11.h"

#include <glib/gi18n.h>
#include <stdlib.h>
#include <xcb/shape.h>

#include "platform/x11/activity.h"
#include "platform/x11/drops.h"
#include "platform/x11/keyboard.h"
#include "platform/x11/monitors.h"
#include "platform/x11/mouse.h"
#include "platform/x11/overlay.h"
#include "platform/x11/stream_window.h"
#include "platform/x11/windows.h"

/* A flood of events gives way to the frame clock after this many. */
#define EVENTS_PER_TURN 256
/* So many frames that upload nothing fit in the socket without asking how full it is. */
#define LIGHT_FRAMES 7
#define LIGHT_SPRITES 32

typedef struct X11 {
    Platform platform;
    Connection connection;
    Windows windows;
    Monitors monitors;
    UserActivity activity;
    Mouse mouse;
    Keyboard keyboard;
    Drops drops;
    Images images;
    Overlay *overlays[DESK_MAX_SCREENS];
    StreamWindow stream;
    bool can_blend;
    uint8_t selection_event;
    int unchecked_frames;
    GSource *source;
} X11;

typedef struct X11Source {
    GSource source;
    X11 *x11;
    void *fd_tag;
} X11Source;

static void drop_overlay(X11 *x11, int screen) {
    if (x11->overlays[screen]) {
        overlay_free(g_steal_pointer(&x11->overlays[screen]));
        mouse_lose_window(&x11->mouse);
    }
}

static void describe_desk(X11 *x11) {
    monitors_describe(&x11->monitors, &x11->platform.desk);
    windows_describe(&x11->windows, x11->monitors.root, &x11->platform.desk);
    if (x11->platform.is_streaming) {
        stream_window_describe(&x11->stream, &x11->platform.desk);
    }
    x11->windows.has_changed = x11->monitors.has_changed = false;
}

static void publish_desk(X11 *x11) {
    const Desk *desk = &x11->platform.desk;
    bool lost_overlay = false;
    describe_desk(x11);
    for (int i = 0; i < DESK_MAX_SCREENS; i++) {
        Overlay *overlay = x11->overlays[i];
        if (overlay &&
            (i >= desk->screen_count || !overlay_fits(overlay, desk->screens[i].bounds))) {
            drop_overlay(x11, i);
            lost_overlay = true;
        } else if (overlay && !x11->platform.is_streaming &&
                   windows_cover_of(&x11->windows, overlay_window(overlay))) {
            overlay_stack_above(overlay, windows_cover_of(&x11->windows, XCB_NONE));
        }
    }
    x11->platform.listener.desk_changed(x11->platform.listener.user_data);
    if (lost_overlay) {
        x11->platform.listener.images_lost(x11->platform.listener.user_data);
    }
}

static void start_afresh(X11 *x11) {
    bool blends = x11->can_blend && x11->stream.wish.background == STREAM_CLEAR;
    x11->platform.abilities.blends = blends;
    for (int i = 0; i < DESK_MAX_SCREENS; i++) {
        drop_overlay(x11, i);
    }
    stream_window_update(&x11->stream, blends, x11->monitors.scale);
}

static void on_compositor(void *owner, uint32_t subject, uint32_t detail, const void *reply) {
    (void)subject;
    (void)detail;
    X11 *x11 = owner;
    const xcb_get_selection_owner_reply_t *selection = reply;
    bool blends = selection && selection->owner != XCB_NONE && x11->images.argb_visual;
    if (blends == x11->can_blend) {
        return;
    }
    x11->can_blend = blends;
    start_afresh(x11);
    if (x11->source) {
        x11->platform.listener.images_lost(x11->platform.listener.user_data);
    }
}

static void ask_for_compositor(X11 *x11) {
    Connection *connection = &x11->connection;
    xcb_get_selection_owner_cookie_t cookie =
        xcb_get_selection_owner(connection->xcb, connection->compositor_selection);
    connection_await(connection, cookie.sequence, on_compositor, x11, 0, 0);
}

static void handle(X11 *x11, const xcb_generic_event_t *event) {
    int type = event->response_type;
    Input key;
    if (type >= XCB_BUTTON_PRESS && type <= XCB_LEAVE_NOTIFY) {
        mouse_handle(&x11->mouse, (const void *)event);
    } else if (keyboard_handle(&x11->keyboard, event, &key)) {
        x11->platform.listener.input(x11->platform.listener.user_data, key);
    } else if (type == x11->selection_event) {
        ask_for_compositor(x11);
    } else if (stream_window_handle(&x11->stream, event)) {
        x11->platform.listener.input(x11->platform.listener.user_data,
                                     (Input){INPUT_CLOSE, x11->activity.position, TAKES_NO_CLICKS});
    }
    for (int i = 0; type == XCB_EXPOSE && i < DESK_MAX_SCREENS; i++) {
        if (x11->overlays[i]) {
            overlay_expose(x11->overlays[i], (const void *)event);
        }
    }
    activity_handle(&x11->activity, event);
    drops_handle(&x11->drops, event);
    monitors_handle(&x11->monitors, event);
    if (windows_handle(&x11->windows, event) && x11->monitors.awaited == 0) {
        publish_desk(x11);
    }
}

static gboolean prepare(GSource *source, int *timeout) {
    X11 *x11 = ((X11Source *)source)->x11;
    xcb_flush(x11->connection.xcb);
    Time due = activity_next_due(&x11->activity);
    *timeout = due == TIME_NEVER ? -1 : (int)MAX((due - g_source_get_time(source) + 999) / 1000, 0);
    return *timeout == 0 || connection_has_input(&x11->connection) ||
           xcb_connection_has_error(x11->connection.xcb);
}

static gboolean check(GSource *source) {
    return g_source_get_time(source) >= activity_next_due(&((X11Source *)source)->x11->activity);
}

static gboolean dispatch(GSource *source, GSourceFunc callback, void *user_data) {
    (void)callback;
    (void)user_data;
    X11 *x11 = ((X11Source *)source)->x11;
    GIOCondition condition = g_source_query_unix_fd(source, ((X11Source *)source)->fd_tag);
    if (condition) {
        connection_read(&x11->connection);
    }
    xcb_generic_event_t *event = NULL;
    for (int i = 0; i < EVENTS_PER_TURN && (event = connection_next_event(&x11->connection)); i++) {
        handle(x11, event);
        free(event);
    }
    /* xcb learns of a hang-up only after the last events, which is too late to stop a restart. */
    if (condition & G_IO_HUP || xcb_connection_has_error(x11->connection.xcb)) {
        x11->platform.listener.display_lost(x11->platform.listener.user_data);
        return G_SOURCE_REMOVE;
    }
    activity_run(&x11->activity, g_source_get_time(source));
    /* A window that is half known would be reported as something that it is not. */
    if ((x11->windows.has_changed || x11->monitors.has_changed || x11->stream.has_changed) &&
        x11->windows.awaited == 0 && x11->monitors.awaited == 0) {
        publish_desk(x11);
    }
    return G_SOURCE_CONTINUE;
}

static void attach_to_loop(X11 *x11) {
    static GSourceFuncs functions = {prepare, check, dispatch};
    X11Source *source = (X11Source *)g_source_new(&functions, sizeof *source);
    source->x11 = x11;
    source->fd_tag = g_source_add_unix_fd(&source->source,
                                          xcb_get_file_descriptor(x11->connection.xcb), G_IO_IN);
    x11->source = &source->source;
    g_source_attach(x11->source, NULL);
}

static bool require_extensions(X11 *x11, GError **error) {
    xcb_connection_t *xcb = x11->connection.xcb;
    const struct {
        xcb_extension_t *id;
        const char *name;
    } needed[] = {{&xcb_render_id, "RENDER"}, {&xcb_shape_id, "SHAPE"}, {&xcb_xfixes_id, "XFIXES"}};
    for (int i = 0; i < LENGTH_OF(needed); i++) {
        const xcb_query_extension_reply_t *extension = xcb_get_extension_data(xcb, needed[i].id);
        if (!extension || !extension->present) {
            g_set_error(error, PLATFORM_ERROR, 0,
                        _("the X server lacks the %s extension; enable it"), needed[i].name);
            return false;
        }
    }
    x11->selection_event = xcb_get_extension_data(xcb, &xcb_xfixes_id)->first_event;
    xcb_discard_reply(xcb, xcb_xfixes_query_version(xcb, 5, 0).sequence);
    return true;
}

static void follow_desktop(X11 *x11) {
    Connection *connection = &x11->connection;
    xcb_window_t root = connection->screen->root;
    uint32_t mask = XCB_EVENT_MASK_STRUCTURE_NOTIFY | XCB_EVENT_MASK_SUBSTRUCTURE_NOTIFY |
                    XCB_EVENT_MASK_PROPERTY_CHANGE;
    xcb_change_window_attributes(connection->xcb, root, XCB_CW_EVENT_MASK, &mask);
    xcb_xfixes_select_selection_input(connection->xcb, root, connection->compositor_selection,
                                      XCB_XFIXES_SELECTION_EVENT_MASK_SET_SELECTION_OWNER |
                                          XCB_XFIXES_SELECTION_EVENT_MASK_SELECTION_WINDOW_DESTROY |
                                          XCB_XFIXES_SELECTION_EVENT_MASK_SELECTION_CLIENT_CLOSE);
    ask_for_compositor(x11);
    windows_init(&x11->windows, connection);
    monitors_init(&x11->monitors, connection);
    activity_init(&x11->activity, connection, &x11->platform.listener);
    connection_settle(connection);
    describe_desk(x11);
}

static Platform *x11_open(const PlatformListener *listener, GError **error) {
    g_autofree X11 *x11 = g_new0(X11, 1);
    x11->platform.ops = &X11_PLATFORM;
    x11->platform.listener = *listener;
    x11->mouse =
        (Mouse){&x11->platform, &x11->connection, &x11->activity, x11->overlays, TAKES_NO_CLICKS};
    x11->keyboard.connection = &x11->connection;
    x11->keyboard.listener = &x11->platform.listener;
    x11->stream.images = &x11->images;
    x11->drops = (Drops){&x11->connection, &x11->platform.listener, x11->overlays};
    if (!connection_open(&x11->connection, error)) {
        return NULL;
    }
    if (!require_extensions(x11, error) || !images_init(&x11->images, &x11->connection, error)) {
        connection_close(&x11->connection);
        return NULL;
    }
    follow_desktop(x11);
    x11->platform.abilities.sees_windows = true;
    x11->platform.abilities.takes_hotkeys = true;
    x11->platform.abilities.sees_pointer = x11->activity.pointer.counter != XCB_NONE;
    x11->platform.abilities.sees_typing = x11->activity.keyboard.counter != XCB_NONE;
    attach_to_loop(x11);
    return &((X11 *)g_steal_pointer(&x11))->platform;
}

static void x11_close(Platform *platform) {
    X11 *x11 = (X11 *)platform;
    g_source_destroy(x11->source);
    g_source_unref(x11->source);
    for (int i = 0; i < DESK_MAX_SCREENS; i++) {
        g_clear_pointer(&x11->overlays[i], overlay_free);
    }
    images_finish(&x11->images);
    windows_finish(&x11->windows);
    connection_close(&x11->connection);
    g_free(x11);
}

static Image *x11_upload(Platform *platform, Pixels pixels) {
    X11 *x11 = (X11 *)platform;
    x11->unchecked_frames = 0;
    return &images_upload(&x11->images, pixels, platform->abilities.blends)->image;
}

static void x11_discard(Image *image) {
    images_discard(&((X11 *)image->platform)->images, (X11Image *)image);
}

static bool x11_is_ready(Platform *platform) {
    X11 *x11 = (X11 *)platform;
    if (x11->unchecked_frames > 0) {
        x11->unchecked_frames--;
        return true;
    }
    bool is_ready = connection_unread_bytes(&x11->connection) < CONNECTION_ROOM_BYTES / 4;
    x11->unchecked_frames = is_ready ? LIGHT_FRAMES : 0;
    return is_ready;
}

static void x11_present(Platform *platform, const Sprite *sprites, int count) {
    X11 *x11 = (X11 *)platform;
    bool is_used[DESK_MAX_SCREENS] = {0};
    x11->unchecked_frames = count > LIGHT_SPRITES ? 0 : x11->unchecked_frames;
    for (int i = 0; i < count; i++) {
        is_used[sprites[i].screen] = true;
        Overlay **overlay = &x11->overlays[sprites[i].screen];
        if (*overlay) {
            continue;
        }
        *overlay = overlay_new(&x11->images, platform->desk.screens[sprites[i].screen].bounds,
                               platform->abilities.blends);
        /* Just above the programs' windows, and so below menus and a screen locker. */
        xcb_window_t topmost = windows_cover_of(&x11->windows, XCB_NONE);
        if (topmost && !platform->is_streaming) {
            overlay_stack_above(*overlay, topmost);
        }
    }
    for (int i = 0; i < platform->desk.screen_count; i++) {
        /* The window that a drag began on has the pointer, wherever the pet has gone. */
        if (is_used[i] || (x11->overlays[i] && x11->activity.is_held && count > 0)) {
            overlay_present(x11->overlays[i], i, sprites, count);
        } else {
            drop_overlay(x11, i);
        }
    }
    xcb_flush(x11->connection.xcb);
}

static void x11_locate_pointer(Platform *platform, PointerFound found, void *user_data) {
    activity_locate_pointer(&((X11 *)platform)->activity, found, user_data);
}

static void x11_follow_user(Platform *platform, bool follows) {
    activity_follow(&((X11 *)platform)->activity, follows);
}

static void x11_want_hotkeys(Platform *platform, const Key *keys, int count) {
    keyboard_want_hotkeys(&((X11 *)platform)->keyboard, keys, count);
}

static HotkeyFault x11_check_hotkey(Platform *platform, Key key) {
    return keyboard_check_hotkey(&((X11 *)platform)->keyboard, key);
}

static void x11_capture_input(Platform *platform, bool captures) {
    X11 *x11 = (X11 *)platform;
    mouse_capture(&x11->mouse, captures);
    keyboard_capture(&x11->keyboard, captures);
    xcb_flush(x11->connection.xcb);
}

static int x11_list_windows_of(Platform *platform, int pid, uint32_t *ids, int room) {
    return windows_list_of(&((X11 *)platform)->windows, pid, ids, room);
}

static bool x11_raise_window(Platform *platform, uint32_t id) {
    return windows_raise(&((X11 *)platform)->windows, id);
}

static void x11_stream(Platform *platform, StreamWish wish) {
    X11 *x11 = (X11 *)platform;
    platform->is_streaming = true;
    x11->stream.wish = wish;
    start_afresh(x11);
    describe_desk(x11);
}

const PlatformOps X11_PLATFORM = {
    .name = "x11",
    .open = x11_open,
    .close = x11_close,
    .upload = x11_upload,
    .discard = x11_discard,
    .is_ready = x11_is_ready,
    .present = x11_present,
    .locate_pointer = x11_locate_pointer,
    .follow_user = x11_follow_user,
    .want_hotkeys = x11_want_hotkeys,
    .check_hotkey = x11_check_hotkey,
    .capture_input = x11_capture_input,
    .list_windows_of = x11_list_windows_of,
    .raise_window = x11_raise_window,
    .stream = x11_stream,
};
