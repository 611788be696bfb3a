/* Images as pictures in the X server, each with the region of its solid pixels. */
#pragma once

#include <xcb/render.h>
#include <xcb/xfixes.h>

#include "platform/x11/connection.h"

typedef struct X11Image {
    Image image;
    xcb_pixmap_t pixmap;
    xcb_render_picture_t picture;
    xcb_xfixes_region_t solid;
} X11Image;

typedef struct Images {
    Connection *connection;
    xcb_render_pictformat_t argb_format;
    xcb_render_pictformat_t root_format;
    xcb_visualid_t argb_visual; /* XCB_NONE if the server has none. */
    xcb_gcontext_t context;
    uint32_t segment; /* XCB_NONE unless the server can take memory by descriptor. */
    GPtrArray
        *spares; /* Their ids are used again, since a month of frames would run out of them. */
    GArray *runs;
} Images;

bool images_init(Images *images, Connection *connection, GError **error);
void images_finish(Images *images);

/* If nothing blends, each pixel is made opaque or clear. */
X11Image *images_upload(Images *images, Pixels pixels, bool blends);
void images_discard(Images *images, X11Image *image);
