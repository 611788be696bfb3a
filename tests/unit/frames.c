#include "desktop/frame_cache.h"

static FrameKey key_of(int number) {
    return (FrameKey){FRAME_FIGURE, .variant = (int16_t)number};
}

/* Adds `count` frames while frame 0 stays in use, and returns how many are still kept. */
static int fill(int count, int side) {
    Platform *platform = platform_open("headless", &(PlatformListener){0}, NULL);
    FrameCache *cache = frame_cache_new();
    g_autofree uint32_t *pixels = g_new0(uint32_t, (size_t)side * side);
    FrameKey first = key_of(0);
    for (int i = 0; i < count; i++) {
        FrameKey key = key_of(i);
        frame_cache_add(cache, &key,
                        (Frame){platform_upload(platform, (Pixels){pixels, side, side})});
        g_assert_nonnull(frame_cache_find(cache, &first));
    }
    int kept = 0;
    for (int i = 0; i < count; i++) {
        FrameKey key = key_of(i);
        kept += frame_cache_find(cache, &key) != NULL;
    }
    frame_cache_free(cache);
    platform->ops->close(platform);
    return kept;
}

static void test_bounds(void) {
    g_assert_cmpint(fill(3 * FRAME_CACHE_MAX_FRAMES, 8), ==, FRAME_CACHE_MAX_FRAMES);
    g_assert_cmpint(fill(100, 512), ==, FRAME_CACHE_MAX_BYTES >> 20);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/frames/the-least-recently-shown-go-at-either-bound", test_bounds);
    return g_test_run();
}
