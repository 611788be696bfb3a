#include "desktop/frame_cache.h"

#include <string.h>

typedef struct Entry {
    FrameKey key;
    Frame frame;
    GList link;
} Entry;

struct FrameCache {
    GHashTable *entries;
    GQueue by_use; /* The latest first. */
    size_t bytes;
};

static guint hash_key(const void *key) {
    guint hash = 5381;
    for (size_t i = 0; i < sizeof(FrameKey); i++) {
        hash = hash * 33 + ((const uint8_t *)key)[i];
    }
    return hash;
}

static gboolean keys_equal(const void *a, const void *b) {
    return memcmp(a, b, sizeof(FrameKey)) == 0;
}

static void free_entry(void *entry) {
    image_unref(((Entry *)entry)->frame.image);
    g_free(entry);
}

static size_t bytes_of(const Frame *frame) {
    return sizeof(uint32_t) * frame->image->width * frame->image->height;
}

FrameCache *frame_cache_new(void) {
    FrameCache *cache = g_new0(FrameCache, 1);
    cache->entries = g_hash_table_new_full(hash_key, keys_equal, free_entry, NULL);
    return cache;
}

void frame_cache_free(FrameCache *cache) {
    g_hash_table_unref(cache->entries);
    g_free(cache);
}

int frame_cache_count(const FrameCache *cache) {
    return (int)cache->by_use.length;
}

const Frame *frame_cache_find(FrameCache *cache, const FrameKey *key) {
    Entry *entry = g_hash_table_lookup(cache->entries, key);
    if (!entry) {
        return NULL;
    }
    g_queue_unlink(&cache->by_use, &entry->link);
    g_queue_push_head_link(&cache->by_use, &entry->link);
    return &entry->frame;
}

const Frame *frame_cache_add(FrameCache *cache, const FrameKey *key, Frame frame) {
    cache->bytes += bytes_of(&frame);
    while (cache->by_use.length > 0 && (cache->bytes > FRAME_CACHE_MAX_BYTES ||
                                        cache->by_use.length >= FRAME_CACHE_MAX_FRAMES)) {
        Entry *oldest = g_queue_pop_tail_link(&cache->by_use)->data;
        cache->bytes -= bytes_of(&oldest->frame);
        g_hash_table_remove(cache->entries, oldest);
    }
    Entry *entry = g_new(Entry, 1);
    *entry = (Entry){*key, frame, {entry}};
    g_queue_push_head_link(&cache->by_use, &entry->link);
    g_hash_table_add(cache->entries, entry);
    return &entry->frame;
}

Image *upload_faded_surface(Platform *platform, cairo_surface_t *surface, int fade) {
    Pixels pixels = {(const void *)cairo_image_surface_get_data(surface),
                     cairo_image_surface_get_width(surface),
                     cairo_image_surface_get_height(surface)};
    Image *image = platform_upload_faded(platform, pixels, fade);
    cairo_surface_destroy(surface);
    return image;
}

Image *upload_surface(Platform *platform, cairo_surface_t *surface) {
    return upload_faded_surface(platform, surface, 0);
}
