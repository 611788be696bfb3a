#include "platform/wayland/client.h"
#include "protocols/cursor-shape.h"

static const struct {
    uint32_t shape;
    const char *names[4]; /* In a theme, best first. */
} SHAPES[] = {
    [CURSOR_ARROW] = {WP_CURSOR_SHAPE_DEVICE_V1_SHAPE_DEFAULT, {"default", "arrow", "left_ptr"}},
    [CURSOR_HAND] = {WP_CURSOR_SHAPE_DEVICE_V1_SHAPE_POINTER, {"pointer", "hand1", "left_ptr"}},
    [CURSOR_GRABBING] = {WP_CURSOR_SHAPE_DEVICE_V1_SHAPE_GRABBING,
                         {"grabbing", "fleur", "left_ptr"}},
};

static void show_from_theme(Client *client) {
    Cursor *cursor = &client->cursor;
    const CursorPicture *picture = &cursor->pictures[cursor->shape];
    WaylandImage *image = (WaylandImage *)cursor->images[cursor->shape];
    if (!image || image->extent.bytes == 0) {
        return;
    }
    if (!cursor->surface) {
        cursor->surface = wl_compositor_create_surface(client->globals.compositor);
    }
    int scale = cursor->scale;
    int width = (picture->width + scale - 1) / scale * scale;
    int height = (picture->height + scale - 1) / scale * scale;
    wl_surface_set_buffer_scale(cursor->surface, scale);
    wl_surface_attach(cursor->surface,
                      buffers_cut(&client->buffers, image, (Box){0, 0, width, height}), 0, 0);
    wl_surface_damage_buffer(cursor->surface, 0, 0, width, height);
    wl_surface_commit(cursor->surface);
    wl_pointer_set_cursor(client->pointer.proxy, client->pointer.enter_serial, cursor->surface,
                          picture->hot_x / scale, picture->hot_y / scale);
}

static gboolean on_loaded(void *data) {
    Client *client = data;
    Cursor *cursor = &client->cursor;
    g_thread_join(g_steal_pointer(&cursor->loader));
    for (int i = CURSOR_ARROW; i < CURSOR_SHAPE_COUNT; i++) {
        CursorPicture *picture = &cursor->pictures[i];
        g_clear_pointer(&cursor->images[i], image_unref);
        if (picture->pixels) {
            cursor->images[i] = platform_upload(
                &client->platform, (Pixels){picture->pixels, picture->width, picture->height});
        }
        g_clear_pointer(&picture->pixels, g_free);
    }
    if (client->pointer.over) {
        cursor_show(client, cursor->shape);
    }
    return G_SOURCE_REMOVE;
}

/* On a thread of its own, since it reads the disk. */
static void *load_theme(void *data) {
    Cursor *cursor = &((Client *)data)->cursor;
    for (int i = CURSOR_ARROW; i < CURSOR_SHAPE_COUNT; i++) {
        cursor->pictures[i] = cursor_theme_load(SHAPES[i].names, cursor->scale);
    }
    g_idle_add(on_loaded, data);
    return NULL;
}

static void show_by_name(Client *client) {
    Cursor *cursor = &client->cursor;
    if (!cursor->device) {
        cursor->device = wp_cursor_shape_manager_v1_get_pointer(client->globals.cursor_shapes,
                                                                client->pointer.proxy);
    }
    wp_cursor_shape_device_v1_set_shape(cursor->device, client->pointer.enter_serial,
                                        SHAPES[cursor->shape].shape);
}

void cursor_show(Client *client, CursorShape shape) {
    Cursor *cursor = &client->cursor;
    int scale = MIN((int)ceilf(client->pointer.over->screen.scale), IMAGE_MARGIN);
    cursor->shape = shape;
    if (client->globals.cursor_shapes) {
        show_by_name(client);
    } else if (!cursor->loader && scale == cursor->scale) {
        show_from_theme(client);
    } else if (!cursor->loader) {
        cursor->scale = scale;
        cursor->loader = g_thread_new("cursors", load_theme, client);
    }
}

void cursor_finish(Client *client) {
    Cursor *cursor = &client->cursor;
    if (cursor->loader) {
        g_thread_join(cursor->loader);
        g_idle_remove_by_data(client);
    }
    g_clear_pointer(&cursor->device, wp_cursor_shape_device_v1_destroy);
    g_clear_pointer(&cursor->surface, wl_surface_destroy);
    for (int i = CURSOR_ARROW; i < CURSOR_SHAPE_COUNT; i++) {
        image_unref(cursor->images[i]);
        g_free(cursor->pictures[i].pixels);
    }
    *cursor = (Cursor){0};
}
