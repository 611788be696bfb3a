#include <wayland-cursor.h>

#include "platform/wayland/client.h"
#include "protocols/cursor-shape.h"

#define USUAL_SIZE 24
#define LARGEST_SIZE 256

static const struct {
    uint32_t shape;
    const char *names[3]; /* In a theme, best first. */
} SHAPES[] = {
    [CURSOR_ARROW] = {WP_CURSOR_SHAPE_DEVICE_V1_SHAPE_DEFAULT, {"default", "arrow", "left_ptr"}},
    [CURSOR_HAND] = {WP_CURSOR_SHAPE_DEVICE_V1_SHAPE_POINTER, {"pointer", "hand1", "left_ptr"}},
    [CURSOR_GRABBING] = {WP_CURSOR_SHAPE_DEVICE_V1_SHAPE_GRABBING,
                         {"grabbing", "fleur", "left_ptr"}},
};

static void show_from_theme(Client *client) {
    Cursor *cursor = &client->cursor;
    struct wl_cursor *found = NULL;
    for (int i = 0; cursor->theme && !found && i < LENGTH_OF(SHAPES[0].names); i++) {
        found = wl_cursor_theme_get_cursor(cursor->theme, SHAPES[cursor->shape].names[i]);
    }
    if (!found) {
        return;
    }
    struct wl_cursor_image *image = found->images[0];
    /* A theme may lack the size that was asked for, and a buffer must be whole logical pixels. */
    int scale = image->width % cursor->scale || image->height % cursor->scale ? 1 : cursor->scale;
    wl_surface_set_buffer_scale(cursor->surface, scale);
    wl_surface_attach(cursor->surface, wl_cursor_image_get_buffer(image), 0, 0);
    wl_surface_damage_buffer(cursor->surface, 0, 0, (int)image->width, (int)image->height);
    wl_surface_commit(cursor->surface);
    wl_pointer_set_cursor(client->pointer.proxy, client->pointer.enter_serial, cursor->surface,
                          (int)image->hotspot_x / scale, (int)image->hotspot_y / scale);
}

static gboolean on_loaded(void *data) {
    Client *client = data;
    client->cursor.theme = g_thread_join(g_steal_pointer(&client->cursor.loader));
    if (client->pointer.over && client->cursor.shape != CURSOR_UNSET) {
        show_from_theme(client);
    }
    return G_SOURCE_REMOVE;
}

/* On a thread of its own, since it reads the disk. */
static void *load_theme(void *data) {
    Client *client = data;
    const char *wish = g_getenv("XCURSOR_SIZE");
    gint64 size = wish ? g_ascii_strtoll(wish, NULL, 10) : 0;
    size = size > 0 && size <= LARGEST_SIZE ? size : USUAL_SIZE;
    struct wl_cursor_theme *theme = wl_cursor_theme_load(
        g_getenv("XCURSOR_THEME"), (int)size * client->cursor.scale, client->globals.shm);
    g_idle_add(on_loaded, client);
    return theme;
}

void cursor_show(Client *client, CursorShape shape) {
    Cursor *cursor = &client->cursor;
    const Globals *globals = &client->globals;
    cursor->shape = shape;
    if (globals->cursor_shapes) {
        if (!cursor->device) {
            cursor->device = wp_cursor_shape_manager_v1_get_pointer(globals->cursor_shapes,
                                                                    client->pointer.proxy);
        }
        wp_cursor_shape_device_v1_set_shape(cursor->device, client->pointer.enter_serial,
                                            SHAPES[shape].shape);
    } else if (cursor->surface) {
        show_from_theme(client);
    } else {
        cursor->surface = wl_compositor_create_surface(globals->compositor);
        cursor->scale = (int)ceilf(client->pointer.over->screen.scale);
        cursor->loader = g_thread_new("cursors", load_theme, client);
    }
}

void cursor_finish(Client *client) {
    Cursor *cursor = &client->cursor;
    if (cursor->loader) {
        cursor->theme = g_thread_join(g_steal_pointer(&cursor->loader));
        g_idle_remove_by_data(client);
    }
    g_clear_pointer(&cursor->device, wp_cursor_shape_device_v1_destroy);
    g_clear_pointer(&cursor->surface, wl_surface_destroy);
    g_clear_pointer(&cursor->theme, wl_cursor_theme_destroy);
}
