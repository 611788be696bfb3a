#include "platform/wayland/wayland.h"

#include "platform/wayland/client.h"

/* Long enough to hear that the output has gone too, and not to spin if it is closed again. */
#define REOPEN_MS 250
/* More than the time between two frames of breath. */
#define DEAFNESS (4 * TIME_BREATH_FRAME + TIME_FRAME)

static bool takes_all_clicks(const Client *client) {
    return client->is_captured || client->pointer.is_held;
}

static void drop_layer(Output *output) {
    Pointer *pointer = &output->client->pointer;
    g_clear_pointer(&output->layer, layer_free);
    pointer->over = pointer->over == output ? NULL : pointer->over;
}

/* While a menu is open or a button is down, every screen has one, to hear of the pointer. */
static void update_layers(Client *client) {
    bool needs_keys = client->is_captured;
    for (int i = 0; i < client->platform.desk.screen_count; i++) {
        Output *output = client->screens[i];
        if (!output->layer && takes_all_clicks(client) && !client->reopener) {
            output->layer = layer_new(output);
        } else if (output->layer && layer_is_empty(output->layer) && !takes_all_clicks(client)) {
            drop_layer(output);
        }
        if (output->layer) {
            bool takes_keys = needs_keys && !layer_is_empty(output->layer);
            layer_update(output->layer, takes_all_clicks(client), takes_keys);
            needs_keys = needs_keys && !takes_keys;
        }
    }
    buffers_collect(&client->buffers);
}

static bool wayland_is_dark(Platform *platform) {
    const Client *client = (Client *)platform;
    bool is_dark = false;
    for (int i = 0; i < platform->desk.screen_count; i++) {
        const Layer *layer = client->screens[i]->layer;
        if (!layer || layer_is_empty(layer)) {
            continue;
        }
        if (!layer_is_dark(layer)) {
            return false;
        }
        is_dark = true;
    }
    return is_dark;
}

static gboolean reopen(void *data) {
    Client *client = data;
    client->reopener = 0;
    client->platform.listener.images_lost(client->platform.listener.user_data);
    return G_SOURCE_REMOVE;
}

static void publish_screens(Client *client) {
    const PlatformListener *listener = &client->platform.listener;
    bool have_moved = outputs_describe(client);
    for (guint i = client->outputs->len; i-- > 0;) {
        Output *output = client->outputs->pdata[i];
        if (have_moved) {
            drop_layer(output);
        } else if (output->layer) {
            layer_nudge(output->layer);
        }
        if (output->is_gone) {
            g_ptr_array_remove_index(client->outputs, i);
        }
    }
    listener->desk_changed(listener->user_data);
    if (have_moved) {
        listener->images_lost(listener->user_data);
    }
}

void client_settle(Client *client) {
    outputs_inquire(client);
    drops_start(client);
    toplevel_follow_scale(client);
    if (client->outputs_have_changed) {
        publish_screens(client);
    }
    for (int i = 0; i < client->platform.desk.screen_count; i++) {
        Output *output = client->screens[i];
        if (output->layer && layer_is_closed(output->layer)) {
            drop_layer(output);
            g_clear_handle_id(&client->reopener, g_source_remove);
            client->reopener = g_timeout_add(REOPEN_MS, reopen, client);
        }
    }
    pointer_settle(client);
    update_layers(client);
    if (client->was_dark && !wayland_is_dark(&client->platform)) {
        client->was_dark = false;
        client->platform.listener.desk_changed(client->platform.listener.user_data);
    }
}

static void wayland_close(Platform *platform) {
    Client *client = (Client *)platform;
    g_clear_handle_id(&client->reopener, g_source_remove);
    g_ptr_array_unref(client->outputs);
    toplevel_close(client);
    cursor_finish(client);
    buffers_finish(&client->buffers);
    display_close(client);
    g_free(client);
}

static Platform *wayland_open(const PlatformListener *listener, GError **error) {
    Client *client = g_new0(Client, 1);
    client->platform.ops = &WAYLAND_PLATFORM;
    client->platform.listener = *listener;
    client->platform.abilities.blends = true;
    client->outputs = g_ptr_array_new_with_free_func(output_free);
    client->pointer.hovered = TAKES_NO_CLICKS;
    if (!display_open(client, error) ||
        !buffers_init(&client->buffers, client->display, client->globals.shm, error)) {
        wayland_close(&client->platform);
        return NULL;
    }
    outputs_describe(client);
    return &client->platform;
}

