#include "core/desk.h"

#include <string.h>

/* Crowding is judged on a grid of points. Tiling layouts leave gaps, hence not all of them. */
#define CROWD_GRID 12
#define CROWDED_SHARE 0.88F

const Screen *desk_screen_named(const Desk *desk, const char *name) {
    for (int i = 0; i < desk->screen_count; i++) {
        if (strcmp(desk->screens[i].name, name) == 0) {
            return &desk->screens[i];
        }
    }
    return NULL;
}

const Screen *desk_screen_nearest(const Desk *desk, Point point) {
    const Screen *nearest = NULL;
    float least = INFINITY;
    for (int i = 0; i < desk->screen_count; i++) {
        float distance = point_distance(point, box_clamp(desk->screens[i].bounds, point));
        if (distance < least) {
            nearest = &desk->screens[i];
            least = distance;
        }
    }
    return nearest;
}

const DeskWindow *desk_window(const Desk *desk, uint32_t id) {
    for (int i = 0; i < desk->window_count; i++) {
        if (desk->windows[i].id == id) {
            return &desk->windows[i];
        }
    }
    return NULL;
}

const DeskWindow *desk_focused_window(const Desk *desk) {
    for (int i = 0; i < desk->window_count; i++) {
        if (desk->windows[i].is_focused && desk->windows[i].kind == WINDOW_NORMAL) {
            return &desk->windows[i];
        }
    }
    return NULL;
}

const DeskSlot *desk_slot(const Desk *desk, uint32_t id) {
    for (int i = 0; i < desk->slot_count; i++) {
        if (desk->slots[i].id == id) {
            return &desk->slots[i];
        }
    }
    return NULL;
}

/* FNV-1a. */
uint32_t desk_program_key(const char *name, size_t length) {
    uint32_t key = 2166136261U;
    for (size_t i = 0; i < length; i++) {
        uint32_t letter = (unsigned char)name[i];
        if (!strchr("-_. ", name[i])) {
            key =
                (key ^ (letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter)) * 16777619U;
        }
    }
    return key ? key : 1;
}

bool desk_is_fullscreen(const Desk *desk, const Screen *screen) {
    for (int i = desk->window_count - 1; i >= 0; i--) {
        const DeskWindow *window = &desk->windows[i];
        if (window->is_fullscreen && box_contains(window->frame, box_centre(screen->bounds))) {
            return true;
        }
        /* The user has switched to a window in front of it. */
        if (window->is_focused && box_contains(screen->bounds, box_centre(window->frame))) {
            return false;
        }
    }
    return false;
}

static bool is_under_window(const Desk *desk, Point point) {
    for (int i = 0; i < desk->window_count; i++) {
        if (desk->windows[i].kind == WINDOW_NORMAL && box_contains(desk->windows[i].frame, point)) {
            return true;
        }
    }
    return false;
}

bool desk_is_crowded(const Desk *desk, const Screen *screen) {
    Box work = screen->work;
    int covered = 0;
    for (int row = 0; row < CROWD_GRID; row++) {
        for (int column = 0; column < CROWD_GRID; column++) {
            Point point = {mix(work.left, work.right, ((float)column + 0.5F) / CROWD_GRID),
                           mix(work.top, work.bottom, ((float)row + 0.5F) / CROWD_GRID)};
            covered += is_under_window(desk, point);
        }
    }
    return (float)covered >= CROWDED_SHARE * CROWD_GRID * CROWD_GRID;
}

bool desk_has_menu_in(const Desk *desk, Box box) {
    for (int i = 0; i < desk->window_count; i++) {
        if (desk->windows[i].kind == WINDOW_MENU && box_overlaps(desk->windows[i].frame, box)) {
            return true;
        }
    }
    return false;
}

Box screen_logical(const Screen *screen) {
    return box_width(screen->logical) > 0 ? screen->logical : screen->bounds;
}

Point screen_to_logical(const Screen *screen, Point point) {
    return box_map(screen->bounds, screen_logical(screen), point);
}

Point screen_carry(const Screen *from, const Screen *to, Point point) {
    return box_map(screen_logical(to), to->bounds, screen_to_logical(from, point));
}
