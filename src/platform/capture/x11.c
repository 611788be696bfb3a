/* A window that a compositor keeps off screen is read from there. Any other is read from the
 * screen, less what covers it: redirecting it ourselves would fill it with those very pixels. */
#include <cairo.h>
#include <glib/gi18n.h>
#include <xcb/composite.h>
#include <xcb/shape.h>

#include "platform/capture/sources.h"

typedef cairo_rectangle_int_t Rectangle;

typedef struct Source {
    xcb_drawable_t drawable;
    xcb_visualid_t visual;
    Rectangle place; /* On the root, as are all here. */
} Source;

typedef struct Node {
    xcb_window_t id;
    bool is_visible;
    xcb_visualid_t visual;
    Rectangle inside;
    Rectangle outside; /* With its border. */
} Node;

static bool has_extension(xcb_connection_t *xcb, xcb_extension_t *extension) {
    const xcb_query_extension_reply_t *reply = xcb_get_extension_data(xcb, extension);
    return reply && reply->present;
}

static Node describe(xcb_connection_t *xcb, xcb_window_t id) {
    g_autofree xcb_get_window_attributes_reply_t *attributes =
        xcb_get_window_attributes_reply(xcb, xcb_get_window_attributes(xcb, id), NULL);
    if (!attributes || attributes->map_state != XCB_MAP_STATE_VIEWABLE ||
        attributes->_class != XCB_WINDOW_CLASS_INPUT_OUTPUT) {
        return (Node){id};
    }
    g_autofree xcb_get_geometry_reply_t *size =
        xcb_get_geometry_reply(xcb, xcb_get_geometry(xcb, id), NULL);
    g_autofree xcb_translate_coordinates_reply_t *corner =
        size ? xcb_translate_coordinates_reply(
                   xcb, xcb_translate_coordinates(xcb, id, size->root, 0, 0), NULL)
             : NULL;
    if (!corner) {
        return (Node){id};
    }
    int border = size->border_width;
    return (Node){id, true, attributes->visual,
                  .inside = {corner->dst_x, corner->dst_y, size->width, size->height},
                  .outside = {corner->dst_x - border, corner->dst_y - border,
                              size->width + 2 * border, size->height + 2 * border}};
}

static cairo_region_t *shape_of(xcb_connection_t *xcb, Node node) {
    g_autofree xcb_shape_query_extents_reply_t *extents =
        has_extension(xcb, &xcb_shape_id)
            ? xcb_shape_query_extents_reply(xcb, xcb_shape_query_extents(xcb, node.id), NULL)
            : NULL;
    g_autofree xcb_shape_get_rectangles_reply_t *shape =
        extents && extents->bounding_shaped
            ? xcb_shape_get_rectangles_reply(
                  xcb, xcb_shape_get_rectangles(xcb, node.id, XCB_SHAPE_SK_BOUNDING), NULL)
            : NULL;
    if (!shape) {
        return cairo_region_create_rectangle(&node.outside);
    }
    cairo_region_t *region = cairo_region_create();
    const xcb_rectangle_t *parts = xcb_shape_get_rectangles_rectangles(shape);
    for (int i = 0; i < xcb_shape_get_rectangles_rectangles_length(shape); i++) {
        cairo_region_union_rectangle(
            region, &(Rectangle){parts[i].x, parts[i].y, parts[i].width, parts[i].height});
    }
    cairo_region_translate(region, node.inside.x, node.inside.y);
    cairo_region_intersect_rectangle(region, &node.outside);
    return region;
}

static void combine(xcb_connection_t *xcb, cairo_region_t *own, Node node,
                    cairo_status_t (*operation)(cairo_region_t *, const cairo_region_t *)) {
    cairo_region_t *shape = shape_of(xcb, node);
    operation(own, shape);
    cairo_region_destroy(shape);
}

/* Returns the window's parent, or XCB_NONE. */
static xcb_window_t subtract_siblings_above(xcb_connection_t *xcb, cairo_region_t *own,
                                            xcb_window_t id) {
    g_autofree xcb_query_tree_reply_t *tree =
        xcb_query_tree_reply(xcb, xcb_query_tree(xcb, id), NULL);
    g_autofree xcb_query_tree_reply_t *family =
        tree ? xcb_query_tree_reply(xcb, xcb_query_tree(xcb, tree->parent), NULL) : NULL;
    if (!family) {
        return XCB_NONE;
    }
    const xcb_window_t *siblings = xcb_query_tree_children(family);
    for (int i = family->children_len - 1; i >= 0 && siblings[i] != id; i--) {
        Node sibling = describe(xcb, siblings[i]);
        if (sibling.is_visible) {
            combine(xcb, own, sibling, cairo_region_subtract);
        }
    }
    return tree->parent;
}

static xcb_pixmap_t pixmap_off_screen(xcb_connection_t *xcb, xcb_window_t id) {
    if (!has_extension(xcb, &xcb_composite_id)) {
        return XCB_NONE;
    }
    xcb_discard_reply(xcb, xcb_composite_query_version(xcb, 0, 2).sequence);
    xcb_pixmap_t pixmap = xcb_generate_id(xcb);
    g_autofree xcb_generic_error_t *refusal =
        xcb_request_check(xcb, xcb_composite_name_window_pixmap_checked(xcb, id, pixmap));
    return refusal ? XCB_NONE : pixmap;
}

