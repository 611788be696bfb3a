#include "platform/x11/overlay.h"

#include <string.h>
#include <xcb/shape.h>

#include "platform/session.h"
#include "platform/solid.h"
#include "platform/x11/drops.h"
#include "platform/x11/painter.h"
#include "platform/x11/shaper.h"
#include "platform/x11/sprite_list.h"

/* A sprite that was clicked may have moved this far since. */
#define CLICK_SLACK 160
#define REMINDER_MS 400
#define WM_CLASS "perch\0Perch"

struct Overlay {
    Images *images;
    xcb_connection_t *xcb;
    Box bounds;
    bool blends;
    bool is_mapped;
    bool is_on_xwayland;
    GPtrArray *pieces; /* Overlay: under Xwayland, one for each sprite. NULL for a piece. */
    int16_t spare_pixel;
    guint reminder;
    xcb_window_t window;
    xcb_window_t twin;
    xcb_colormap_t colormap;
    Painter painter;
    Shaper shaper;
    GArray *shown; /* Sprite, in the overlay's own coordinates. */
    GArray *next;  /* Likewise. */
};

/* The hints that keep compositors from giving it a shadow, a blur or an animation. */
static void label(const Overlay *overlay, xcb_window_t window) {
    const xcb_atom_t *atoms = overlay->images->connection->atoms;
    const uint32_t zeros[4] = {0};
    const struct {
        xcb_atom_t name;
        xcb_atom_t type;
        uint8_t format;
        uint32_t length;
        const void *value;
    } properties[] = {
        {XCB_ATOM_WM_CLASS, XCB_ATOM_STRING, 8, sizeof WM_CLASS, WM_CLASS},
        {XCB_ATOM_WM_NAME, XCB_ATOM_STRING, 8, strlen("Perch"), "Perch"},
        /* Mutter tries to raise a dock that is pointed at, and logs that it cannot. */
        {atoms[ATOM_NET_WM_WINDOW_TYPE], XCB_ATOM_ATOM, 32, overlay->is_on_xwayland ? 0 : 1,
         &atoms[ATOM_NET_WM_WINDOW_TYPE_DOCK]},
        {atoms[ATOM_GTK_FRAME_EXTENTS], XCB_ATOM_CARDINAL, 32, 4, zeros},
        {atoms[ATOM_COMPTON_SHADOW], XCB_ATOM_CARDINAL, 32, 1, zeros},
    };
    for (int i = 0; i < LENGTH_OF(properties); i++) {
        xcb_change_property(overlay->xcb, XCB_PROP_MODE_REPLACE, window, properties[i].name,
                            properties[i].type, properties[i].format, properties[i].length,
                            properties[i].value);
    }
}

static void create_windows(Overlay *overlay) {
    xcb_connection_t *xcb = overlay->xcb;
    const xcb_screen_t *screen = overlay->images->connection->screen;
    xcb_window_t parent = overlay->images->connection->overlay_parent;
    xcb_visualid_t visual = overlay->blends ? overlay->images->argb_visual : screen->root_visual;
    /* A pixel taller than the monitor, lest it be taken for a fullscreen program. */
    xcb_rectangle_t area = rectangle_of(overlay->bounds);
    area.height++;

    xcb_create_colormap(xcb, XCB_COLORMAP_ALLOC_NONE, overlay->colormap, screen->root, visual);
    uint32_t pointer_events = XCB_EVENT_MASK_BUTTON_PRESS | XCB_EVENT_MASK_BUTTON_RELEASE |
                              XCB_EVENT_MASK_POINTER_MOTION | XCB_EVENT_MASK_ENTER_WINDOW |
                              XCB_EVENT_MASK_LEAVE_WINDOW;
    /* A compositor keeps the picture, but not of a window that its manager unmaps. */
    uint32_t events = (overlay->blends && parent == screen->root ? 0 : XCB_EVENT_MASK_EXPOSURE) |
                      (overlay->is_on_xwayland ? pointer_events : 0);
    uint32_t values[] = {0, 0, true, events, overlay->colormap};
    xcb_create_window(
        xcb, overlay->blends ? 32 : screen->root_depth, overlay->window, parent, area.x, area.y,
        area.width, area.height, 0, XCB_WINDOW_CLASS_INPUT_OUTPUT, visual,
        (overlay->blends ? XCB_CW_BACK_PIXEL : XCB_CW_BACK_PIXMAP) | XCB_CW_BORDER_PIXEL |
            XCB_CW_OVERRIDE_REDIRECT | XCB_CW_EVENT_MASK | XCB_CW_COLORMAP,
        values);
    uint32_t twin_values[] = {true, pointer_events};
    xcb_create_window(xcb, 0, overlay->twin, parent, area.x, area.y, area.width, area.height, 0,
                      XCB_WINDOW_CLASS_INPUT_ONLY, XCB_COPY_FROM_PARENT,
                      XCB_CW_OVERRIDE_REDIRECT | XCB_CW_EVENT_MASK, twin_values);
    label(overlay, overlay->window);
    drops_invite(overlay->images->connection,
                 overlay->is_on_xwayland ? overlay->window : overlay->twin);
}

