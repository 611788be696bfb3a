#include "platform/wayland/buffers.h"

#include <string.h>
#include <unistd.h>

#define PIXEL_BYTES ((int)sizeof(uint32_t))
#define BATCH_PIXELS 8192
/* Each is a request, and those of a few frames must fit in the socket. */
#define MOST_RUNS 1000
/* Collecting costs an answer from the compositor, so it waits for a few. */
#define RETIRED_BATCH 4

typedef struct Retired {
    struct wl_buffer *buffer;
    Extent extent;
} Retired;

bool buffers_init(Buffers *buffers, struct wl_display *display, struct wl_shm *shm,
                  GError **error) {
    if (!pool_init(&buffers->pool, shm, error)) {
        return false;
    }
    buffers->display = display;
    buffers->clear = wl_shm_pool_create_buffer(buffers->pool.proxy,
                                               pool_take(&buffers->pool, PIXEL_BYTES).offset, 1, 1,
                                               PIXEL_BYTES, WL_SHM_FORMAT_ARGB8888);
    buffers->runs = g_array_new(false, false, sizeof(Run));
    buffers->retired = g_array_new(false, false, sizeof(Retired));
    return true;
}

static void free_awaited(void *data, G_GNUC_UNUSED struct wl_callback *sync,
                         G_GNUC_UNUSED uint32_t serial) {
    Buffers *buffers = data;
    for (guint i = 0; i < buffers->awaited_count; i++) {
        Retired *retired = &g_array_index(buffers->retired, Retired, i);
        g_clear_pointer(&retired->buffer, wl_buffer_destroy);
        if (retired->extent.bytes > 0) {
            pool_give_back(&buffers->pool, retired->extent);
        }
    }
    g_array_remove_range(buffers->retired, 0, buffers->awaited_count);
    g_clear_pointer(&buffers->sync, wl_callback_destroy);
}

void buffers_collect(Buffers *buffers) {
    static const struct wl_callback_listener LISTENER = {free_awaited};
    if (!buffers->sync && buffers->retired->len >= RETIRED_BATCH) {
        buffers->awaited_count = buffers->retired->len;
        buffers->sync = wl_display_sync(buffers->display);
        wl_callback_add_listener(buffers->sync, &LISTENER, buffers);
    }
}

void buffers_finish(Buffers *buffers) {
    if (buffers->display) {
        buffers->awaited_count = buffers->retired->len;
        free_awaited(buffers, NULL, 0);
        wl_buffer_destroy(buffers->clear);
        pool_finish(&buffers->pool);
        g_array_unref(buffers->runs);
        g_array_unref(buffers->retired);
    }
}

static int stride_of(const Image *image) {
    return (image->width + 2 * IMAGE_MARGIN) * PIXEL_BYTES;
}

static int offset_of(const WaylandImage *image, int x, int y) {
    return image->extent.offset + (y + IMAGE_MARGIN) * stride_of(&image->image) +
           (x + IMAGE_MARGIN) * PIXEL_BYTES;
}

static int offset_of_runs(const WaylandImage *image) {
    return offset_of(image, -IMAGE_MARGIN, image->image.height + IMAGE_MARGIN);
}

/* Makes one of runs that lie exactly on top of each other. */
static void stack_runs(GArray *runs) {
    Run *all = (Run *)runs->data;
    guint count = 0;
    for (guint i = 0; i < runs->len; i++) {
        Run *last = &all[MAX(count, 1) - 1];
        if (count > 0 && last->x == all[i].x && last->width == all[i].width &&
            last->y + last->height == all[i].y) {
            last->height += all[i].height;
        } else {
            all[count++] = all[i];
        }
    }
    g_array_set_size(runs, count);
}

static bool write_at(const Buffers *buffers, const void *data, size_t bytes, int offset) {
    return pwrite(buffers->pool.fd, data, bytes, offset) == (ssize_t)bytes;
}