/* Climbs to whatever holds the window's pixels, and narrows `own` to those that are its own. */
static Source find_source(xcb_connection_t *xcb, xcb_window_t root, Node node,
                          cairo_region_t *own) {
    while (node.is_visible) {
        cairo_region_intersect_rectangle(own, &node.inside);
        if (node.id == root) {
            return (Source){root, node.visual, node.inside};
        }
        combine(xcb, own, node, cairo_region_intersect);
        xcb_pixmap_t pixmap = pixmap_off_screen(xcb, node.id);
        if (pixmap) {
            return (Source){pixmap, node.visual, node.outside};
        }
        node = describe(xcb, subtract_siblings_above(xcb, own, node.id));
    }
    return (Source){XCB_NONE};
}

static const xcb_visualtype_t *find_visual(const xcb_screen_t *screen, xcb_visualid_t id) {
    xcb_depth_iterator_t depth = xcb_screen_allowed_depths_iterator(screen);
    for (; depth.rem > 0; xcb_depth_next(&depth)) {
        xcb_visualtype_iterator_t visual = xcb_depth_visuals_iterator(depth.data);
        for (; visual.rem > 0; xcb_visualtype_next(&visual)) {
            if (visual.data->visual_id == id) {
                return visual.data;
            }
        }
    }
    return NULL;
}

static void convert_row(const uint8_t *from, int pixel_bytes, const xcb_visualtype_t *visual,
                        guchar *to, int count) {
    const uint32_t masks[] = {visual->red_mask, visual->green_mask, visual->blue_mask};
    for (int channel = 0; channel < 3; channel++) {
        uint32_t mask = masks[channel];
        float scale = 255.0F / (float)mask;
        for (int i = 0; i < count; i++) {
            uint32_t pixel =
                pixel_bytes == 4 ? ((const uint32_t *)from)[i] : ((const uint16_t *)from)[i];
            to[3 * i + channel] = (guchar)((float)(pixel & mask) * scale + 0.499F);
        }
    }
}

/* The picture is of `place`, and black outside `own`. `image` holds the extents of `own`. */
static GdkPixbuf *develop(const xcb_get_image_reply_t *image, const xcb_visualtype_t *visual,
                          const cairo_region_t *own, Rectangle place) {
    GdkPixbuf *picture = gdk_pixbuf_new(GDK_COLORSPACE_RGB, false, 8, place.width, place.height);
    if (!picture) {
        return NULL;
    }
    gdk_pixbuf_fill(picture, 0);
    Rectangle held;
    cairo_region_get_extents(own, &held);
    ptrdiff_t stride = xcb_get_image_data_length(image) / held.height;
    ptrdiff_t pixel_bytes = image->depth > 16 ? 4 : 2;
    for (int i = 0; i < cairo_region_num_rectangles(own); i++) {
        Rectangle part;
        cairo_region_get_rectangle(own, i, &part);
        for (ptrdiff_t y = part.y; y < part.y + part.height; y++) {
            convert_row(
                xcb_get_image_data(image) + (y - held.y) * stride + (part.x - held.x) * pixel_bytes,
                (int)pixel_bytes, visual,
                gdk_pixbuf_get_pixels(picture) + (y - place.y) * gdk_pixbuf_get_rowstride(picture) +
                    (ptrdiff_t)(part.x - place.x) * 3,
                part.width);
        }
    }
    return picture;
}

static bool is_readable(const xcb_get_image_reply_t *image, const xcb_visualtype_t *visual,
                        Rectangle held) {
    return visual && visual->_class >= XCB_VISUAL_CLASS_TRUE_COLOR &&
           xcb_get_image_data_length(image) / held.height / held.width >=
               (image->depth > 16 ? 4 : 2);
}

static GdkPixbuf *capture(xcb_connection_t *xcb, const xcb_screen_t *screen, xcb_window_t window,
                          Box *shown, GError **error) {
    /* So that no window moves between our look at the stack and at the pixels. */
    xcb_grab_server(xcb);
    Node node = describe(xcb, window);
    cairo_region_t *own = cairo_region_create_rectangle(&node.inside);
    Source source = find_source(xcb, screen->root, node, own);
    Rectangle held;
    cairo_region_get_extents(own, &held);
    g_autofree xcb_get_image_reply_t *image =
        !source.drawable || cairo_region_is_empty(own)
            ? NULL
            : xcb_get_image_reply(xcb,
                                  xcb_get_image(xcb, XCB_IMAGE_FORMAT_Z_PIXMAP, source.drawable,
                                                (int16_t)(held.x - source.place.x),
                                                (int16_t)(held.y - source.place.y), held.width,
                                                held.height, UINT32_MAX),
                                  NULL);
    xcb_ungrab_server(xcb);
    xcb_flush(xcb);

    Rectangle place = node.inside;
    const xcb_visualtype_t *visual = find_visual(screen, source.visual);
    GdkPixbuf *picture =
        image && is_readable(image, visual, held) ? develop(image, visual, own, place) : NULL;
    cairo_region_destroy(own);
    *shown = (Box){place.x, place.y, place.x + place.width, place.y + place.height};
    return picture ? picture
                   : look_fail(error, image || window == screen->root
                                          ? _("This screen’s pixels cannot be read.")
                                          : _("That window is not in view."));
}

GdkPixbuf *x11_capture(uint32_t window, Box *shown, GError **error) {
    int number = 0;
    xcb_connection_t *xcb = xcb_connect(NULL, &number);
    if (xcb_connection_has_error(xcb)) {
        xcb_disconnect(xcb);
        return look_fail(error, _("There is no screen to look at."));
    }
    xcb_screen_iterator_t screen = xcb_setup_roots_iterator(xcb_get_setup(xcb));
    for (; number > 0; number--) {
        xcb_screen_next(&screen);
    }
    GdkPixbuf *picture =
        capture(xcb, screen.data, window ? window : screen.data->root, shown, error);
    xcb_disconnect(xcb);
    return picture;
}
