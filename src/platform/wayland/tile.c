#include "platform/wayland/tile.h"

#include "platform/wayland/shape.h"
#include "protocols/viewporter.h"

Tile tile_new(const Output *output, struct wl_surface *parent) {
    const Globals *globals = &output->client->globals;
    float scale = output->screen.scale;
    Tile tile = {wl_compositor_create_surface(globals->compositor)};
    tile.role = wl_subcompositor_get_subsurface(globals->subcompositor, tile.surface, parent);
    shape_nothing(globals, tile.surface);
    if (scale == floorf(scale) && scale <= IMAGE_MARGIN) {
        wl_surface_set_buffer_scale(tile.surface, (int)scale);
    } else {
        tile.viewport = wp_viewporter_get_viewport(globals->viewporter, tile.surface);
    }
    return tile;
}

void tile_free(void *data) {
    Tile *tile = data;
    g_clear_pointer(&tile->viewport, wp_viewport_destroy);
    wl_subsurface_destroy(tile->role);
    wl_surface_destroy(tile->surface);
}

/* The logical pixels that the sprite touches, cut to the screen: compositors differ in whether
 * they clip, squash or spill a subsurface that reaches beyond its parent. */
static Box place_of(const Sprite *sprite, const Screen *screen) {
    float scale = screen->scale;
    return (Box){
        fmaxf(floorf((float)sprite->x / scale), 0),
        fmaxf(floorf((float)sprite->y / scale), 0),
        fminf(ceilf((float)(sprite->x + sprite->image->width) / scale), box_width(screen->logical)),
        fminf(ceilf((float)(sprite->y + sprite->image->height) / scale),
              box_height(screen->logical)),
    };
}

/* The image's pixels that fall there, one to each of the device's. */
static Box part_of(const Sprite *sprite, Box place, float scale) {
    Box whole = box_grow((Box){0, 0, sprite->image->width, sprite->image->height}, IMAGE_MARGIN);
    Point corner = {sprite->x, sprite->y};
    Point from = {roundf(place.left * scale), roundf(place.top * scale)};
    Point to = {roundf(place.right * scale), roundf(place.bottom * scale)};
    from = box_clamp(whole, point_subtract(from, corner));
    to = box_clamp(whole, point_subtract(to, corner));
    return (Box){from.x, from.y, to.x, to.y};
}

static void hide(Tile *tile) {
    if (tile->image) {
        tile->image = NULL;
        wl_surface_attach(tile->surface, NULL, 0, 0);
        wl_surface_commit(tile->surface);
    }
}

void tile_show(Tile *tile, const Output *output, const Sprite *sprite) {
    if (!sprite || ((WaylandImage *)sprite->image)->extent.bytes == 0) {
        hide(tile);
        return;
    }
    Box place = place_of(sprite, &output->screen);
    Box part = part_of(sprite, place, output->screen.scale);
    bool has_new_pixels = sprite->image != tile->image || !box_equals(part, tile->part);
    bool has_moved = !box_equals(place, tile->place);
    if (MIN(box_width(part), box_height(part)) < 1 ||
        MIN(box_width(place), box_height(place)) < 1) {
        hide(tile);
        return;
    }
    if (!has_new_pixels && !has_moved) {
        return;
    }
    if (has_new_pixels) {
        wl_surface_attach(
            tile->surface,
            buffers_cut(&output->client->buffers, (WaylandImage *)sprite->image, part), 0, 0);
        wl_surface_damage_buffer(tile->surface, 0, 0, (int)box_width(part), (int)box_height(part));
    }
    if (has_moved && tile->viewport) {
        wp_viewport_set_destination(tile->viewport, (int)box_width(place), (int)box_height(place));
    }
    if (has_moved) {
        wl_subsurface_set_position(tile->role, (int)place.left, (int)place.top);
    }
    wl_surface_commit(tile->surface);
    *tile = (Tile){tile->surface, tile->role, tile->viewport, sprite->image, part, place};
}
