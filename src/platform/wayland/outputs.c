#include <stdio.h>

#include "platform/wayland/client.h"
#include "protocols/wlr-layer-shell.h"
#include "protocols/xdg-output-unstable-v1.h"

static void on_geometry(void *data, UNUSED struct wl_output *proxy, int32_t x, int32_t y,
                        UNUSED int32_t width_mm, UNUSED int32_t height_mm, UNUSED int32_t subpixel,
                        UNUSED const char *make, UNUSED const char *model, int32_t transform) {
    Output *output = data;
    output->origin = output->xdg ? output->origin : (Point){x, y};
    output->is_turned = transform & WL_OUTPUT_TRANSFORM_90;
}

static void on_mode(void *data, UNUSED struct wl_output *proxy, uint32_t flags, int32_t width,
                    int32_t height, UNUSED int32_t refresh) {
    if (flags & WL_OUTPUT_MODE_CURRENT) {
        ((Output *)data)->mode = (Point){width, height};
    }
}

static void on_done(void *data, UNUSED struct wl_output *proxy) {
    Output *output = data;
    output->is_described = output->mode.x > 0 && output->mode.y > 0 &&
                           (output->size.x > 0 || !output->client->globals.xdg_outputs);
    output->client->outputs_have_changed = true;
}

static void on_scale(void *data, UNUSED struct wl_output *proxy, int32_t scale) {
    ((Output *)data)->whole_scale = MAX(scale, 1);
}

static void on_position(void *data, UNUSED struct zxdg_output_v1 *xdg, int32_t x, int32_t y) {
    ((Output *)data)->origin = (Point){x, y};
}

static void on_size(void *data, UNUSED struct zxdg_output_v1 *xdg, int32_t width, int32_t height) {
    Output *output = data;
    if (width != output->size.x || height != output->size.y) {
        output->size = (Point){width, height};
        output->preferred_scale = 0;
    }
}

static void on_xdg_done(void *output, UNUSED struct zxdg_output_v1 *xdg) {
    on_done(output, NULL);
}

static void on_name(void *data, UNUSED struct zxdg_output_v1 *xdg, const char *name) {
    g_strlcpy(((Output *)data)->screen.name, name, SCREEN_NAME_BYTES);
}

static void on_description(UNUSED void *data, UNUSED struct zxdg_output_v1 *xdg,
                           UNUSED const char *description) {
}

static void on_probe_size(void *data, UNUSED struct zwlr_layer_surface_v1 *role,
                          UNUSED uint32_t serial, UNUSED uint32_t width, uint32_t height) {
    Output *output = data;
    output->client->outputs_have_changed |= output->free_height != (float)height;
    output->free_height = (float)height;
}

static void drop_probe(void *data, UNUSED struct zwlr_layer_surface_v1 *role) {
    Output *output = data;
    g_clear_pointer(&output->probe_role, zwlr_layer_surface_v1_destroy);
    g_clear_pointer(&output->probe, wl_surface_destroy);
}

static void start_probe(Output *output) {
    static const struct zwlr_layer_surface_v1_listener LISTENER = {on_probe_size, drop_probe};
    const Globals *globals = &output->client->globals;
    output->probe = wl_compositor_create_surface(globals->compositor);
    output->probe_role =
        zwlr_layer_shell_v1_get_layer_surface(globals->layer_shell, output->probe, output->proxy,
                                              ZWLR_LAYER_SHELL_V1_LAYER_TOP, "perch-probe");
    zwlr_layer_surface_v1_add_listener(output->probe_role, &LISTENER, output);
    zwlr_layer_surface_v1_set_anchor(output->probe_role, ZWLR_LAYER_SURFACE_V1_ANCHOR_ALL);
    wl_surface_commit(output->probe);
}

void outputs_inquire(Client *client) {
    static const struct zxdg_output_v1_listener LISTENER = {on_position, on_size, on_xdg_done,
                                                            on_name, on_description};
    for (guint i = 0; i < client->outputs->len; i++) {
        Output *output = client->outputs->pdata[i];
        if (output->was_asked) {
            continue;
        }
        output->was_asked = true;
        if (client->globals.xdg_outputs) {
            output->xdg =
                zxdg_output_manager_v1_get_xdg_output(client->globals.xdg_outputs, output->proxy);
            zxdg_output_v1_add_listener(output->xdg, &LISTENER, output);
        }
        start_probe(output);
    }
}

void outputs_add(Client *client, uint32_t global, uint32_t version) {
    static const struct wl_output_listener LISTENER = {on_geometry, on_mode, on_done, on_scale};
    Output *output = g_new(Output, 1);
    *output = (Output){client, global, .whole_scale = 1};
    snprintf(output->screen.name, SCREEN_NAME_BYTES, "output-%u", global);
    output->proxy = wl_registry_bind(client->registry, global, &wl_output_interface,
                                     MIN(version, WL_OUTPUT_RELEASE_SINCE_VERSION));
    wl_output_add_listener(output->proxy, &LISTENER, output);
    g_ptr_array_add(client->outputs, output);
}

void outputs_remove(Client *client, uint32_t global) {
    for (guint i = 0; i < client->outputs->len; i++) {
        Output *output = client->outputs->pdata[i];
        if (output->global == global) {
            output->is_gone = client->outputs_have_changed = true;
        }
    }
}

