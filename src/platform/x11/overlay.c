#include "platform/x11/overlay.h"

#include <string.h>
#include <xcb/shape.h>

#include "platform/crowd_shape.h"
#include "platform/solid.h"
#include "platform/x11/drops.h"

/* How far a sprite moves before the loose shape has to follow. */
#define LOOSE_MARGIN 160
#define WHOLE_SCREEN 16000
/* The pixels that could be painted for the cost of one more request. */
#define REQUEST_AREA 2000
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
    xcb_render_picture_t picture;
    xcb_xfixes_region_t shape;
    xcb_xfixes_region_t piece;
    uint16_t shape_sequence;
    CrowdShape crowd;
    xcb_xfixes_region_t crowd_region;
    bool has_new_targets; /* Other than those of the crowd. */

    /* Where overlapping sprites are put together, so that no half-drawn state is ever seen. */
    xcb_pixmap_t scratch_pixmap;
    xcb_render_picture_t scratch;
    Point scratch_size;

    GArray *shown;  /* Sprite, in the overlay's own coordinates. */
    GArray *next;   /* Likewise. */
    GArray *dirty;  /* Box */
    GArray *frames; /* Box: the loose shape. */
};

static Sprite *sprite_at(const GArray *sprites, guint index) {
    return &g_array_index(sprites, Sprite, index);
}

static Box box_of(const Sprite *sprite) {
    return (Box){sprite->x, sprite->y, sprite->x + sprite->image->width,
                 sprite->y + sprite->image->height};
}

static xcb_rectangle_t rectangle_of(Box box) {
    return (xcb_rectangle_t){(int16_t)box.left, (int16_t)box.top, (uint16_t)box_width(box),
                             (uint16_t)box_height(box)};
}

static void set_rectangles(Overlay *overlay, xcb_window_t window, xcb_shape_sk_t kind,
                           const xcb_rectangle_t *rectangles, guint count) {
    overlay->shape_sequence =
        xcb_shape_rectangles(overlay->xcb, XCB_SHAPE_SO_SET, kind, XCB_CLIP_ORDERING_UNSORTED,
                             window, 0, 0, count, rectangles)
            .sequence;
}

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
    set_rectangles(overlay, overlay->window, XCB_SHAPE_SK_INPUT, NULL, 0);
    set_rectangles(overlay, overlay->twin, XCB_SHAPE_SK_BOUNDING, NULL, 0);
}

static void shape_targets(void *data);

Overlay *overlay_new(Images *images, Box bounds, bool blends) {
    xcb_connection_t *xcb = images->connection->xcb;
    Overlay *overlay = g_new(Overlay, 1);
    *overlay = (Overlay){images, xcb, bounds, blends, .crowd = {shape_targets, overlay}};
    overlay->is_on_xwayland =
        g_getenv("WAYLAND_DISPLAY") != NULL &&
        images->connection->overlay_parent == images->connection->screen->root;
    uint32_t *ids[] = {&overlay->window,         &overlay->twin,    &overlay->colormap,
                       &overlay->picture,        &overlay->shape,   &overlay->piece,
                       &overlay->scratch_pixmap, &overlay->scratch, &overlay->crowd_region};
    for (int i = 0; i < LENGTH_OF(ids); i++) {
        *ids[i] = xcb_generate_id(xcb);
    }
    overlay->shown = g_array_new(false, false, sizeof(Sprite));
    overlay->next = g_array_new(false, false, sizeof(Sprite));
    overlay->dirty = g_array_new(false, false, sizeof(Box));
    overlay->frames = g_array_new(false, false, sizeof(Box));
    create_windows(overlay);
    xcb_render_create_picture(xcb, overlay->picture, overlay->window,
                              blends ? images->argb_format : images->root_format, 0, NULL);
    xcb_xfixes_create_region(xcb, overlay->shape, 0, NULL);
    xcb_xfixes_create_region(xcb, overlay->piece, 0, NULL);
    xcb_xfixes_create_region(xcb, overlay->crowd_region, 0, NULL);
    return overlay;
}

static void free_scratch(const Overlay *overlay) {
    if (overlay->scratch_size.x > 0) {
        xcb_render_free_picture(overlay->xcb, overlay->scratch);
        xcb_free_pixmap(overlay->xcb, overlay->scratch_pixmap);
    }
}

void overlay_free(Overlay *overlay) {
    xcb_connection_t *xcb = overlay->xcb;
    g_clear_pointer(&overlay->pieces, g_ptr_array_unref);
    g_clear_handle_id(&overlay->reminder, g_source_remove);
    sprites_keep(overlay->shown, NULL, 0);
    free_scratch(overlay);
    xcb_xfixes_destroy_region(xcb, overlay->shape);
    xcb_xfixes_destroy_region(xcb, overlay->piece);
    xcb_xfixes_destroy_region(xcb, overlay->crowd_region);
    crowd_shape_finish(&overlay->crowd);
    xcb_render_free_picture(xcb, overlay->picture);
    xcb_destroy_window(xcb, overlay->twin);
    xcb_destroy_window(xcb, overlay->window);
    xcb_free_colormap(xcb, overlay->colormap);
    g_array_unref(overlay->shown);
    g_array_unref(overlay->next);
    g_array_unref(overlay->dirty);
    g_array_unref(overlay->frames);
    g_free(overlay);
}