static bool write_pixels(const Buffers *buffers, const WaylandImage *image, Pixels pixels) {
    int width = pixels.width + 2 * IMAGE_MARGIN;
    int batch_rows = MAX(BATCH_PIXELS / width, 1);
    g_autofree uint32_t *batch = g_new(uint32_t, (size_t)batch_rows * width);
    bool is_written = true;
    for (int top = -IMAGE_MARGIN; is_written && top < pixels.height + IMAGE_MARGIN;
         top += batch_rows) {
        int rows = MIN(batch_rows, pixels.height + IMAGE_MARGIN - top);
        size_t bytes = (size_t)rows * width * PIXEL_BYTES;
        memset(batch, 0, bytes);
        for (int y = MAX(top, 0); y < MIN(top + rows, pixels.height); y++) {
            memcpy(batch + (y - top) * width + IMAGE_MARGIN, pixels.data + y * pixels.width,
                   (size_t)pixels.width * PIXEL_BYTES);
        }
        is_written = write_at(buffers, batch, bytes, offset_of(image, -IMAGE_MARGIN, top));
    }
    return is_written;
}

WaylandImage *buffers_upload(Buffers *buffers, Pixels pixels) {
    GArray *runs = buffers->runs;
    solid_trace(runs, pixels, G_MAXUINT16);
    stack_runs(runs);
    if (runs->len > MOST_RUNS) {
        g_array_append_vals(g_array_set_size(runs, 0), &(Run){0, 0, pixels.width, pixels.height},
                            1);
    }
    WaylandImage *image = g_new(WaylandImage, 1);
    *image = (WaylandImage){{.width = pixels.width, .height = pixels.height},
                            {0},
                            runs->len,
                            .serial = ++buffers->upload_count};
    size_t run_bytes = runs->len * sizeof(Run);
    /* A row more, since the compositor counts whole rows from where a part starts. */
    size_t rows = pixels.height + 2 * IMAGE_MARGIN + 1;
    image->extent = pool_take(&buffers->pool, rows * stride_of(&image->image) + run_bytes);
    if (image->extent.bytes > 0 &&
        !(write_pixels(buffers, image, pixels) &&
          write_at(buffers, runs->data, run_bytes, offset_of_runs(image)))) {
        pool_give_back(&buffers->pool, image->extent);
        image->extent = (Extent){0};
    }
    return image;
}

void buffers_discard(Buffers *buffers, WaylandImage *image) {
    g_clear_pointer(&image->region, wl_region_destroy);
    if (image->buffer) {
        g_array_append_vals(buffers->retired, &(Retired){image->buffer, image->extent}, 1);
    } else if (image->extent.bytes > 0) {
        pool_give_back(&buffers->pool, image->extent);
    }
    g_free(image);
}

struct wl_buffer *buffers_cut(Buffers *buffers, WaylandImage *image, Box part) {
    if (image->buffer && box_equals(part, image->part)) {
        return image->buffer;
    }
    if (image->buffer) {
        g_array_append_vals(buffers->retired, &(Retired){image->buffer}, 1);
    }
    image->part = part;
    image->buffer = wl_shm_pool_create_buffer(
        buffers->pool.proxy, offset_of(image, (int)part.left, (int)part.top), (int)box_width(part),
        (int)box_height(part), stride_of(&image->image), WL_SHM_FORMAT_ARGB8888);
    return image->buffer;
}

const GArray *buffers_solid_runs(Buffers *buffers, const WaylandImage *image) {
    GArray *runs = g_array_set_size(buffers->runs, image->extent.bytes > 0 ? image->run_count : 0);
    ssize_t bytes =
        pread(buffers->pool.fd, runs->data, runs->len * sizeof(Run), offset_of_runs(image));
    return g_array_set_size(runs, MAX(bytes, 0) / sizeof(Run));
}

bool buffers_is_solid_at(const Buffers *buffers, const WaylandImage *image, Point point) {
    uint32_t pixel = 0;
    return image->extent.bytes > 0 &&
           box_contains((Box){0, 0, image->image.width, image->image.height}, point) &&
           pread(buffers->pool.fd, &pixel, sizeof pixel,
                 offset_of(image, (int)point.x, (int)point.y)) > 0 &&
           pixel >> 24 >= image->image.solid_alpha;
}