Overlay *overlay_new(Images *images, Box bounds, bool blends) {
    xcb_connection_t *xcb = images->connection->xcb;
    Overlay *overlay = g_new(Overlay, 1);
    *overlay = (Overlay){images, xcb, bounds, blends};
    overlay->is_on_xwayland =
        session_has("WAYLAND_DISPLAY") &&
        images->connection->overlay_parent == images->connection->screen->root;
    overlay->window = xcb_generate_id(xcb);
    overlay->twin = xcb_generate_id(xcb);
    overlay->colormap = xcb_generate_id(xcb);
    overlay->shown = g_array_new(false, false, sizeof(Sprite));
    overlay->next = g_array_new(false, false, sizeof(Sprite));
    create_windows(overlay);
    painter_init(&overlay->painter, images, overlay->window, blends, overlay->shown);
    shaper_init(&overlay->shaper, xcb, overlay->window, overlay->twin, overlay->shown);
    return overlay;
}

void overlay_free(Overlay *overlay) {
    xcb_connection_t *xcb = overlay->xcb;
    g_clear_pointer(&overlay->pieces, g_ptr_array_unref);
    g_clear_handle_id(&overlay->reminder, g_source_remove);
    sprites_keep(overlay->shown, NULL, 0);
    shaper_finish(&overlay->shaper);
    painter_finish(&overlay->painter);
    xcb_destroy_window(xcb, overlay->twin);
    xcb_destroy_window(xcb, overlay->window);
    xcb_free_colormap(xcb, overlay->colormap);
    g_array_unref(overlay->shown);
    g_array_unref(overlay->next);
    g_free(overlay);
}

bool overlay_fits(const Overlay *overlay, Box bounds) {
    return box_equals(overlay->bounds, bounds);
}

/* A Wayland compositor sends input only to what it shows, so there the twin just holds the shape.
 * Mutter 43 forgets that shape at each new picture until it changes, so a spare pixel moves. */
static gboolean share_input_shape(void *user_data) {
    Overlay *overlay = user_data;
    overlay->spare_pixel = (int16_t)((overlay->spare_pixel + 1) % 4);
    xcb_rectangle_t pixel = {overlay->spare_pixel, (int16_t)box_height(overlay->bounds), 1, 1};
    xcb_shape_combine(overlay->xcb, XCB_SHAPE_SO_SET, XCB_SHAPE_SK_INPUT, XCB_SHAPE_SK_BOUNDING,
                      overlay->window, 0, 0, overlay->twin);
    xcb_shape_rectangles(overlay->xcb, XCB_SHAPE_SO_UNION, XCB_SHAPE_SK_INPUT,
                         XCB_CLIP_ORDERING_UNSORTED, overlay->window, 0, 0, 1, &pixel);
    overlay->reminder = 0;
    return G_SOURCE_REMOVE;
}

static void find_changes(Overlay *overlay) {
    const GArray *lists[] = {overlay->shown, overlay->next};
    for (int side = 0; side < 2; side++) {
        const GArray *other = lists[!side];
        for (guint i = 0; i < lists[side]->len; i++) {
            const Sprite *sprite = sprite_at(lists[side], i);
            if (i >= other->len || !sprites_equal(sprite, sprite_at(other, i))) {
                painter_add_damage(&overlay->painter, box_of(sprite));
                overlay->shaper.has_new_targets |= sprite_is_exact_target(sprite);
            }
        }
    }
}

static void list_next(Overlay *overlay, int screen, const Sprite *sprites, int count) {
    g_array_set_size(overlay->next, 0);
    for (int i = 0; i < count; i++) {
        Sprite local = sprites[i];
        local.x -= (int)overlay->bounds.left;
        local.y -= (int)overlay->bounds.top;
        if (local.screen == screen) {
            g_array_append_val(overlay->next, local);
        }
    }
}

static void show_next(Overlay *overlay) {
    find_changes(overlay);
    if (overlay->painter.damage->len == 0) {
        return;
    }
    sprites_keep(overlay->shown, (const Sprite *)overlay->next->data, (int)overlay->next->len);
    shaper_fit_twin(&overlay->shaper);
    if (!overlay->blends) {
        shaper_fit_exactly(&overlay->shaper);
    } else if (!overlay->is_on_xwayland) {
        shaper_fit_loosely(&overlay->shaper);
    }
    if (overlay->is_on_xwayland) {
        /* Once more if no frame follows, as the picture may reach the compositor last. */
        g_clear_handle_id(&overlay->reminder, g_source_remove);
        share_input_shape(overlay);
        overlay->reminder = g_timeout_add(REMINDER_MS, share_input_shape, overlay);
    }
    if (!overlay->is_mapped) {
        xcb_map_window(overlay->xcb, overlay->window);
        if (!overlay->is_on_xwayland) {
            xcb_map_window(overlay->xcb, overlay->twin);
        }
        overlay->is_mapped = true;
    }
    painter_repair(&overlay->painter);
}