bool overlay_fits(const Overlay *overlay, Box bounds) {
    return box_equals(overlay->bounds, bounds);
}

/* Adds `box` to the boxes, as one with all that it overlaps. */
static void merge_into(GArray *boxes, Box box) {
    for (guint i = 0; i < boxes->len;) {
        Box other = g_array_index(boxes, Box, i);
        if (!box_overlaps(box, other)) {
            i++;
            continue;
        }
        box = box_union(box, other);
        g_array_remove_index_fast(boxes, i);
        i = 0;
    }
    g_array_append_val(boxes, box);
}

static float area_of(Box box) {
    return box_width(box) * box_height(box);
}

/* The same, but only where one box is less to paint than two. In a pile all would be one. */
static void add_damage(GArray *boxes, Box box) {
    for (guint i = 0; i < boxes->len; i++) {
        Box *other = &g_array_index(boxes, Box, i);
        if (box_overlaps(box, *other) &&
            area_of(box_union(box, *other)) <= area_of(box) + area_of(*other) + REQUEST_AREA) {
            *other = box_union(box, *other);
            return;
        }
    }
    g_array_append_val(boxes, box);
}

static void draw(const Overlay *overlay, uint8_t operation, const Sprite *sprite,
                 xcb_render_picture_t onto, Point at, xcb_rectangle_t area) {
    xcb_render_composite(overlay->xcb, operation, ((const X11Image *)sprite->image)->picture,
                         XCB_NONE, onto, (int16_t)(area.x - sprite->x),
                         (int16_t)(area.y - sprite->y), 0, 0, (int16_t)at.x, (int16_t)at.y,
                         area.width, area.height);
}

static void ensure_scratch(Overlay *overlay, xcb_rectangle_t area) {
    Point *size = &overlay->scratch_size;
    if (area.width > size->x || area.height > size->y) {
        free_scratch(overlay);
        *size = (Point){fmaxf(size->x, area.width), fmaxf(size->y, area.height)};
        xcb_create_pixmap(overlay->xcb, 32, overlay->scratch_pixmap, overlay->window,
                          (uint16_t)size->x, (uint16_t)size->y);
        xcb_render_create_picture(overlay->xcb, overlay->scratch, overlay->scratch_pixmap,
                                  overlay->images->argb_format, 0, NULL);
    }
}

static void repaint(Overlay *overlay, Box box) {
    xcb_rectangle_t area = rectangle_of(box);
    const Sprite *last = NULL;
    int count = 0;
    for (guint i = 0; i < overlay->shown->len; i++) {
        if (box_overlaps(box_of(sprite_at(overlay->shown, i)), box)) {
            last = sprite_at(overlay->shown, i);
            count++;
        }
    }
    if (count == 0) {
        xcb_clear_area(overlay->xcb, false, overlay->window, area.x, area.y, area.width,
                       area.height);
        return;
    }
    /* Outside its edges a picture is clear, so copying it also wipes what was there. */
    if (count == 1) {
        draw(overlay, XCB_RENDER_PICT_OP_SRC, last, overlay->picture, (Point){area.x, area.y},
             area);
        return;
    }
    ensure_scratch(overlay, area);
    uint8_t operation = XCB_RENDER_PICT_OP_SRC;
    for (guint i = 0; i < overlay->shown->len; i++) {
        if (box_overlaps(box_of(sprite_at(overlay->shown, i)), box)) {
            draw(overlay, operation, sprite_at(overlay->shown, i), overlay->scratch, (Point){0},
                 area);
            operation = XCB_RENDER_PICT_OP_OVER;
        }
    }
    xcb_render_composite(overlay->xcb, XCB_RENDER_PICT_OP_SRC, overlay->scratch, XCB_NONE,
                         overlay->picture, 0, 0, 0, 0, area.x, area.y, area.width, area.height);
}

