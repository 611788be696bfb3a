#include <errno.h>
#include <glib/gi18n.h>
#include <stdio.h>
#include <string.h>

#include "platform/wayland/client.h"
#include "protocols/cursor-shape.h"
#include "protocols/fractional-scale-v1.h"
#include "protocols/viewporter.h"
#include "protocols/wlr-layer-shell.h"
#include "protocols/xdg-decoration-unstable-v1.h"
#include "protocols/xdg-output-unstable-v1.h"
#include "protocols/xdg-shell.h"

typedef struct GlobalRow {
    const struct wl_interface *interface;
    size_t offset;
    uint32_t oldest;
    uint32_t newest;
    bool is_needed;
} GlobalRow;

static const GlobalRow GLOBALS[] = {
    {&zwlr_layer_shell_v1_interface, offsetof(Globals, layer_shell), 2, 2, true},
    {&wl_compositor_interface, offsetof(Globals, compositor), 4, 4, true},
    {&wl_subcompositor_interface, offsetof(Globals, subcompositor), 1, 1, true},
    {&wl_shm_interface, offsetof(Globals, shm), 1, 1, true},
    {&wp_viewporter_interface, offsetof(Globals, viewporter), 1, 1, true},
    {&wl_seat_interface, offsetof(Globals, seat), 5, 5},
    {&wl_data_device_manager_interface, offsetof(Globals, data_devices), 3, 3},
    {&zxdg_output_manager_v1_interface, offsetof(Globals, xdg_outputs), 2, 3},
    {&wp_fractional_scale_manager_v1_interface, offsetof(Globals, fractional_scales), 1, 1},
    {&wp_cursor_shape_manager_v1_interface, offsetof(Globals, cursor_shapes), 1, 1},
    {&xdg_wm_base_interface, offsetof(Globals, shell), 1, 1},
    {&zxdg_decoration_manager_v1_interface, offsetof(Globals, decorations), 1, 1},
};

typedef struct ClientSource {
    GSource source;
    Client *client;
    GPollFD poll;
} ClientSource;

static struct wl_proxy **proxy_of(Client *client, const GlobalRow *row) {
    return (struct wl_proxy **)((char *)&client->globals + row->offset);
}

static void on_capabilities(void *data, UNUSED struct wl_seat *seat, uint32_t capabilities) {
    Client *client = data;
    client->seat_capabilities = capabilities;
    pointer_follow_seat(client);
    keyboard_follow_capture(client);
}

static void on_seat_name(UNUSED void *data, UNUSED struct wl_seat *seat, UNUSED const char *name) {
}

static void on_global(void *data, struct wl_registry *registry, uint32_t global,
                      const char *interface, uint32_t version) {
    static const struct wl_seat_listener SEAT_LISTENER = {on_capabilities, on_seat_name};
    Client *client = data;
    if (strcmp(interface, wl_output_interface.name) == 0) {
        outputs_add(client, global, version);
    }
    for (const GlobalRow *row = GLOBALS; row < GLOBALS + LENGTH_OF(GLOBALS); row++) {
        if (strcmp(interface, row->interface->name) != 0 || version < row->oldest ||
            *proxy_of(client, row)) {
            continue;
        }
        *proxy_of(client, row) =
            wl_registry_bind(registry, global, row->interface, MIN(version, row->newest));
        if (row->interface == &wl_seat_interface) {
            client->seat_global = global;
            wl_seat_add_listener(client->globals.seat, &SEAT_LISTENER, client);
        }
    }
}

static void drop_seat(Client *client) {
    on_capabilities(client, NULL, 0);
    idle_follow(client, false);
    drops_stop(client);
    g_clear_pointer(&client->globals.seat, wl_seat_release);
}

static void on_global_gone(void *data, UNUSED struct wl_registry *registry, uint32_t global) {
    Client *client = data;
    if (global == client->seat_global) {
        drop_seat(client);
    }
    outputs_remove(client, global);
}