static void move_piece(Overlay *piece, Box bounds) {
    xcb_rectangle_t area = rectangle_of(bounds);
    uint32_t values[] = {(uint32_t)area.x, (uint32_t)area.y, area.width, area.height + 1U};
    if (!box_equals(piece->bounds, bounds)) {
        piece->bounds = bounds;
        xcb_configure_window(piece->xcb, piece->window,
                             XCB_CONFIG_WINDOW_X | XCB_CONFIG_WINDOW_Y | XCB_CONFIG_WINDOW_WIDTH |
                                 XCB_CONFIG_WINDOW_HEIGHT,
                             values);
    }
}

/* While Mutter has forgotten a window's input shape, all of it takes clicks, so none may be larger
 * than its sprite. A piece that is not needed stays, out of sight, as it may hold the pointer. */
static void show_in_pieces(Overlay *overlay) {
    sprites_keep(overlay->shown, (const Sprite *)overlay->next->data, (int)overlay->next->len);
    if (!overlay->pieces) {
        overlay->pieces = g_ptr_array_new_with_free_func((GDestroyNotify)overlay_free);
    }
    for (guint i = 0; i < MAX(overlay->shown->len, overlay->pieces->len); i++) {
        bool is_needed = i < overlay->shown->len;
        Sprite sprite = is_needed ? *sprite_at(overlay->shown, i) : (Sprite){0};
        sprite.x += (int)overlay->bounds.left;
        sprite.y += (int)overlay->bounds.top;
        sprite.is_in_crowd = false;
        Box bounds = is_needed ? box_of(&sprite) : (Box){-2, -2, -1, -1};
        if (i == overlay->pieces->len) {
            g_ptr_array_add(overlay->pieces, overlay_new(overlay->images, bounds, overlay->blends));
        }
        Overlay *piece = overlay->pieces->pdata[i];
        move_piece(piece, bounds);
        list_next(piece, sprite.screen, &sprite, is_needed);
        show_next(piece);
    }
}

void overlay_present(Overlay *overlay, int screen, const Sprite *sprites, int count) {
    list_next(overlay, screen, sprites, count);
    if (overlay->is_on_xwayland) {
        show_in_pieces(overlay);
    } else {
        show_next(overlay);
    }
}

void overlay_expose(Overlay *overlay, const xcb_expose_event_t *event) {
    /* What our own change of shape exposed was drawn right after it. */
    if (event->window != overlay->window || event->count > 0 ||
        event->sequence == overlay->shaper.sequence) {
        return;
    }
    painter_repaint_all(&overlay->painter);
}

xcb_window_t overlay_window(const Overlay *overlay) {
    return overlay->window;
}

void overlay_stack_above(Overlay *overlay, xcb_window_t sibling) {
    uint16_t mask = XCB_CONFIG_WINDOW_SIBLING | XCB_CONFIG_WINDOW_STACK_MODE;
    xcb_configure_window(overlay->xcb, overlay->window, mask,
                         (uint32_t[]){sibling, XCB_STACK_MODE_ABOVE});
    xcb_configure_window(overlay->xcb, overlay->twin, mask,
                         (uint32_t[]){overlay->window, XCB_STACK_MODE_ABOVE});
    for (guint i = overlay->pieces ? overlay->pieces->len : 0; i-- > 0;) {
        xcb_configure_window(overlay->xcb, overlay_window(overlay->pieces->pdata[i]), mask,
                             (uint32_t[]){overlay->twin, XCB_STACK_MODE_ABOVE});
    }
}

/* The server has tested the pixel, but not said whose it is, and it may have moved on since. */
static int target_at(const Overlay *overlay, Point point) {
    int target = TAKES_NO_CLICKS;
    float least_to_box = CLICK_SLACK;
    float least_to_core = INFINITY;
    for (guint i = 0; i < overlay->shown->len; i++) {
        const Sprite *sprite = sprite_at(overlay->shown, i);
        Point local = {point.x - overlay->bounds.left - (float)sprite->x,
                       point.y - overlay->bounds.top - (float)sprite->y};
        Box box = {0, 0, sprite->image->width, sprite->image->height};
        float to_box = point_distance(local, box_clamp(box, local));
        if (sprite->target == TAKES_NO_CLICKS || to_box > least_to_box) {
            continue;
        }
        float to_core = solid_distance_to_core(sprite->image, local);
        if (to_box < least_to_box || to_core <= least_to_core) {
            target = sprite->target;
            least_to_box = to_box;
            least_to_core = to_core;
        }
    }
    return target;
}

int overlays_target_at(Overlay *const overlays[DESK_MAX_SCREENS], Point point) {
    int target = TAKES_NO_CLICKS;
    for (int i = 0; i < DESK_MAX_SCREENS && target == TAKES_NO_CLICKS; i++) {
        target = overlays[i] ? target_at(overlays[i], point) : target;
    }
    return target;
}