static void shape_exactly(Overlay *overlay, xcb_window_t window, bool only_targets) {
    xcb_connection_t *xcb = overlay->xcb;
    const Sprite *first = only_targets && overlay->crowd.runs ? &(Sprite){0} : NULL;
    xcb_xfixes_region_t region = overlay->crowd_region;
    for (guint i = 0; i < overlay->shown->len; i++) {
        const Sprite *sprite = sprite_at(overlay->shown, i);
        xcb_xfixes_region_t solid = ((const X11Image *)sprite->image)->solid;
        if (only_targets && (sprite->target == TAKES_NO_CLICKS || sprite->is_in_crowd)) {
            continue;
        }
        if (!first) {
            first = sprite;
            region = solid;
            continue;
        }
        xcb_xfixes_copy_region(xcb, solid, overlay->piece);
        xcb_xfixes_translate_region(xcb, overlay->piece, (int16_t)(sprite->x - first->x),
                                    (int16_t)(sprite->y - first->y));
        xcb_xfixes_union_region(xcb, region, overlay->piece, overlay->shape);
        region = overlay->shape;
    }
    if (!first) {
        set_rectangles(overlay, window, XCB_SHAPE_SK_BOUNDING, NULL, 0);
        return;
    }
    overlay->shape_sequence =
        xcb_xfixes_set_window_shape_region(xcb, window, XCB_SHAPE_SK_BOUNDING, (int16_t)first->x,
                                           (int16_t)first->y, region)
            .sequence;
}

static void shape_targets(void *data) {
    Overlay *overlay = data;
    bool has_new_crowd = crowd_shape_follow(&overlay->crowd, overlay->shown);
    const GArray *runs = overlay->crowd.runs;
    if (has_new_crowd && runs) {
        xcb_xfixes_set_region(overlay->xcb, overlay->crowd_region, runs->len, (void *)runs->data);
    }
    if (has_new_crowd || overlay->has_new_targets) {
        shape_exactly(overlay, overlay->twin, true);
    }
    overlay->has_new_targets = false;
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

static bool is_framed(const Overlay *overlay, Box box) {
    for (guint i = 0; i < overlay->frames->len; i++) {
        Box frame = g_array_index(overlay->frames, Box, i);
        if (box.left >= frame.left && box.top >= frame.top && box.right <= frame.right &&
            box.bottom <= frame.bottom) {
            return true;
        }
    }
    return false;
}

static void shape_loosely(Overlay *overlay) {
    bool holds_all = true;
    for (guint i = 0; i < overlay->shown->len; i++) {
        holds_all = holds_all && is_framed(overlay, box_of(sprite_at(overlay->shown, i)));
    }
    if (holds_all) {
        return;
    }
    g_array_set_size(overlay->frames, 0);
    for (guint i = 0; i < overlay->shown->len; i++) {
        const Sprite *sprite = sprite_at(overlay->shown, i);
        /* Some bird of a crowd would always be leaving its frame. */
        merge_into(overlay->frames,
                   box_grow(box_of(sprite), sprite->is_in_crowd ? WHOLE_SCREEN : LOOSE_MARGIN));
    }
    g_autofree xcb_rectangle_t *rectangles = g_new(xcb_rectangle_t, overlay->frames->len);
    for (guint i = 0; i < overlay->frames->len; i++) {
        rectangles[i] = rectangle_of(g_array_index(overlay->frames, Box, i));
    }
    set_rectangles(overlay, overlay->window, XCB_SHAPE_SK_BOUNDING, rectangles,
                   overlay->frames->len);
}

static void find_changes(Overlay *overlay) {
    const GArray *lists[] = {overlay->shown, overlay->next};
    g_array_set_size(overlay->dirty, 0);
    for (int side = 0; side < 2; side++) {
        const GArray *other = lists[!side];
        for (guint i = 0; i < lists[side]->len; i++) {
            const Sprite *sprite = sprite_at(lists[side], i);
            if (i >= other->len || !sprites_equal(sprite, sprite_at(other, i))) {
                add_damage(overlay->dirty, box_of(sprite));
                overlay->has_new_targets |=
                    sprite->target != TAKES_NO_CLICKS && !sprite->is_in_crowd;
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
    if (overlay->dirty->len == 0) {
        return;
    }
    sprites_keep(overlay->shown, (const Sprite *)overlay->next->data, (int)overlay->next->len);
    shape_targets(overlay);
    if (!overlay->blends) {
        shape_exactly(overlay, overlay->window, false);
    } else if (!overlay->is_on_xwayland) {
        shape_loosely(overlay);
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
    for (guint i = 0; i < overlay->dirty->len; i++) {
        repaint(overlay, g_array_index(overlay->dirty, Box, i));
    }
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
    (overlay->is_on_xwayland ? show_in_pieces : show_next)(overlay);
}

void overlay_expose(Overlay *overlay, const xcb_expose_event_t *event) {
    /* What our own change of shape exposed was drawn right after it. */
    if (event->window != overlay->window || event->count > 0 ||
        event->sequence == overlay->shape_sequence) {
        return;
    }
    for (guint i = 0; i < overlay->shown->len; i++) {
        repaint(overlay, box_of(sprite_at(overlay->shown, i)));
    }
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
int overlay_target_at(const Overlay *overlay, Point point) {
    int target = TAKES_NO_CLICKS;
    float least_to_box = LOOSE_MARGIN;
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
