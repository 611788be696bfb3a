#include "platform/platform.h"

#include <string.h>

#include "platform/headless/headless.h"
#include "platform/providers/provider.h"
#include "platform/x11/x11.h"

G_DEFINE_QUARK(perch_platform_error, platform_error)

Platform *platform_open(const char *name, const PlatformListener *listener, GError **error) {
    static const PlatformOps *const BACKENDS[] = {&X11_PLATFORM, &HEADLESS_PLATFORM};
    for (size_t i = 0; i < G_N_ELEMENTS(BACKENDS); i++) {
        if (strcmp(name, BACKENDS[i]->name) == 0 || strcmp(name, "auto") == 0) {
            Platform *platform = BACKENDS[i]->open(listener, error);
            if (platform && BACKENDS[i] != &HEADLESS_PLATFORM && g_getenv("WAYLAND_DISPLAY")) {
                providers_attach(platform);
            }
            return platform;
        }
    }
    g_set_error(error, PLATFORM_ERROR, 0,
                "this Perch has no %s back end; `perch --backend x11` runs through Xwayland", name);
    return NULL;
}

Image *platform_upload(Platform *platform, Pixels pixels) {
    Image *image = platform->ops->upload(platform, pixels);
    *image = (Image){platform, 1, pixels.width, pixels.height};
    return image;
}

void image_unref(Image *image) {
    if (image && --image->references == 0) {
        image->platform->ops->discard(image);
    }
}

bool sprites_equal(const Sprite *a, const Sprite *b) {
    return a->image == b->image && a->screen == b->screen && a->x == b->x && a->y == b->y &&
           a->target == b->target;
}

void sprites_keep(GArray *kept, const Sprite *sprites, int count) {
    for (int i = 0; i < count; i++) {
        image_ref(sprites[i].image);
    }
    for (guint i = 0; i < kept->len; i++) {
        image_unref(g_array_index(kept, Sprite, i).image);
    }
    g_array_append_vals(g_array_set_size(kept, 0), sprites, count);
}
