/* One clear pixel, stretched over the output, with a tile for each sprite. It takes all the input
 * itself, so that the pointer's coordinates do not move with what is dragged. */
#include "platform/wayland/shape.h"
#include "platform/wayland/tile.h"
#include "protocols/fractional-scale-v1.h"
#include "protocols/viewporter.h"
#include "protocols/wlr-layer-shell.h"

/* A frame callback is asked for once in so many frames, and as many more may go before it comes.
 * Waiting for each would drop frames whenever our clock and the output's beat. */
#define FRAMES_PER_CALLBACK 4

struct Layer {
    Output *output;
    struct wl_surface *surface;
    struct zwlr_layer_surface_v1 *role;
    struct wp_viewport *viewport;
    struct wp_fractional_scale_v1 *fractional_scale;
    struct wl_subsurface *window_role; /* In the stream window, in place of `role`. */
    struct wl_callback *callback;
    int frames_since_asking;
    float preferred_scale;

    GArray *wanted; /* Sprite, in the screen's own pixels. Both lists hold their images. */
    GArray *shown;
    GArray *tiles;
    ShapeKey shape;
    CrowdShape crowd;
    uint32_t level;
    bool takes_all_clicks;
    bool takes_keys;
    bool is_configured;
    bool is_mapped;
    bool was_shown;
    bool is_closed;
};

static Sprite *sprite_at(const GArray *sprites, guint index) {
    return index < sprites->len ? &g_array_index(sprites, Sprite, index) : NULL;
}

static void on_configure(void *data, struct zwlr_layer_surface_v1 *role, uint32_t serial,
                         UNUSED uint32_t width, UNUSED uint32_t height) {
    Layer *layer = data;
    zwlr_layer_surface_v1_ack_configure(role, serial);
    layer->is_configured = true;
}

static void on_closed(void *data, UNUSED struct zwlr_layer_surface_v1 *role) {
    ((Layer *)data)->is_closed = true;
}

/* Until it has shown the surface, a compositor may only be guessing. */
static void pass_on_scale(const Layer *layer) {
    Output *output = layer->output;
    if (layer->was_shown && layer->preferred_scale > 0 &&
        layer->preferred_scale != output->screen.scale) {
        output->preferred_scale = layer->preferred_scale;
        output->client->outputs_have_changed = true;
    }
}

static void on_preferred_scale(void *data, UNUSED struct wp_fractional_scale_v1 *proxy,
                               uint32_t parts) {
    Layer *layer = data;
    layer->preferred_scale = (float)parts / SCALE_PARTS;
    pass_on_scale(layer);
}

static void on_frame(void *data, UNUSED struct wl_callback *callback, UNUSED uint32_t time) {
    Layer *layer = data;
    layer->was_shown = true;
    pass_on_scale(layer);
    layer_nudge(layer);
}

/* The top layer is below launchers and screen lockers, but also below a fullscreen window. */
static uint32_t level_for(const Output *output) {
    return desk_is_fullscreen(&output->client->platform.desk, &output->screen)
               ? ZWLR_LAYER_SHELL_V1_LAYER_OVERLAY
               : ZWLR_LAYER_SHELL_V1_LAYER_TOP;
}

static void lie_on_desktop(Layer *layer) {
    static const struct zwlr_layer_surface_v1_listener LISTENER = {on_configure, on_closed};
    const Output *output = layer->output;
    layer->role = zwlr_layer_shell_v1_get_layer_surface(
        output->client->globals.layer_shell, layer->surface, output->proxy, layer->level, "perch");
    zwlr_layer_surface_v1_add_listener(layer->role, &LISTENER, layer);
    zwlr_layer_surface_v1_set_anchor(layer->role, ZWLR_LAYER_SURFACE_V1_ANCHOR_ALL);
    zwlr_layer_surface_v1_set_exclusive_zone(layer->role, -1);
}