void output_free(void *data) {
    Output *output = data;
    g_clear_pointer(&output->layer, layer_free);
    drop_probe(output, NULL);
    g_clear_pointer(&output->xdg, zxdg_output_v1_destroy);
    if (output->proxy && wl_output_get_version(output->proxy) >= WL_OUTPUT_RELEASE_SINCE_VERSION) {
        wl_output_release(output->proxy);
    } else if (output->proxy) {
        wl_output_destroy(output->proxy);
    }
    g_free(output);
}

static Point mode_of(const Output *output) {
    return output->is_turned ? (Point){output->mode.y, output->mode.x} : output->mode;
}

static Point size_of(const Output *output) {
    return output->xdg ? output->size
                       : point_scale(mode_of(output), 1.0F / (float)output->whole_scale);
}

float output_scale(const Output *output) {
    float parts = roundf(mode_of(output).x / size_of(output).x * SCALE_PARTS);
    return output->preferred_scale > 0 ? output->preferred_scale : fmaxf(parts, 1) / SCALE_PARTS;
}

static void measure(Output *output) {
    Point end = point_add(output->origin, size_of(output));
    output->screen.logical = (Box){output->origin.x, output->origin.y, end.x, end.y};
    output->screen.scale = output_scale(output);
}

typedef struct Span {
    float from;
    float to;
} Span;

static Span span_of(const Screen *screen, bool is_vertical) {
    Box box = screen->logical;
    return is_vertical ? (Span){box.top, box.bottom} : (Span){box.left, box.right};
}

/* Along one axis, in device pixels. Each screen starts beyond all that lie wholly before it, so
 * that neighbours stay neighbours and none overlap, whatever their scales. */
static void pack(const Desk *desk, bool is_vertical, Span *spans) {
    for (int pass = 0; pass < desk->screen_count; pass++) {
        for (int i = 0; i < desk->screen_count; i++) {
            Span own = span_of(&desk->screens[i], is_vertical);
            float from = -INFINITY;
            for (int j = 0; pass > 0 && j < desk->screen_count; j++) {
                float gap = own.from - span_of(&desk->screens[j], is_vertical).to;
                from = gap >= 0 ? fmaxf(from, spans[j].to + gap) : from;
            }
            float scale = desk->screens[i].scale;
            from = roundf(isinf(from) ? own.from * scale : from);
            spans[i] = (Span){from, from + roundf((own.to - own.from) * scale)};
        }
    }
}

/* No protocol says which edge a panel has. The top is the safer guess: if it is wrong, the pet
 * stands in front of the panel rather than in the air. */
static Box work_area_of(const Output *output, const Screen *screen) {
    Box work = screen->bounds;
    float taken = box_height(screen->logical) - output->free_height;
    work.top += taken > 0 && taken < output->free_height ? roundf(taken * screen->scale) : 0;
    return work;
}

static bool mirrors_another(const Desk *desk, const Output *output) {
    for (int i = 0; i < desk->screen_count; i++) {
        if (box_contains(desk->screens[i].logical, box_centre(output->screen.logical))) {
            return true;
        }
    }
    return false;
}

bool outputs_describe(Client *client) {
    Desk *desk = &client->platform.desk;
    int count_before = desk->screen_count;
    bool has_moved = false;
    desk->screen_count = 0;
    for (guint i = 0; i < client->outputs->len && desk->screen_count < DESK_MAX_SCREENS; i++) {
        Output *output = client->outputs->pdata[i];
        if (output->is_gone || !output->is_described) {
            continue;
        }
        measure(output);
        if (client->toplevel.output ? output == client->toplevel.output
                                    : !mirrors_another(desk, output)) {
            has_moved |= client->screens[desk->screen_count] != output ||
                         desk->screens[desk->screen_count].scale != output->screen.scale;
            client->screens[desk->screen_count] = output;
            desk->screens[desk->screen_count++] = output->screen;
        }
    }
    Span across[DESK_MAX_SCREENS] = {0};
    Span down[DESK_MAX_SCREENS] = {0};
    pack(desk, false, across);
    pack(desk, true, down);
    for (int i = 0; i < desk->screen_count; i++) {
        Screen *screen = &desk->screens[i];
        Box bounds = {across[i].from, down[i].from, across[i].to, down[i].to};
        has_moved |= !box_equals(bounds, screen->bounds);
        screen->bounds = client->screens[i]->screen.bounds = bounds;
        screen->work = work_area_of(client->screens[i], screen);
    }
    client->outputs_have_changed = false;
    return has_moved || desk->screen_count != count_before;
}

Point outputs_to_desktop(const Client *client, Point logical) {
    const Desk *desk = &client->platform.desk;
    Point point = logical;
    float least = INFINITY;
    for (const Screen *screen = desk->screens; screen < desk->screens + desk->screen_count;
         screen++) {
        Box box = screen->logical;
        float distance =
            box_contains(box, logical) ? -1 : point_distance(logical, box_clamp(box, logical));
        if (distance < least) {
            least = distance;
            point = (Point){screen->bounds.left + floorf((logical.x - box.left) * screen->scale),
                            screen->bounds.top + floorf((logical.y - box.top) * screen->scale)};
        }
    }
    return point;
}
