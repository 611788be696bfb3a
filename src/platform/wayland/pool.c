#include "platform/wayland/pool.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <sys/mman.h>
#include <unistd.h>

#include "platform/platform.h"

/* Several times the frame cache. Only pages that are written take memory. */
#define POOL_BYTES (256 << 20)
#define PAGE_BYTES 4096
/* A smaller gap keeps its pages, since the next frame is about to fill it. */
#define LARGE_GAP_BYTES (256 << 10)

bool pool_init(Pool *pool, struct wl_shm *shm, GError **error) {
    int fd = memfd_create("perch-images", MFD_CLOEXEC);
    if (fd < 0 || ftruncate(fd, POOL_BYTES) < 0) {
        g_set_error(error, PLATFORM_ERROR, 0, _("cannot share memory with the compositor: %s"),
                    g_strerror(errno));
        close(fd);
        return false;
    }
    *pool = (Pool){fd, wl_shm_create_pool(shm, fd, POOL_BYTES),
                   g_array_new(false, false, sizeof(Extent))};
    g_array_append_vals(pool->gaps, &(Extent){0, POOL_BYTES}, 1);
    return true;
}

void pool_finish(Pool *pool) {
    wl_shm_pool_destroy(pool->proxy);
    g_array_unref(pool->gaps);
    close(pool->fd);
}

static Extent *gap_at(const Pool *pool, guint index) {
    return &g_array_index(pool->gaps, Extent, index);
}

Extent pool_take(Pool *pool, size_t bytes) {
    bytes = (bytes + PAGE_BYTES - 1) / PAGE_BYTES * PAGE_BYTES;
    for (guint i = 0; i < pool->gaps->len; i++) {
        Extent *gap = gap_at(pool, i);
        if ((size_t)gap->bytes >= bytes) {
            Extent taken = {gap->offset, (int)bytes};
            *gap = (Extent){gap->offset + taken.bytes, gap->bytes - taken.bytes};
            if (gap->bytes == 0) {
                g_array_remove_index(pool->gaps, i);
            }
            return taken;
        }
    }
    return (Extent){0};
}

static void join_with_next(Pool *pool, guint index) {
    Extent *gap = gap_at(pool, index);
    if (index + 1 < pool->gaps->len && gap->offset + gap->bytes == gap[1].offset) {
        gap->bytes += gap[1].bytes;
        g_array_remove_index(pool->gaps, index + 1);
    }
}

void pool_give_back(Pool *pool, Extent extent) {
    guint index = 0;
    while (index < pool->gaps->len && gap_at(pool, index)->offset < extent.offset) {
        index++;
    }
    g_array_insert_val(pool->gaps, index, extent);
    join_with_next(pool, index);
    if (index > 0) {
        join_with_next(pool, index - 1);
    }
    if (extent.bytes >= LARGE_GAP_BYTES) {
        fallocate(pool->fd, FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, extent.offset,
                  extent.bytes);
    }
}