static void lie_in_window(Layer *layer) {
    const Client *client = layer->output->client;
    layer->window_role = wl_subcompositor_get_subsurface(client->globals.subcompositor,
                                                         layer->surface, client->toplevel.surface);
    wl_subsurface_set_desync(layer->window_role);
    wl_surface_commit(client->toplevel.surface);
    layer->is_configured = true;
}

static void shape(Layer *layer) {
    crowd_shape_follow(&layer->crowd, layer->shown);
    shape_targets(layer->output, layer->surface, layer->shown, &layer->crowd, &layer->shape);
}

static void on_shape_due(void *data) {
    Layer *layer = data;
    if (!layer->takes_all_clicks) {
        shape(layer);
        wl_surface_commit(layer->surface);
    }
}

Layer *layer_new(Output *output) {
    static const struct wp_fractional_scale_v1_listener SCALE_LISTENER = {on_preferred_scale};
    const Globals *globals = &output->client->globals;
    struct wl_surface *surface = wl_compositor_create_surface(globals->compositor);
    Layer *layer = g_new(Layer, 1);
    *layer = (Layer){
        output,
        surface,
        .viewport = wp_viewporter_get_viewport(globals->viewporter, surface),
        .wanted = g_array_new(false, false, sizeof(Sprite)),
        .shown = g_array_new(false, false, sizeof(Sprite)),
        .tiles = g_array_new(false, false, sizeof(Tile)),
        .crowd = {on_shape_due, layer},
        .level = level_for(output),
    };
    g_array_set_clear_func(layer->tiles, tile_free);
    if (globals->fractional_scales) {
        layer->fractional_scale = wp_fractional_scale_manager_v1_get_fractional_scale(
            globals->fractional_scales, surface);
        wp_fractional_scale_v1_add_listener(layer->fractional_scale, &SCALE_LISTENER, layer);
    }
    if (output->proxy) {
        lie_on_desktop(layer);
    } else {
        lie_in_window(layer);
    }
    wl_surface_set_user_data(surface, output);
    shape_nothing(globals, surface);
    wl_surface_commit(surface);
    return layer;
}

void layer_free(Layer *layer) {
    crowd_shape_finish(&layer->crowd);
    g_clear_pointer(&layer->callback, wl_callback_destroy);
    g_clear_pointer(&layer->fractional_scale, wp_fractional_scale_v1_destroy);
    g_clear_pointer(&layer->role, zwlr_layer_surface_v1_destroy);
    g_clear_pointer(&layer->window_role, wl_subsurface_destroy);
    g_array_unref(layer->tiles);
    wp_viewport_destroy(layer->viewport);
    wl_surface_destroy(layer->surface);
    sprites_keep(layer->wanted, NULL, 0);
    sprites_keep(layer->shown, NULL, 0);
    g_array_unref(layer->wanted);
    g_array_unref(layer->shown);
    g_free(layer);
}

Output *layer_output_of(struct wl_surface *surface) {
    return surface ? wl_surface_get_user_data(surface) : NULL;
}

void layer_set_sprites(Layer *layer, int screen, const Sprite *sprites, int count) {
    sprites_keep(layer->wanted, NULL, 0);
    for (int i = 0; i < count; i++) {
        Sprite local = sprites[i];
        local.x -= (int)layer->output->screen.bounds.left;
        local.y -= (int)layer->output->screen.bounds.top;
        if (local.screen == screen) {
            sprites_add(layer->wanted, local);
        }
    }
}

static bool has_changed(const Layer *layer) {
    bool is_same = layer->wanted->len == layer->shown->len;
    for (guint i = 0; is_same && i < layer->wanted->len; i++) {
        is_same = sprites_equal(sprite_at(layer->wanted, i), sprite_at(layer->shown, i));
    }
    return !is_same;
}

