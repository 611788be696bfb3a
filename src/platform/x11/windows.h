/* The root window's children, in stacking order, followed by events alone. */
#pragma once

#include "platform/x11/connection.h"

enum {
    SIDE_LEFT,
    SIDE_RIGHT,
    SIDE_TOP,
    SIDE_BOTTOM,
    SIDE_COUNT
};
#define STRUT_VALUES 12

typedef enum WindowRole {
    ROLE_PLAIN,
    ROLE_DOCK,
    ROLE_MENU,
    ROLE_IGNORED,
} WindowRole;

typedef struct Toplevel {
    xcb_window_t id;
    xcb_window_t client; /* The program's own window, at or inside it, if it is managed. */
    Box box;
    bool is_mapped;
    bool overrides_redirect;
    bool saves_under;
    bool is_input_only;

    WindowRole role;
    bool is_minimised;
    bool is_fullscreen;
    bool is_urgent;
    bool demands_attention;
    bool awaits_state;
    bool has_desktop;
    uint32_t desktop;
    uint32_t pid;
    uint32_t programs[2];
    uint32_t shadow[SIDE_COUNT];
    bool has_decoration;
    uint32_t decoration[SIDE_COUNT];
    Point client_offset;
    uint32_t strut[SIDE_COUNT];
    uint32_t partial_strut[STRUT_VALUES];
} Toplevel;

typedef struct Windows {
    Connection *connection;
    GArray *stack; /* Toplevel, bottom to top. */
    xcb_window_t active;
    uint32_t desktop;
    bool has_work_area;
    Box work_area;
    int awaited; /* Replies that are still to come. */
    bool has_changed;
} Windows;

void windows_init(Windows *windows, Connection *connection);
void windows_finish(Windows *windows);
/* Returns whether a window moved in a way that must be reported before the next event. */
bool windows_handle(Windows *windows, const xcb_generic_event_t *event);

/* Fills in the desk's windows, and the work areas of the screens that it has. */
void windows_describe(const Windows *windows, Box root, Desk *desk);
int windows_list_of(const Windows *windows, int pid, uint32_t *ids, int room);
/* Asks the window manager, as a pager would. */
bool windows_raise(const Windows *windows, xcb_window_t client);
/* The topmost managed window, unless `ours` is already above it. */
xcb_window_t windows_cover_of(const Windows *windows, xcb_window_t ours);
