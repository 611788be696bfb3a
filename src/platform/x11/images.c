#include "platform/x11/images.h"

#include <glib/gi18n.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>
#include <xcb/shm.h>

#include "platform/solid.h"

/* Within the core protocol's limit on a request. */
#define UPLOAD_BYTES (240 * 1024)
#define MOST_RUNS 16000

G_STATIC_ASSERT(sizeof(Run) == sizeof(xcb_rectangle_t));

static void find_visuals(Images *images, const xcb_render_query_pict_formats_reply_t *formats) {
    const xcb_screen_t *screen = images->connection->screen;
    xcb_render_pictscreen_iterator_t screens =
        xcb_render_query_pict_formats_screens_iterator(formats);
    for (; screens.rem > 0 && !images->root_format; xcb_render_pictscreen_next(&screens)) {
        images->argb_visual = XCB_NONE;
        xcb_render_pictdepth_iterator_t depths =
            xcb_render_pictscreen_depths_iterator(screens.data);
        for (; depths.rem > 0; xcb_render_pictdepth_next(&depths)) {
            const xcb_render_pictvisual_t *visuals = xcb_render_pictdepth_visuals(depths.data);
            for (int i = 0; i < depths.data->num_visuals; i++) {
                if (visuals[i].visual == screen->root_visual) {
                    images->root_format = visuals[i].format;
                } else if (visuals[i].format == images->argb_format && !images->argb_visual) {
                    images->argb_visual = visuals[i].visual;
                }
            }
        }
    }
}

/* Tries it, since a proxy or a container may lose descriptors that the server would take. */
static uint32_t find_segment(xcb_connection_t *xcb) {
    const xcb_query_extension_reply_t *shm = xcb_get_extension_data(xcb, &xcb_shm_id);
    int domain = 0;
    getsockopt(xcb_get_file_descriptor(xcb), SOL_SOCKET, SO_DOMAIN, &domain,
               &(socklen_t){sizeof domain});
    int fd =
        shm && shm->present && domain == AF_UNIX ? memfd_create("perch-image", MFD_CLOEXEC) : -1;
    if (fd < 0) {
        return XCB_NONE;
    }
    bool has_room = ftruncate(fd, 1) == 0;
    uint32_t segment = xcb_generate_id(xcb);
    g_autofree xcb_generic_error_t *refusal =
        xcb_request_check(xcb, xcb_shm_attach_fd_checked(xcb, segment, fd, true));
    xcb_shm_detach(xcb, segment);
    return has_room && !refusal ? segment : XCB_NONE;
}

bool images_init(Images *images, Connection *connection, GError **error) {
    xcb_connection_t *xcb = connection->xcb;
    *images = (Images){connection, .segment = find_segment(xcb)};
    xcb_render_query_pict_formats_reply_t *formats =
        xcb_render_query_pict_formats_reply(xcb, xcb_render_query_pict_formats(xcb), NULL);
    for (uint32_t i = 0; formats && i < formats->num_formats && !images->argb_format; i++) {
        const xcb_render_pictforminfo_t *format =
            &xcb_render_query_pict_formats_formats(formats)[i];
        if (format->depth == 32 && format->direct.alpha_shift == 24 &&
            format->direct.alpha_mask == 0xff && format->direct.red_shift == 16) {
            images->argb_format = format->id;
            find_visuals(images, formats);
        }
    }
    free(formats);
    if (!images->root_format) {
        g_set_error(error, PLATFORM_ERROR, 0, _("the X server cannot draw in colour with alpha"));
        return false;
    }
    images->spares = g_ptr_array_new_with_free_func(g_free);
    images->runs = g_array_new(false, false, sizeof(xcb_rectangle_t));
    return true;
}

void images_finish(Images *images) {
    g_ptr_array_unref(images->spares);
    g_array_unref(images->runs);
}

static X11Image *take_image(Images *images) {
    if (images->spares->len > 0) {
        return g_ptr_array_steal_index_fast(images->spares, images->spares->len - 1);
    }
    X11Image *image = g_new(X11Image, 1);
    image->pixmap = xcb_generate_id(images->connection->xcb);
    image->picture = xcb_generate_id(images->connection->xcb);
    image->solid = xcb_generate_id(images->connection->xcb);
    return image;
}

static void send_in_requests(const Images *images, xcb_pixmap_t pixmap, Pixels pixels) {
    int most_rows = MAX(UPLOAD_BYTES / (pixels.width * 4), 1);
    for (int y = 0; y < pixels.height; y += most_rows) {
        int rows = MIN(most_rows, pixels.height - y);
        xcb_put_image(images->connection->xcb, XCB_IMAGE_FORMAT_Z_PIXMAP, pixmap, images->context,
                      pixels.width, rows, 0, (int16_t)y, 0, 32, rows * pixels.width * 4,
                      (const uint8_t *)(pixels.data + y * pixels.width));
    }
}

/* For pixels that would fill the socket. Each gets memory of its own, so none is waited for. */
static bool send_by_descriptor(const Images *images, xcb_pixmap_t pixmap, Pixels pixels) {
    xcb_connection_t *xcb = images->connection->xcb;
    int bytes = pixels.width * pixels.height * 4;
    if (!images->segment ||
        connection_unread_bytes(images->connection) + bytes < CONNECTION_ROOM_BYTES * 2 / 3) {
        return false;
    }
    int fd = memfd_create("perch-image", MFD_CLOEXEC);
    if (fd < 0) {
        return false;
    }
    if (write(fd, pixels.data, bytes) != bytes) {
        close(fd);
        return false;
    }
    xcb_shm_attach_fd(xcb, images->segment, fd, true);
    xcb_shm_put_image(xcb, pixmap, images->context, pixels.width, pixels.height, 0, 0, pixels.width,
                      pixels.height, 0, 0, 32, XCB_IMAGE_FORMAT_Z_PIXMAP, false, images->segment,
                      0);
    xcb_shm_detach(xcb, images->segment);
    return true;
}

X11Image *images_upload(Images *images, Pixels pixels, bool blends) {
    xcb_connection_t *xcb = images->connection->xcb;
    X11Image *image = take_image(images);
    xcb_create_pixmap(xcb, 32, image->pixmap, images->connection->screen->root, pixels.width,
                      pixels.height);
    xcb_render_create_picture(xcb, image->picture, image->pixmap, images->argb_format, 0, NULL);
    solid_trace(images->runs, pixels, MOST_RUNS);
    xcb_xfixes_create_region(xcb, image->solid, images->runs->len, (void *)images->runs->data);
    if (!images->context) {
        images->context = xcb_generate_id(xcb);
        xcb_create_gc(xcb, images->context, image->pixmap, 0, NULL);
    }

    g_autofree uint32_t *hard = blends ? NULL : solid_harden(pixels);
    pixels.data = blends ? pixels.data : hard;
    if (!send_by_descriptor(images, image->pixmap, pixels)) {
        send_in_requests(images, image->pixmap, pixels);
    }
    return image;
}

void images_discard(Images *images, X11Image *image) {
    xcb_connection_t *xcb = images->connection->xcb;
    xcb_render_free_picture(xcb, image->picture);
    xcb_free_pixmap(xcb, image->pixmap);
    xcb_xfixes_destroy_region(xcb, image->solid);
    g_ptr_array_add(images->spares, image);
}