static void draw(Layer *layer) {
    static const struct wl_callback_listener LISTENER = {on_frame};
    while (layer->tiles->len < layer->wanted->len) {
        Tile tile = tile_new(layer->output, layer->surface);
        g_array_append_val(layer->tiles, tile);
    }
    for (guint i = 0; i < layer->tiles->len; i++) {
        tile_show(&g_array_index(layer->tiles, Tile, i), layer->output,
                  sprite_at(layer->wanted, i));
    }
    sprites_keep(layer->shown, (const Sprite *)layer->wanted->data, (int)layer->wanted->len);
    if (++layer->frames_since_asking >= FRAMES_PER_CALLBACK && !layer->callback) {
        layer->frames_since_asking = 0;
        layer->callback = wl_surface_frame(layer->surface);
        wl_callback_add_listener(layer->callback, &LISTENER, layer);
    }
}

static void map(Layer *layer) {
    Box logical = layer->output->screen.logical;
    wp_viewport_set_destination(layer->viewport, (int)box_width(logical), (int)box_height(logical));
    wl_surface_attach(layer->surface, layer->output->client->buffers.clear, 0, 0);
    wl_surface_damage_buffer(layer->surface, 0, 0, 1, 1);
    layer->is_mapped = true;
}

void layer_update(Layer *layer, bool takes_all_clicks, bool takes_keys) {
    if (!layer->is_configured) {
        return;
    }
    bool draws = !layer_is_dark(layer) && has_changed(layer);
    bool reshapes = takes_all_clicks != layer->takes_all_clicks;
    uint32_t level = level_for(layer->output);
    if (layer->is_mapped && !draws && !reshapes && level == layer->level &&
        takes_keys == layer->takes_keys) {
        return;
    }
    if (!layer->is_mapped) {
        map(layer);
    }
    if (draws) {
        draw(layer);
    }
    layer->takes_all_clicks = takes_all_clicks;
    if (layer->window_role) {
        layer->takes_keys = takes_keys;
        layer->level = level;
        wl_surface_commit(layer->surface);
        return;
    }
    if (takes_all_clicks && reshapes) {
        wl_surface_set_input_region(layer->surface, NULL);
        layer->shape = SHAPE_UNKNOWN;
    } else if (!takes_all_clicks) {
        shape(layer);
    }
    if (level != layer->level) {
        layer->level = level;
        zwlr_layer_surface_v1_set_layer(layer->role, level);
    }
    if (takes_keys != layer->takes_keys) {
        layer->takes_keys = takes_keys;
        zwlr_layer_surface_v1_set_keyboard_interactivity(layer->role, takes_keys);
    }
    wl_surface_commit(layer->surface);
}

bool layer_is_empty(const Layer *layer) {
    return layer->wanted->len == 0;
}

bool layer_is_closed(const Layer *layer) {
    return layer->is_closed;
}

bool layer_is_mapped(const Layer *layer) {
    return layer->is_mapped;
}

/* A window that is out of sight may still be recorded. */
bool layer_is_dark(const Layer *layer) {
    return layer->role && layer->callback && layer->frames_since_asking >= FRAMES_PER_CALLBACK;
}

void layer_nudge(Layer *layer) {
    g_clear_pointer(&layer->callback, wl_callback_destroy);
}

int layer_target_at(const Layer *layer, Point point, float slack) {
    Box bounds = layer->output->screen.bounds;
    int nearest = TAKES_NO_CLICKS;
    for (guint i = layer->shown->len; i-- > 0;) {
        const Sprite *sprite = sprite_at(layer->shown, i);
        if (sprite->target == TAKES_NO_CLICKS) {
            continue;
        }
        Point local = {point.x - bounds.left - (float)sprite->x,
                       point.y - bounds.top - (float)sprite->y};
        Box box = {0, 0, sprite->image->width, sprite->image->height};
        if (box_contains(box, local) &&
            buffers_is_solid_at(&layer->output->client->buffers,
                                (const WaylandImage *)sprite->image, local)) {
            return sprite->target;
        }
        float distance = point_distance(local, box_clamp(box, local));
        if (distance < slack) {
            nearest = sprite->target;
            slack = distance;
        }
    }
    return nearest;
}
