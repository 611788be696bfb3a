#include "platform/headless/film.h"

#include <glib/gi18n.h>
#include <zlib.h>

#define LAST_FRAME_TIME SECONDS(1)
#define PNG_FILTER_SUB 1

typedef struct FilmFrame {
    Time time;
    cairo_rectangle_int_t area;
    GBytes *deflated;
} FilmFrame;

struct Film {
    GArray *frames;
    cairo_surface_t *last;
    size_t bytes;
    const char *fault;
};

Film *film_new(void) {
    Film *film = g_new0(Film, 1);
    film->frames = g_array_new(false, false, sizeof(FilmFrame));
    return film;
}

void film_free(Film *film) {
    for (guint i = 0; i < film->frames->len; i++) {
        g_bytes_unref(g_array_index(film->frames, FilmFrame, i).deflated);
    }
    g_array_unref(film->frames);
    cairo_surface_destroy(film->last);
    g_free(film);
}

static const uint32_t *row_of(cairo_surface_t *picture, int y) {
    return (const void *)(cairo_image_surface_get_data(picture) +
                          y * cairo_image_surface_get_stride(picture));
}

static cairo_rectangle_int_t changed_area(cairo_surface_t *from, cairo_surface_t *to, int width,
                                          int height) {
    int left = width;
    int right = 0;
    int top = height;
    int bottom = 0;
    for (int y = 0; y < height; y++) {
        const uint32_t *old = row_of(from, y);
        const uint32_t *new = row_of(to, y);
        for (int x = 0; x < width; x++) {
            if (old[x] != new[x]) {
                left = MIN(left, x);
                right = MAX(right, x + 1);
                top = MIN(top, y);
                bottom = y + 1;
            }
        }
    }
    return (cairo_rectangle_int_t){left, top, right - left, bottom - top};
}

static GBytes *deflate_area(cairo_surface_t *picture, cairo_rectangle_int_t area) {
    size_t length = (size_t)area.height * (1 + 3 * area.width);
    g_autofree uint8_t *rows = g_malloc(length);
    uint8_t *out = rows;
    for (int y = area.y; y < area.y + area.height; y++) {
        const uint32_t *row = row_of(picture, y) + area.x;
        *out++ = PNG_FILTER_SUB;
        for (int x = 0; x < area.width; x++) {
            for (int shift = 16; shift >= 0; shift -= 8) {
                *out++ = (row[x] >> shift) - (x > 0 ? row[x - 1] >> shift : 0);
            }
        }
    }
    uLongf size = compressBound(length);
    uint8_t *deflated = g_malloc(size);
    compress(deflated, &size, rows, length);
    return g_bytes_new_take(g_realloc(deflated, size), size);
}

void film_add(Film *film, cairo_surface_t *picture, Time time) {
    int width = cairo_image_surface_get_width(picture);
    int height = cairo_image_surface_get_height(picture);
    FilmFrame frame = {time, {0, 0, width, height}};
    if (film->bytes > (size_t)FILM_MAX_BYTES) {
        film->fault = _("it grew past 64 MiB");
    } else if (film->last && (width != cairo_image_surface_get_width(film->last) ||
                              height != cairo_image_surface_get_height(film->last))) {
        film->fault = _("the screen changed size");
    } else if (film->last) {
        frame.area = changed_area(film->last, picture, width, height);
    }
    if (!film->fault && frame.area.width > 0) {
        frame.deflated = deflate_area(picture, frame.area);
        film->bytes += g_bytes_get_size(frame.deflated);
        g_array_append_val(film->frames, frame);
    }
    cairo_surface_destroy(film->last);
    film->last = picture;
}

static void append_number(GByteArray *bytes, uint32_t number) {
    uint32_t big_endian = GUINT32_TO_BE(number);
    g_byte_array_append(bytes, (const uint8_t *)&big_endian, 4);
}

/* A chunk of `count` numbers and then `length` bytes. */
static void append_chunk(GByteArray *file, const char *type, const uint32_t *numbers, int count,
                         const void *data, size_t length) {
    append_number(file, count * 4 + length);
    guint start = file->len;
    g_byte_array_append(file, (const uint8_t *)type, 4);
    for (int i = 0; i < count; i++) {
        append_number(file, numbers[i]);
    }
    g_byte_array_append(file, data, length);
    append_number(file, crc32(0, file->data + start, file->len - start));
}

bool film_save(const Film *film, const char *path, GError **error) {
    if (film->fault) {
        g_set_error(error, PLATFORM_ERROR, 0, _("the recording failed: %s"), film->fault);
        return false;
    }
    const FilmFrame *frames = (const void *)film->frames->data;
    guint count = film->frames->len;
    g_autoptr(GByteArray) file = g_byte_array_new();
    g_byte_array_append(file, (const uint8_t *)"\x89PNG\r\n\x1a\n", 8);
    /* Eight bits a channel, RGB; and the animation loops for ever. */
    append_chunk(file, "IHDR", (uint32_t[]){frames->area.width, frames->area.height}, 2,
                 "\x08\x02\0\0", 5);
    append_chunk(file, "acTL", (uint32_t[]){count, 0}, 2, "", 0);

    uint32_t sequence = 0;
    for (guint i = 0; i < count; i++) {
        cairo_rectangle_int_t area = frames[i].area;
        Time shown = i + 1 < count ? frames[i + 1].time - frames[i].time : LAST_FRAME_TIME;
        uint32_t delay = (uint32_t)MIN(shown / 1000, UINT16_MAX) << 16 | 1000;
        uint32_t control[] = {sequence++, area.width, area.height, area.x, area.y, delay};
        append_chunk(file, "fcTL", control, LENGTH_OF(control), "\0", 2);
        size_t length = 0;
        const void *data = g_bytes_get_data(frames[i].deflated, &length);
        append_chunk(file, i == 0 ? "IDAT" : "fdAT", &sequence, i > 0, data, length);
        sequence += i > 0;
    }
    append_chunk(file, "IEND", NULL, 0, "", 0);
    if (!g_file_set_contents(path, (const char *)file->data, file->len, NULL)) {
        g_set_error(error, PLATFORM_ERROR, 0,
                    _("cannot write %s; check that its folder is writable"), path);
        return false;
    }
    return true;
}