bool display_read(Client *client) {
    client->deaf_until = TIME_LONG_AGO;
    if (wl_display_prepare_read(client->display) == 0) {
        wl_display_read_events(client->display);
    }
    if (wl_display_dispatch_pending(client->display) < 0 || wl_display_get_error(client->display)) {
        fprintf(stderr, _("perch: the Wayland connection ended: %s\n"),
                g_strerror(wl_display_get_error(client->display)));
        client->platform.listener.display_lost(client->platform.listener.user_data);
        return false;
    }
    client_settle(client);
    return true;
}

static gboolean prepare(GSource *source, int *timeout) {
    ClientSource *own = (ClientSource *)source;
    Client *client = own->client;
    bool is_full = wl_display_flush(client->display) < 0 && errno == EAGAIN;
    Time now = g_source_get_time(source);
    bool is_deaf = now < client->deaf_until;
    own->poll.events = (is_deaf ? 0 : G_IO_IN) | (is_full ? G_IO_OUT : 0);
    *timeout = is_deaf ? (int)((client->deaf_until - now + 999) / 1000) : -1;
    return false;
}

static gboolean check(GSource *source) {
    return ((ClientSource *)source)->poll.revents != 0;
}

static gboolean dispatch(GSource *source, UNUSED GSourceFunc callback, UNUSED void *user_data) {
    const ClientSource *own = (ClientSource *)source;
    bool is_open = display_read(own->client);
    /* After a hang-up, read to the end now: the next turn is too late to stop a restart. */
    while (is_open && own->poll.revents & G_IO_HUP) {
        is_open = display_read(own->client);
    }
    return is_open;
}

static void attach_to_loop(Client *client) {
    static GSourceFuncs functions = {prepare, check, dispatch};
    ClientSource *source = (ClientSource *)g_source_new(&functions, sizeof *source);
    source->client = client;
    source->poll.fd = wl_display_get_fd(client->display);
    client->source = &source->source;
    g_source_add_poll(client->source, &source->poll);
    g_source_attach(client->source, NULL);
}

static bool hear_answers(Client *client, GError **error) {
    if (wl_display_roundtrip(client->display) < 0) {
        g_set_error(error, PLATFORM_ERROR, 0, _("the Wayland compositor hung up; see its log"));
        return false;
    }
    return true;
}

bool display_open(Client *client, GError **error) {
    static const struct wl_registry_listener LISTENER = {on_global, on_global_gone};
    const char *name = g_getenv("WAYLAND_DISPLAY");
    if (!name || !*name) {
        g_set_error(error, PLATFORM_ERROR, 0,
                    _("WAYLAND_DISPLAY is not set; start Perch in a Wayland session"));
        return false;
    }
    client->display = wl_display_connect(name);
    if (!client->display) {
        g_set_error(error, PLATFORM_ERROR, 0,
                    _("cannot open the Wayland display %s: %s; check WAYLAND_DISPLAY"), name,
                    g_strerror(errno));
        return false;
    }
    client->registry = wl_display_get_registry(client->display);
    wl_registry_add_listener(client->registry, &LISTENER, client);
    if (!hear_answers(client, error)) {
        return false;
    }
    for (const GlobalRow *row = GLOBALS; row < GLOBALS + LENGTH_OF(GLOBALS); row++) {
        if (row->is_needed && !*proxy_of(client, row)) {
            g_set_error(error, PLATFORM_ERROR, 0,
                        _("the compositor lacks %s; `perch --backend x11` runs through Xwayland"),
                        row->interface->name);
            return false;
        }
    }
    outputs_inquire(client);
    attach_to_loop(client);
    return hear_answers(client, error);
}

void display_close(Client *client) {
    if (client->source) {
        g_source_destroy(client->source);
        g_source_unref(client->source);
    }
    drop_seat(client);
    for (const GlobalRow *row = GLOBALS; row < GLOBALS + LENGTH_OF(GLOBALS); row++) {
        g_clear_pointer(proxy_of(client, row), wl_proxy_destroy);
    }
    g_clear_pointer(&client->registry, wl_registry_destroy);
    g_clear_pointer(&client->display, wl_display_disconnect);
}
