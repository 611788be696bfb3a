#include "look/picture.h"

#include <glib/gi18n.h>

#include "ipc/fields.h"
#include "look/look.h"

bool picture_read_box(json_object *sides, Box *box) {
    float values[4] = {0};
    for (size_t i = 0; peek_length(sides) == G_N_ELEMENTS(values) && i < G_N_ELEMENTS(values);
         i++) {
        values[i] = (float)json_object_get_double(json_object_array_get_idx(sides, i));
    }
    *box = (Box){values[0], values[1], values[2], values[3]};
    return box_width(*box) > 0 && box_height(*box) > 0;
}

GdkPixbuf *picture_crop(GdkPixbuf *picture, Box whole, Box box) {
    Box pixels = {0, 0, gdk_pixbuf_get_width(picture), gdk_pixbuf_get_height(picture)};
    Point from = box_clamp(pixels, box_map(whole, pixels, (Point){box.left, box.top}));
    Point to = box_clamp(pixels, box_map(whole, pixels, (Point){box.right, box.bottom}));
    int left = (int)roundf(from.x);
    int top = (int)roundf(from.y);
    int width = (int)roundf(to.x) - left;
    int height = (int)roundf(to.y) - top;
    return width > 0 && height > 0 ? gdk_pixbuf_new_subpixbuf(picture, left, top, width, height)
                                   : NULL;
}

/* When it shrinks, this filter averages every pixel that a new one covers, so thin text stays. */
static GdkPixbuf *resize(GdkPixbuf *picture, int width, int height) {
    return gdk_pixbuf_scale_simple(picture, MAX(width, 1), MAX(height, 1), GDK_INTERP_BILINEAR);
}

GdkPixbuf *picture_shrink(GdkPixbuf *picture, int max_side) {
    int width = gdk_pixbuf_get_width(picture);
    int height = gdk_pixbuf_get_height(picture);
    double share = (double)max_side / MAX(width, height);
    if (max_side == 0 || share >= 1) {
        return g_object_ref(picture);
    }
    return resize(picture, (int)round(width * share), (int)round(height * share));
}

json_object *picture_attachment(GdkPixbuf *picture, bool is_lossless, GError **error) {
    g_autofree char *bytes = NULL;
    gsize length = 0;
    if (!gdk_pixbuf_save_to_buffer(picture, &bytes, &length, is_lossless ? "png" : "jpeg", error,
                                   is_lossless ? "compression" : "quality",
                                   is_lossless ? "1" : "90", NULL)) {
        return NULL;
    }
    g_autofree char *data = g_base64_encode((const guchar *)bytes, length);
    json_object *attachment = json_object_new_object();
    put_text(attachment, "kind", "image");
    put_text(attachment, "name", _("A picture of the screen"));
    put_text(attachment, "media_type", is_lossless ? "image/png" : "image/jpeg");
    put_text(attachment, "data", data);
    put_bool(attachment, "transient", true);
    return attachment;
}

char *picture_fingerprint(GdkPixbuf *picture) {
    enum {
        SIDE = LOOK_FINGERPRINT_SIDE
    };
    g_autoptr(GdkPixbuf) small = resize(picture, SIDE, SIDE);
    guchar greys[SIDE * SIDE];
    for (size_t i = 0; i < sizeof greys; i++) {
        const guchar *pixel = gdk_pixbuf_read_pixels(small) +
                              i / SIDE * gdk_pixbuf_get_rowstride(small) +
                              i % SIDE * gdk_pixbuf_get_n_channels(small);
        greys[i] = (77 * pixel[0] + 150 * pixel[1] + 29 * pixel[2]) >> 8;
    }
    return g_base64_encode(greys, sizeof greys);
}
