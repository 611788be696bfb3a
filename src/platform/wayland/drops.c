#include <fcntl.h>
#include <glib-unix.h>
#include <string.h>
#include <unistd.h>

#include "platform/uri_list.h"
#include "platform/wayland/client.h"

#define URI_LIST "text/uri-list"

static void on_type(void *data, struct wl_data_offer *offer, const char *type) {
    if (strcmp(type, URI_LIST) == 0) {
        ((Drops *)data)->with_names = offer;
    }
}

static void on_source_actions(UNUSED void *data, UNUSED struct wl_data_offer *offer,
                              UNUSED uint32_t actions) {
}

static void on_action(void *data, struct wl_data_offer *offer, uint32_t action) {
    Drops *drops = data;
    if (offer == drops->hovering) {
        drops->is_copy = action == WL_DATA_DEVICE_MANAGER_DND_ACTION_COPY;
    }
}

static void on_offer(void *data, UNUSED struct wl_data_device *device,
                     struct wl_data_offer *offer) {
    static const struct wl_data_offer_listener LISTENER = {on_type, on_source_actions, on_action};
    Drops *drops = &((Client *)data)->drops;
    drops->with_names = NULL;
    wl_data_offer_add_listener(offer, &LISTENER, drops);
}

static void on_motion(void *data, UNUSED struct wl_data_device *device, UNUSED uint32_t time,
                      wl_fixed_t x, wl_fixed_t y) {
    Client *client = data;
    Drops *drops = &client->drops;
    const PlatformListener *listener = &client->platform.listener;
    if (!drops->hovering) {
        return;
    }
    Point pointer =
        outputs_to_desktop(client, (Point){drops->surface.left + (float)wl_fixed_to_double(x),
                                           drops->surface.top + (float)wl_fixed_to_double(y)});
    int target = pointer_target_at(client, pointer);
    bool accepts = drops->offers_names && listener->takes_files(listener->user_data, target);
    drops->input = (Input){INPUT_DROP, pointer, accepts ? target : TAKES_NO_CLICKS};
    /* Whatever the source proposes: after a move it would delete the file. */
    uint32_t action = accepts ? WL_DATA_DEVICE_MANAGER_DND_ACTION_COPY : 0;
    wl_data_offer_accept(drops->hovering, drops->serial, accepts ? URI_LIST : NULL);
    wl_data_offer_set_actions(drops->hovering, action, action);
}

static void on_leave(void *data, UNUSED struct wl_data_device *device) {
    g_clear_pointer(&((Client *)data)->drops.hovering, wl_data_offer_destroy);
}

static void on_enter(void *data, struct wl_data_device *device, uint32_t serial,
                     struct wl_surface *surface, wl_fixed_t x, wl_fixed_t y,
                     struct wl_data_offer *offer) {
    Drops *drops = &((Client *)data)->drops;
    const Output *output = layer_output_of(surface);
    on_leave(data, device);
    drops->hovering = offer;
    drops->serial = serial;
    drops->surface = output ? output->screen.logical : (Box){0};
    drops->offers_names = output && offer == drops->with_names;
    drops->is_copy = false;
    on_motion(data, device, 0, x, y);
}

static void stop_reading(Drops *drops) {
    if (drops->dropped) {
        g_clear_handle_id(&drops->source, g_source_remove);
        close(drops->fd);
        g_string_free(g_steal_pointer(&drops->names), true);
        g_clear_pointer(&drops->dropped, wl_data_offer_destroy);
    }
}

static gboolean on_names(int fd, UNUSED GIOCondition condition, void *data) {
    Client *client = data;
    Drops *drops = &client->drops;
    char piece[4096];
    ssize_t length = read(fd, piece, sizeof piece);
    if (length > 0 && drops->names->len + length <= URI_LIST_LONGEST_BYTES) {
        g_string_append_len(drops->names, piece, length);
        return G_SOURCE_CONTINUE;
    }
    g_autoptr(GPtrArray) paths =
        uri_list_paths(drops->names->str, length == 0 ? drops->names->len : 0);
    if (paths->len > 0) {
        wl_data_offer_finish(drops->dropped);
        drops->dropped_input.paths = (const char *const *)paths->pdata;
        client_tell(client, drops->dropped_input);
    }
    stop_reading(drops);
    return G_SOURCE_REMOVE;
}

static void on_drop(void *data, struct wl_data_device *device) {
    Drops *drops = &((Client *)data)->drops;
    int ends[2];
    if (!drops->hovering || !drops->is_copy || drops->input.target == TAKES_NO_CLICKS ||
        pipe2(ends, O_CLOEXEC) < 0) {
        on_leave(data, device);
        return;
    }
    stop_reading(drops);
    drops->dropped = g_steal_pointer(&drops->hovering);
    drops->dropped_input = drops->input;
    drops->names = g_string_new(NULL);
    drops->fd = ends[0];
    drops->source = g_unix_fd_add(ends[0], G_IO_IN | G_IO_HUP, on_names, data);
    wl_data_offer_receive(drops->dropped, URI_LIST, ends[1]);
    close(ends[1]);
}

/* The clipboard is none of our business. */
static void on_selection(UNUSED void *data, UNUSED struct wl_data_device *device,
                         struct wl_data_offer *offer) {
    if (offer) {
        wl_data_offer_destroy(offer);
    }
}

void drops_start(Client *client) {
    static const struct wl_data_device_listener LISTENER = {on_offer,  on_enter, on_leave,
                                                            on_motion, on_drop,  on_selection};
    const Globals *globals = &client->globals;
    if (!client->drops.device && globals->data_devices && globals->seat) {
        client->drops.device =
            wl_data_device_manager_get_data_device(globals->data_devices, globals->seat);
        wl_data_device_add_listener(client->drops.device, &LISTENER, client);
    }
}

void drops_stop(Client *client) {
    stop_reading(&client->drops);
    on_leave(client, NULL);
    g_clear_pointer(&client->drops.device, wl_data_device_release);
}
