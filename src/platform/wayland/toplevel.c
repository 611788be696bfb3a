/* The stream window on Wayland: a patch of background, stretched. To the rest of the back end it
 * is an output, whose layer is its subsurface. It takes all the input itself. */
#include "platform/wayland/client.h"
#include "protocols/viewporter.h"
#include "protocols/xdg-decoration-unstable-v1.h"
#include "protocols/xdg-shell.h"

/* Software renderers stretch a single pixel a little short of the window's edge. */
#define PATCH_SIDE 64

static Image *upload_patch(Client *client, uint32_t colour) {
    uint32_t pixels[PATCH_SIDE * PATCH_SIDE];
    for (int i = 0; i < LENGTH_OF(pixels); i++) {
        pixels[i] = colour;
    }
    return platform_upload(&client->platform, (Pixels){pixels, PATCH_SIDE, PATCH_SIDE});
}

static void paint(Client *client) {
    Toplevel *window = &client->toplevel;
    int width = (int)window->output->mode.x;
    int height = (int)window->output->mode.y;
    struct wl_buffer *patch = buffers_cut(&client->buffers, (WaylandImage *)window->background,
                                          (Box){0, 0, PATCH_SIDE, PATCH_SIDE});
    xdg_surface_set_window_geometry(window->xdg, 0, 0, width, height);
    wp_viewport_set_destination(window->viewport, width, height);
    wl_surface_attach(window->surface, patch, 0, 0);
    wl_surface_damage(window->surface, 0, 0, width, height);
    wl_surface_commit(window->surface);
}

static void on_configure(void *data, struct xdg_surface *xdg, uint32_t serial) {
    Client *client = data;
    Toplevel *window = &client->toplevel;
    client->outputs_have_changed |= point_distance(window->output->mode, window->next_size) > 0;
    window->output->mode = window->next_size;
    window->is_configured = true;
    xdg_surface_ack_configure(xdg, serial);
    paint(client);
}

/* A side of 0 is ours to choose. */
static void on_size(void *data, UNUSED struct xdg_toplevel *role, int32_t width, int32_t height,
                    UNUSED struct wl_array *states) {
    Point *size = &((Client *)data)->toplevel.next_size;
    *size = (Point){width > 0 ? (float)width : size->x, height > 0 ? (float)height : size->y};
}

static void on_close(void *client, UNUSED struct xdg_toplevel *role) {
    client_tell(client, (Input){INPUT_CLOSE, .target = TAKES_NO_CLICKS});
}

static void on_ping(UNUSED void *data, struct xdg_wm_base *shell, uint32_t serial) {
    xdg_wm_base_pong(shell, serial);
}

static void on_enter(void *data, UNUSED struct wl_surface *surface, struct wl_output *proxy) {
    const Output *entered = proxy ? wl_output_get_user_data(proxy) : NULL;
    ((Output *)data)->client->toplevel.lies_on = entered ? entered->global : 0;
}

static void on_leave(UNUSED void *data, UNUSED struct wl_surface *surface,
                     UNUSED struct wl_output *proxy) {
}

static void create(Client *client) {
    static const struct wl_surface_listener SURFACE_LISTENER = {on_enter, on_leave};
    static const struct xdg_surface_listener XDG_LISTENER = {on_configure};
    static const struct xdg_toplevel_listener ROLE_LISTENER = {on_size, on_close};
    const Globals *globals = &client->globals;
    Toplevel *window = &client->toplevel;
    window->surface = wl_compositor_create_surface(globals->compositor);
    window->viewport = wp_viewporter_get_viewport(globals->viewporter, window->surface);
    window->xdg = xdg_wm_base_get_xdg_surface(globals->shell, window->surface);
    window->role = xdg_surface_get_toplevel(window->xdg);
    wl_surface_add_listener(window->surface, &SURFACE_LISTENER, window->output);
    xdg_surface_add_listener(window->xdg, &XDG_LISTENER, client);
    xdg_toplevel_add_listener(window->role, &ROLE_LISTENER, client);
    xdg_toplevel_set_title(window->role, STREAM_TITLE);
    xdg_toplevel_set_app_id(window->role, STREAM_APP_ID);
    xdg_toplevel_set_min_size(window->role, STREAM_LEAST_SIDE, STREAM_LEAST_SIDE);
    if (globals->decorations) {
        window->decoration =
            zxdg_decoration_manager_v1_get_toplevel_decoration(globals->decorations, window->role);
        zxdg_toplevel_decoration_v1_set_mode(window->decoration,
                                             ZXDG_TOPLEVEL_DECORATION_V1_MODE_SERVER_SIDE);
    }
    wl_surface_commit(window->surface);
}

void toplevel_close(Client *client) {
    Toplevel *window = &client->toplevel;
    g_clear_pointer(&window->decoration, zxdg_toplevel_decoration_v1_destroy);
    g_clear_pointer(&window->role, xdg_toplevel_destroy);
    g_clear_pointer(&window->xdg, xdg_surface_destroy);
    g_clear_pointer(&window->viewport, wp_viewport_destroy);
    g_clear_pointer(&window->surface, wl_surface_destroy);
    g_clear_pointer(&window->background, image_unref);
    window->is_configured = false;
}

static void add_output(Client *client) {
    static const struct xdg_wm_base_listener LISTENER = {on_ping};
    Toplevel *window = &client->toplevel;
    window->next_size = (Point){STREAM_WIDTH, STREAM_HEIGHT};
    window->output = g_new(Output, 1);
    *window->output = (Output){client, .mode = window->next_size, .whole_scale = 1,
                               .was_asked = true, .screen = {STREAM_SCREEN_NAME}};
    g_ptr_array_add(client->outputs, window->output);
    xdg_wm_base_add_listener(client->globals.shell, &LISTENER, client);
}

void toplevel_update(Client *client, StreamWish wish) {
    Toplevel *window = &client->toplevel;
    if (!window->output) {
        add_output(client);
    }
    window->output->is_described = wish.is_open;
    if (!wish.is_open) {
        toplevel_close(client);
        return;
    }
    image_unref(window->background);
    window->background = upload_patch(client, wish.background);
    if (!window->surface) {
        create(client);
    } else if (window->is_configured) {
        paint(client);
    }
}

void toplevel_follow_scale(Client *client) {
    Toplevel *window = &client->toplevel;
    for (guint i = 0; window->lies_on && i < client->outputs->len; i++) {
        const Output *output = client->outputs->pdata[i];
        if (output->global == window->lies_on && output->is_described &&
            output_scale(output) != window->scale_beneath) {
            window->output->preferred_scale = window->scale_beneath = output_scale(output);
            client->outputs_have_changed = true;
        }
    }
}
