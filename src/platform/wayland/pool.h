/* One sparse file that the compositor maps. We write to it and never map it, so what it holds
 * is on the display's side, as a pixmap is. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <wayland-client.h>

typedef struct Extent {
    int offset;
    int bytes; /* 0 for none. */
} Extent;

typedef struct Pool {
    int fd;
    struct wl_shm_pool *proxy;
    GArray *gaps; /* Extent, by offset. */
} Pool;

bool pool_init(Pool *pool, struct wl_shm *shm, GError **error);
void pool_finish(Pool *pool);
/* An empty extent if there is no room. */
Extent pool_take(Pool *pool, size_t bytes);
void pool_give_back(Pool *pool, Extent extent);
