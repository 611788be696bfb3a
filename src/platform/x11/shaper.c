#include "platform/x11/shaper.h"

#include <xcb/shape.h>

#include "platform/x11/images.h"
#include "platform/x11/sprite_list.h"

/* How far a sprite moves before the loose shape has to follow. */
#define LOOSE_MARGIN 160
#define WHOLE_SCREEN 16000

static void set_rectangles(Shaper *shaper, xcb_window_t window, xcb_shape_sk_t kind,
                           const xcb_rectangle_t *rectangles, guint count) {
    shaper->sequence =
        xcb_shape_rectangles(shaper->xcb, XCB_SHAPE_SO_SET, kind, XCB_CLIP_ORDERING_UNSORTED,
                             window, 0, 0, count, rectangles)
            .sequence;
}

static xcb_xfixes_region_t new_region(xcb_connection_t *xcb) {
    xcb_xfixes_region_t region = xcb_generate_id(xcb);
    xcb_xfixes_create_region(xcb, region, 0, NULL);
    return region;
}

static void on_crowd_due(void *shaper) {
    shaper_fit_twin(shaper);
}

void shaper_init(Shaper *shaper, xcb_connection_t *xcb, xcb_window_t window, xcb_window_t twin,
                 const GArray *shown) {
    *shaper = (Shaper){xcb, window, twin, shown, .crowd = {on_crowd_due, shaper}};
    shaper->frames = g_array_new(false, false, sizeof(Box));
    shaper->crowd_region = new_region(xcb);
    shaper->sum = new_region(xcb);
    shaper->term = new_region(xcb);
    set_rectangles(shaper, window, XCB_SHAPE_SK_INPUT, NULL, 0);
    set_rectangles(shaper, twin, XCB_SHAPE_SK_BOUNDING, NULL, 0);
}

void shaper_finish(Shaper *shaper) {
    xcb_xfixes_destroy_region(shaper->xcb, shaper->crowd_region);
    xcb_xfixes_destroy_region(shaper->xcb, shaper->sum);
    xcb_xfixes_destroy_region(shaper->xcb, shaper->term);
    crowd_shape_finish(&shaper->crowd);
    g_array_unref(shaper->frames);
}

static void shape_exactly(Shaper *shaper, xcb_window_t window, bool only_targets) {
    xcb_connection_t *xcb = shaper->xcb;
    const Sprite *first = only_targets && shaper->crowd.runs ? &(Sprite){0} : NULL;
    xcb_xfixes_region_t region = shaper->crowd_region;
    for (guint i = 0; i < shaper->shown->len; i++) {
        const Sprite *sprite = sprite_at(shaper->shown, i);
        xcb_xfixes_region_t solid = ((const X11Image *)sprite->image)->solid;
        if (only_targets && !sprite_is_exact_target(sprite)) {
            continue;
        }
        if (!first) {
            first = sprite;
            region = solid;
            continue;
        }
        xcb_xfixes_copy_region(xcb, solid, shaper->term);
        xcb_xfixes_translate_region(xcb, shaper->term, (int16_t)(sprite->x - first->x),
                                    (int16_t)(sprite->y - first->y));
        xcb_xfixes_union_region(xcb, region, shaper->term, shaper->sum);
        region = shaper->sum;
    }
    if (!first) {
        set_rectangles(shaper, window, XCB_SHAPE_SK_BOUNDING, NULL, 0);
        return;
    }
    shaper->sequence =
        xcb_xfixes_set_window_shape_region(xcb, window, XCB_SHAPE_SK_BOUNDING, (int16_t)first->x,
                                           (int16_t)first->y, region)
            .sequence;
}

void shaper_fit_twin(Shaper *shaper) {
    bool has_new_crowd = crowd_shape_follow(&shaper->crowd, shaper->shown);
    const GArray *runs = shaper->crowd.runs;
    if (has_new_crowd && runs) {
        xcb_xfixes_set_region(shaper->xcb, shaper->crowd_region, runs->len, (void *)runs->data);
    }
    if (has_new_crowd || shaper->has_new_targets) {
        shape_exactly(shaper, shaper->twin, true);
    }
    shaper->has_new_targets = false;
}

void shaper_fit_exactly(Shaper *shaper) {
    shape_exactly(shaper, shaper->window, false);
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

static bool is_framed(const Shaper *shaper, Box box) {
    for (guint i = 0; i < shaper->frames->len; i++) {
        Box frame = g_array_index(shaper->frames, Box, i);
        if (box.left >= frame.left && box.top >= frame.top && box.right <= frame.right &&
            box.bottom <= frame.bottom) {
            return true;
        }
    }
    return false;
}

void shaper_fit_loosely(Shaper *shaper) {
    bool holds_all = true;
    for (guint i = 0; i < shaper->shown->len; i++) {
        holds_all = holds_all && is_framed(shaper, box_of(sprite_at(shaper->shown, i)));
    }
    if (holds_all) {
        return;
    }
    g_array_set_size(shaper->frames, 0);
    for (guint i = 0; i < shaper->shown->len; i++) {
        const Sprite *sprite = sprite_at(shaper->shown, i);
        /* Some bird of a crowd would always be leaving its frame. */
        merge_into(shaper->frames,
                   box_grow(box_of(sprite), sprite->is_in_crowd ? WHOLE_SCREEN : LOOSE_MARGIN));
    }
    g_autofree xcb_rectangle_t *rectangles = g_new(xcb_rectangle_t, shaper->frames->len);
    for (guint i = 0; i < shaper->frames->len; i++) {
        rectangles[i] = rectangle_of(g_array_index(shaper->frames, Box, i));
    }
    set_rectangles(shaper, shaper->window, XCB_SHAPE_SK_BOUNDING, rectangles, shaper->frames->len);
}
