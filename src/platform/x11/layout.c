/* From X11's windows to the desk's: what is in view, its visible frame, and what panels reserve. */
#include <string.h>

#include "platform/x11/windows.h"

/* Smaller windows are helpers that programs keep mapped. */
#define SMALLEST_WINDOW 8

static bool is_in_view(const Windows *windows, const Toplevel *window) {
    /* Some managers leave other workspaces' windows mapped. Those that show one workspace on each
     * monitor publish no work area, and do unmap them. */
    bool is_elsewhere =
        windows->has_work_area && window->has_desktop && window->desktop != windows->desktop;
    return window->is_mapped && !window->is_input_only && !window->is_minimised && !is_elsewhere;
}

/* Leaves out a shadow that the program draws, and a border that the manager keeps invisible. */
static Box visible_frame(const Toplevel *window) {
    Box frame = window->box;
    const uint32_t *shadow = window->shadow;
    if (window->has_decoration && !window->is_fullscreen) {
        float side = fmaxf(window->client_offset.x - (float)window->decoration[SIDE_LEFT], 0);
        frame.top += fmaxf(window->client_offset.y - (float)window->decoration[SIDE_TOP], 0);
        frame = (Box){frame.left + side, frame.top, frame.right - side, frame.bottom - side};
    }
    return (Box){frame.left + (float)shadow[SIDE_LEFT], frame.top + (float)shadow[SIDE_TOP],
                 frame.right - (float)shadow[SIDE_RIGHT],
                 frame.bottom - (float)shadow[SIDE_BOTTOM]};
}

static Box trim_of(const Toplevel *window) {
    const uint32_t *sides = window->decoration;
    return window->is_fullscreen ? (Box){0}
                                 : (Box){(float)sides[SIDE_LEFT], (float)sides[SIDE_TOP],
                                         (float)sides[SIDE_RIGHT], (float)sides[SIDE_BOTTOM]};
}

/* A window manager's own menus override no redirect. Old toolkits give theirs no type, but do ask
 * for what is under them to be saved, as only something brief would. */
static bool is_menu(const Toplevel *window) {
    bool is_brief = window->role == ROLE_PLAIN && window->overrides_redirect && window->saves_under;
    return !window->client && (window->role == ROLE_MENU || is_brief);
}

/* With no window manager, programs' windows have no WM_STATE. */
static bool is_managed(const Toplevel *window) {
    return window->client || (!window->overrides_redirect && !is_menu(window));
}

static bool describe(const Windows *windows, const Toplevel *window, DeskWindow *described) {
    *described = (DeskWindow){
        .id = window->client ? window->client : window->id,
        .kind = window->role == ROLE_DOCK ? WINDOW_PANEL
                : is_menu(window)         ? WINDOW_MENU
                                          : WINDOW_NORMAL,
        .frame = visible_frame(window),
        .is_focused = window->client && window->client == windows->active,
        .is_fullscreen = window->is_fullscreen,
        .wants_attention = window->is_urgent || window->demands_attention,
        .pid = (int)window->pid,
        .programs = {window->programs[0], window->programs[1]},
        .trim = trim_of(window),
    };
    return window->role != ROLE_IGNORED &&
           (is_managed(window) || described->kind != WINDOW_NORMAL) &&
           fminf(box_width(described->frame), box_height(described->frame)) >= SMALLEST_WINDOW;
}

/* A strut is measured from the edge of the root window, and may lie beside other monitors. */
static void reserve(const Toplevel *window, Box root, Screen *screen) {
    Box bounds = screen->bounds;
    Box *work = &screen->work;
    for (int side = 0; side < SIDE_COUNT; side++) {
        const uint32_t *partial = window->partial_strut;
        float depth = (float)(partial[side] ? partial[side] : window->strut[side]);
        bool is_upright = side <= SIDE_RIGHT;
        float from = (float)partial[SIDE_COUNT + 2 * side];
        float to = (float)partial[SIDE_COUNT + 2 * side + 1];
        bool is_beside = to <= from || (is_upright ? from < bounds.bottom && to >= bounds.top
                                                   : from < bounds.right && to >= bounds.left);
        Point middle = box_centre(bounds);
        if (depth == 0 || !is_beside) {
            continue;
        }
        if (side == SIDE_LEFT && depth < middle.x) {
            work->left = fmaxf(work->left, depth);
        } else if (side == SIDE_RIGHT && root.right - depth > middle.x) {
            work->right = fminf(work->right, root.right - depth);
        } else if (side == SIDE_TOP && depth < middle.y) {
            work->top = fmaxf(work->top, depth);
        } else if (side == SIDE_BOTTOM && root.bottom - depth > middle.y) {
            work->bottom = fminf(work->bottom, root.bottom - depth);
        }
    }
}

void windows_describe(const Windows *windows, Box root, Desk *desk) {
    for (int i = 0; i < desk->screen_count; i++) {
        Screen *screen = &desk->screens[i];
        screen->work = screen->logical = screen->bounds;
        /* It counts panels that are not windows, but is one box for all monitors. */
        Box area = windows->work_area;
        if (desk->screen_count == 1 && windows->has_work_area &&
            box_contains(area, box_centre(screen->bounds))) {
            Point from = box_clamp(screen->bounds, (Point){area.left, area.top});
            Point to = box_clamp(screen->bounds, (Point){area.right, area.bottom});
            screen->work = (Box){from.x, from.y, to.x, to.y};
        }
    }
    int count = 0;
    for (int i = (int)windows->stack->len - 1; i >= 0; i--) {
        const Toplevel *window = &g_array_index(windows->stack, Toplevel, i);
        if (!is_in_view(windows, window)) {
            continue;
        }
        for (int j = 0; j < desk->screen_count; j++) {
            reserve(window, root, &desk->screens[j]);
        }
        if (count < DESK_MAX_WINDOWS) {
            count += describe(windows, window, &desk->windows[DESK_MAX_WINDOWS - 1 - count]);
        }
    }
    memmove(desk->windows, desk->windows + DESK_MAX_WINDOWS - count, sizeof(DeskWindow) * count);
    desk->window_count = count;
}

xcb_window_t windows_cover_of(const Windows *windows, xcb_window_t ours) {
    for (int i = (int)windows->stack->len - 1; i >= 0; i--) {
        const Toplevel *window = &g_array_index(windows->stack, Toplevel, i);
        if (window->id == ours) {
            break;
        }
        if (window->is_mapped && is_managed(window)) {
            return window->id;
        }
    }
    return XCB_NONE;
}

int windows_list_of(const Windows *windows, int pid, uint32_t *ids, int room) {
    int count = 0;
    for (guint i = 0; i < windows->stack->len && count < room; i++) {
        const Toplevel *window = &g_array_index(windows->stack, Toplevel, i);
        if (window->client && window->role == ROLE_PLAIN && (int)window->pid == pid) {
            ids[count++] = window->client;
        }
    }
    return count;
}
