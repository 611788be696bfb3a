#include <gdk-pixbuf/gdk-pixbuf.h>
#include <stdint.h>
#include <stdio.h>
#include <unistd.h>

#include "read/parser.h"

#define MAX_SIDE 1280
#define MAX_PIXELS ((int64_t)120 * 1000 * 1000)
#define MAX_FILE_BYTES ((off_t)128 * 1024 * 1024)
/* Sixteen of these still fit in one message. */
#define MAX_PNG_BYTES ((size_t)1024 * 1024)
#define WHITE 0xffffff

static void choose_size(GdkPixbufLoader *loader, int width, int height, void *is_too_large) {
    int64_t side = MAX(width, height);
    if ((int64_t)width * height > MAX_PIXELS) {
        *(bool *)is_too_large = true;
        gdk_pixbuf_loader_set_size(loader, 0, 0);
    } else if (side > MAX_SIDE) {
        gdk_pixbuf_loader_set_size(loader, MAX(1, (int)((int64_t)width * MAX_SIDE / side)),
                                   MAX(1, (int)((int64_t)height * MAX_SIDE / side)));
    }
}

static Parsed load(GdkPixbufLoader *loader, int file) {
    g_autoptr(GError) error = NULL;
    bool is_too_large = lseek(file, 0, SEEK_END) > MAX_FILE_BYTES;
    gulong handler =
        g_signal_connect(loader, "size-prepared", G_CALLBACK(choose_size), &is_too_large);
    guchar bytes[65536];
    ssize_t count = 0;
    for (off_t at = 0; !is_too_large && (count = pread(file, bytes, sizeof bytes, at)) > 0 &&
                       gdk_pixbuf_loader_write(loader, bytes, count, &error);
         at += count) {
    }
    gdk_pixbuf_loader_close(loader, error ? NULL : &error);
    g_signal_handler_disconnect(loader, handler);
    if (is_too_large ||
        g_error_matches(error, GDK_PIXBUF_ERROR, GDK_PIXBUF_ERROR_INSUFFICIENT_MEMORY)) {
        return PARSED_TOO_COSTLY;
    }
    return error || !gdk_pixbuf_loader_get_pixbuf(loader) ? PARSED_DAMAGED : PARSED_WELL;
}

/* Only the pixels are written, so a photograph's place and time stay behind. */
static bool print_as(GdkPixbuf *picture, const char *format, size_t most) {
    g_autofree char *bytes = NULL;
    size_t length = 0;
    if (!gdk_pixbuf_save_to_buffer(picture, &bytes, &length, format, NULL, NULL) || length > most) {
        return false;
    }
    g_autofree char *encoded = g_base64_encode((guchar *)bytes, length);
    printf("image/%s %s", format, encoded);
    return true;
}

Parsed picture_print(int file, const char *format) {
    g_autoptr(GdkPixbufLoader) loader = gdk_pixbuf_loader_new_with_type(format, NULL);
    Parsed parsed = loader ? load(loader, file) : PARSED_UNKNOWN_FORMAT;
    if (parsed != PARSED_WELL) {
        return parsed;
    }
    g_autoptr(GdkPixbuf) upright =
        gdk_pixbuf_apply_embedded_orientation(gdk_pixbuf_loader_get_pixbuf(loader));
    if (!g_str_equal(format, "jpeg") && print_as(upright, "png", MAX_PNG_BYTES)) {
        return PARSED_WELL;
    }
    g_autoptr(GdkPixbuf) opaque = gdk_pixbuf_composite_color_simple(
        upright, gdk_pixbuf_get_width(upright), gdk_pixbuf_get_height(upright), GDK_INTERP_NEAREST,
        255, 8, WHITE, WHITE);
    return print_as(opaque, "jpeg", SIZE_MAX) ? PARSED_WELL : PARSED_DAMAGED;
}