static Image *wayland_upload(Platform *platform, Pixels pixels) {
    g_autofree uint32_t *hard = platform->abilities.blends ? NULL : solid_harden(pixels);
    pixels.data = hard ? hard : pixels.data;
    return &buffers_upload(&((Client *)platform)->buffers, pixels)->image;
}

static void wayland_discard(Image *image) {
    buffers_discard(&((Client *)image->platform)->buffers, (WaylandImage *)image);
}

static bool wayland_is_ready(Platform *platform) {
    Client *client = (Client *)platform;
    return (client->deaf_until == TIME_LONG_AGO || display_read(client)) &&
           wl_display_flush(client->display) >= 0;
}

/* The compositor answers each frame by releasing a buffer, and waking for that would double our
 * wake-ups. So while the user is idle, the socket is left unread until the next frame. It must not
 * be otherwise: pointer events soon fill it, and the compositor then hangs up. */
static Time deafness(const Client *client) {
    for (int i = 0; i < client->platform.desk.screen_count; i++) {
        const Layer *layer = client->screens[i]->layer;
        if (layer && (!layer_is_mapped(layer) || layer_is_dark(layer))) {
            return 0;
        }
    }
    bool awaits_window = client->toplevel.surface && !client->toplevel.is_configured;
    if (client->pointer.over || client->is_captured || client->drops.hovering || awaits_window) {
        return 0;
    }
    return idle_has_begun(client) ? DEAFNESS : 0;
}

static void wayland_present(Platform *platform, const Sprite *sprites, int count) {
    Client *client = (Client *)platform;
    for (int i = 0; i < count && !client->reopener; i++) {
        Output *output = client->screens[sprites[i].screen];
        output->layer = output->layer ? output->layer : layer_new(output);
    }
    for (int i = 0; i < platform->desk.screen_count; i++) {
        if (client->screens[i]->layer) {
            layer_set_sprites(client->screens[i]->layer, i, sprites, count);
        }
    }
    update_layers(client);
    pointer_settle(client);
    client->was_dark = wayland_is_dark(platform);
    client->deaf_until = g_get_monotonic_time() + deafness(client);
}

/* It is seen only over our own pixels, so the focused window is the better sign of the user. */
static void wayland_locate_pointer(Platform *platform, PointerFound found, void *user_data) {
    const Pointer *pointer = &((Client *)platform)->pointer;
    const DeskWindow *focused = desk_focused_window(&platform->desk);
    found(user_data, focused && !pointer->over ? box_centre(focused->frame)
                     : pointer->was_seen       ? pointer->position
                                               : box_centre(platform->desk.screens[0].bounds));
}

static void wayland_follow_user(Platform *platform, bool follows) {
    idle_follow((Client *)platform, follows);
}

static void wayland_capture_input(Platform *platform, bool captures) {
    Client *client = (Client *)platform;
    client->is_captured = captures;
    client->deaf_until = TIME_LONG_AGO;
    keyboard_follow_capture(client);
    update_layers(client);
}

/* Wayland itself gives a program neither keys nor windows but its own: see providers/. */
static void wayland_want_hotkeys(UNUSED Platform *platform, UNUSED const Key *keys,
                                 UNUSED int count) {
}

static void wayland_stream(Platform *platform, StreamWish wish) {
    Client *client = (Client *)platform;
    if (!client->globals.shell) {
        return;
    }
    platform->is_streaming = true;
    platform->abilities.blends = wish.background == STREAM_CLEAR;
    client->deaf_until = TIME_LONG_AGO;
    if (client->toplevel.output) {
        drop_layer(client->toplevel.output);
    }
    toplevel_update(client, wish);
    outputs_describe(client);
}

const PlatformOps WAYLAND_PLATFORM = {
    .name = "wayland",
    .open = wayland_open,
    .close = wayland_close,
    .upload = wayland_upload,
    .discard = wayland_discard,
    .is_ready = wayland_is_ready,
    .is_dark = wayland_is_dark,
    .present = wayland_present,
    .locate_pointer = wayland_locate_pointer,
    .follow_user = wayland_follow_user,
    .want_hotkeys = wayland_want_hotkeys,
    .capture_input = wayland_capture_input,
    .stream = wayland_stream,
};
