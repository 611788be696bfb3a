#include "platform/wayland/shape.h"

void shape_nothing(const Globals *globals, struct wl_surface *surface) {
    struct wl_region *nothing = wl_compositor_create_region(globals->compositor);
    wl_surface_set_input_region(surface, nothing);
    wl_region_destroy(nothing);
}

static ShapeKey mix_in(ShapeKey key, uint64_t value) {
    key = (key ^ value) * 0x9e3779b97f4a7c15U;
    return key ^ key >> 32;
}

static void add_runs(const Output *output, struct wl_region *region, const GArray *runs, int x,
                     int y) {
    float shrink = 1 / output->screen.scale;
    for (guint i = 0; i < runs->len; i++) {
        Run run = g_array_index(runs, Run, i);
        int left = (int)lrintf((float)(x + run.x) * shrink);
        int top = (int)lrintf((float)(y + run.y) * shrink);
        int right = (int)lrintf((float)(x + run.x + run.width) * shrink);
        int bottom = (int)lrintf((float)(y + run.y + run.height) * shrink);
        if (left < right && top < bottom) {
            wl_region_add(region, left, top, right - left, bottom - top);
        }
    }
}

/* A region is about a hundred requests. Each is kept with the topmost image in it, so that a pet
 * that repeats its poses on the spot sends one request a frame. */
void shape_targets(const Output *output, struct wl_surface *surface, const GArray *sprites,
                   const CrowdShape *crowd, ShapeKey *current) {
    const Sprite *first = (const Sprite *)sprites->data;
    ShapeKey key =
        mix_in(mix_in(SHAPE_UNKNOWN, (uint64_t)(output->screen.scale * 1000)), crowd->key);
    WaylandImage *keeper = NULL;
    for (guint i = 0; i < sprites->len; i++) {
        WaylandImage *image = (WaylandImage *)first[i].image;
        if (sprite_is_exact_target(&first[i])) {
            key = mix_in(mix_in(mix_in(key, image->serial), first[i].x), first[i].y);
        }
        keeper = first[i].target != TAKES_NO_CLICKS ? image : keeper;
    }
    if (key == *current) {
        return;
    }
    *current = key;
    if (!keeper) {
        shape_nothing(&output->client->globals, surface);
        return;
    }
    if (keeper->region_key != key) {
        g_clear_pointer(&keeper->region, wl_region_destroy);
        keeper->region = wl_compositor_create_region(output->client->globals.compositor);
        keeper->region_key = key;
        for (const Sprite *sprite = first; sprite < first + sprites->len; sprite++) {
            if (sprite_is_exact_target(sprite)) {
                const WaylandImage *image = (const WaylandImage *)sprite->image;
                add_runs(output, keeper->region,
                         buffers_solid_runs(&output->client->buffers, image), sprite->x, sprite->y);
            }
        }
        if (crowd->runs) {
            add_runs(output, keeper->region, crowd->runs, 0, 0);
        }
    }
    wl_surface_set_input_region(surface, keeper->region);
}
