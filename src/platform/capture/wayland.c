/* The portal gives one picture of all outputs, and does not say where they lie. */
#include <wayland-client.h>

#include "platform/capture/sources.h"
#include "protocols/xdg-output-unstable-v1.h"

#define UNUSED G_GNUC_UNUSED
#define MAX_OUTPUTS 64

typedef struct Output {
    struct wl_output *proxy;
    struct zxdg_output_v1 *xdg;
    Point origin;
    Point size;
} Output;

typedef struct Layout {
    struct zxdg_output_manager_v1 *manager;
    Output outputs[MAX_OUTPUTS];
    int count;
} Layout;

static void on_global(void *data, struct wl_registry *registry, uint32_t name,
                      const char *interface, UNUSED uint32_t version) {
    Layout *layout = data;
    if (g_str_equal(interface, zxdg_output_manager_v1_interface.name)) {
        layout->manager = wl_registry_bind(registry, name, &zxdg_output_manager_v1_interface, 1);
    } else if (g_str_equal(interface, wl_output_interface.name) && layout->count < MAX_OUTPUTS) {
        layout->outputs[layout->count++].proxy =
            wl_registry_bind(registry, name, &wl_output_interface, 1);
    }
}

static void on_gone(UNUSED void *data, UNUSED struct wl_registry *registry, UNUSED uint32_t name) {
}

static void on_position(void *output, UNUSED struct zxdg_output_v1 *xdg, int32_t x, int32_t y) {
    ((Output *)output)->origin = (Point){x, y};
}

static void on_size(void *output, UNUSED struct zxdg_output_v1 *xdg, int32_t x, int32_t y) {
    ((Output *)output)->size = (Point){x, y};
}

static void on_done(UNUSED void *output, UNUSED struct zxdg_output_v1 *xdg) {
}

Box wayland_extent(void) {
    static const struct wl_registry_listener REGISTRY = {on_global, on_gone};
    static const struct zxdg_output_v1_listener OUTPUT = {on_position, on_size, on_done};
    Box extent = {0};
    struct wl_display *display = wl_display_connect(NULL);
    if (!display) {
        return extent;
    }
    Layout layout = {0};
    struct wl_registry *registry = wl_display_get_registry(display);
    wl_registry_add_listener(registry, &REGISTRY, &layout);
    wl_display_roundtrip(display);
    for (int i = 0; layout.manager && i < layout.count; i++) {
        Output *output = &layout.outputs[i];
        output->xdg = zxdg_output_manager_v1_get_xdg_output(layout.manager, output->proxy);
        zxdg_output_v1_add_listener(output->xdg, &OUTPUT, output);
    }
    wl_display_roundtrip(display);
    for (Output *output = layout.outputs; output < layout.outputs + layout.count; output++) {
        Point end = point_add(output->origin, output->size);
        Box box = {output->origin.x, output->origin.y, end.x, end.y};
        if (box_width(box) > 0) {
            extent = box_width(extent) > 0 ? box_union(extent, box) : box;
        }
        g_clear_pointer(&output->xdg, zxdg_output_v1_destroy);
        wl_output_destroy(output->proxy);
    }
    g_clear_pointer(&layout.manager, zxdg_output_manager_v1_destroy);
    wl_registry_destroy(registry);
    wl_display_disconnect(display);
    return extent;
}
