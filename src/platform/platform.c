#include "platform/platform.h"

#include <string.h>

#include "layout/built_parts.h"
#include "layout/parts.h"
#include "platform/headless/headless.h"
#include "platform/providers/provider.h"
#include "platform/session.h"
#include "platform/solid.h"
#include "platform/tally.h"
#include "platform/wayland/wayland.h"
#include "platform/x11/x11.h"

G_DEFINE_QUARK(perch_platform_error, platform_error)

static const PlatformOps *const BACKENDS[] = {
#if PERCH_HAS_WAYLAND
    &WAYLAND_PLATFORM,
#endif
#if PERCH_HAS_X11
    &X11_PLATFORM,
#endif
    &HEADLESS_PLATFORM,
};

static const PlatformOps *find_backend(const char *name) {
    for (size_t i = 0; i < G_N_ELEMENTS(BACKENDS); i++) {
        if (strcmp(name, BACKENDS[i]->name) == 0) {
            return BACKENDS[i];
        }
    }
    return NULL;
}

static Platform *open_backend(const char *name, const PlatformListener *listener, GError **error) {
    const PlatformOps *ops = find_backend(name);
    Platform *platform = parts_require(name, error) && ops ? ops->open(listener, error) : NULL;
    if (platform && ops != &HEADLESS_PLATFORM && session_has("WAYLAND_DISPLAY")) {
        providers_attach(platform);
    }
    return platform;
}

/* Wayland where there is a layer shell, and else X11, which on GNOME is Xwayland. */
static Platform *open_best(const PlatformListener *listener, GError **error) {
    if (session_has("WAYLAND_DISPLAY") && !session_has("DISPLAY")) {
        return open_backend("wayland", listener, error);
    }
    Platform *platform = open_backend("wayland", listener, NULL);
    return platform ? platform : open_backend("x11", listener, error);
}

Platform *platform_open(const char *name, const PlatformListener *listener, GError **error) {
    bool is_named = find_backend(name) || parts_why_absent(name);
    return is_named ? open_backend(name, listener, error) : open_best(listener, error);
}

static ImageTally tally;

static void count_image(const Image *image, int change) {
    tally.count += change;
    tally.bytes += (int64_t)sizeof(uint32_t) * image->width * image->height * change;
}

ImageTally image_tally(void) {
    return tally;
}

Image *platform_upload(Platform *platform, Pixels pixels) {
    Image *image = platform->ops->upload(platform, pixels);
    *image = (Image){platform, 1, pixels.width, pixels.height, SOLID_ALPHA};
    solid_find_core(image->core, pixels);
    count_image(image, 1);
    return image;
}

Image *platform_upload_faded(Platform *platform, Pixels pixels, int fade) {
    if (fade == 0 || !platform->abilities.blends) {
        return platform_upload(platform, pixels);
    }
    uint32_t kept = 256 * (100 - fade) / 100;
    size_t count = (size_t)pixels.width * pixels.height;
    g_autofree uint32_t *faded = g_new(uint32_t, count);
    /* Two channels at a time. */
    for (size_t i = 0; i < count; i++) {
        faded[i] = ((pixels.data[i] & 0xff00ff) * kept >> 8 & 0xff00ff) |
                   ((pixels.data[i] >> 8 & 0xff00ff) * kept & 0xff00ff00);
    }
    Image *image =
        platform_upload(platform, (Pixels){faded, pixels.width, pixels.height, pixels.data});
    image->solid_alpha = SOLID_ALPHA * kept >> 8;
    return image;
}

void image_unref(Image *image) {
    if (image && --image->references == 0) {
        count_image(image, -1);
        image->platform->ops->discard(image);
    }
}

bool sprites_equal(const Sprite *a, const Sprite *b) {
    return a->image == b->image && a->screen == b->screen && a->x == b->x && a->y == b->y &&
           a->target == b->target && a->is_in_crowd == b->is_in_crowd;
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
