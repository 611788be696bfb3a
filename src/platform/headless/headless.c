#include "platform/headless/headless.h"

#include <glib/gi18n.h>
#include <string.h>

#include "platform/headless/backdrop.h"
#include "platform/headless/film.h"

typedef struct HeadlessImage {
    Image image;
    cairo_surface_t *surface;
} HeadlessImage;

typedef struct Headless {
    Platform platform;
    GArray *shown;
    Point pointer;
    int hovered;
    bool is_down;
    bool is_captured;
    Film *film;
    Time recorded_at;
} Headless;

static Platform *headless_open(const PlatformListener *listener, GError **error) {
    (void)error;
    Headless *headless = g_new0(Headless, 1);
    Platform *platform = &headless->platform;
    Box bounds = {0, 0, 1920, 1080};
    platform->ops = &HEADLESS_PLATFORM;
    platform->listener = *listener;
    platform->abilities = (Abilities){true, true, true, true, true};
    platform->desk.screens[platform->desk.screen_count++] = (Screen){"headless", bounds, bounds, 1};
    headless->shown = g_array_new(false, false, sizeof(Sprite));
    headless->hovered = TAKES_NO_CLICKS;
    return platform;
}

static void headless_close(Platform *platform) {
    Headless *headless = (Headless *)platform;
    sprites_keep(headless->shown, NULL, 0);
    g_array_unref(headless->shown);
    g_clear_pointer(&headless->film, film_free);
    g_free(headless);
}

static Image *headless_upload(Platform *platform, Pixels pixels) {
    (void)platform;
    HeadlessImage *image = g_new(HeadlessImage, 1);
    image->surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, pixels.width, pixels.height);
    memcpy(cairo_image_surface_get_data(image->surface), pixels.data,
           sizeof(uint32_t) * pixels.width * pixels.height);
    cairo_surface_mark_dirty(image->surface);
    return &image->image;
}

static void headless_discard(Image *image) {
    cairo_surface_destroy(((HeadlessImage *)image)->surface);
    g_free(image);
}

static bool headless_is_ready(Platform *platform) {
    (void)platform;
    return true;
}

static void headless_present(Platform *platform, const Sprite *sprites, int count) {
    sprites_keep(((Headless *)platform)->shown, sprites, count);
}

static void headless_locate_pointer(Platform *platform, PointerFound found, void *user_data) {
    found(user_data, ((Headless *)platform)->pointer);
}

static void headless_follow_user(Platform *platform, bool follows) {
    (void)platform;
    (void)follows;
}

/* It has no modifier keys. */
static void headless_want_hotkeys(Platform *platform, const Key *keys, int count) {
    (void)platform;
    (void)keys;
    (void)count;
}

static void headless_capture_input(Platform *platform, bool captures) {
    ((Headless *)platform)->is_captured = captures;
}

static int headless_list_windows_of(Platform *platform, int pid, uint32_t *ids, int room) {
    int count = 0;
    for (int i = 0; i < platform->desk.window_count && count < room; i++) {
        if (platform->desk.windows[i].pid == pid) {
            ids[count++] = platform->desk.windows[i].id;
        }
    }
    return count;
}

static bool headless_raise_window(Platform *platform, uint32_t id) {
    Desk *desk = &platform->desk;
    if (!desk_window(desk, id)) {
        return false;
    }
    for (int i = 0; i < desk->window_count; i++) {
        desk->windows[i].is_focused = desk->windows[i].id == id;
    }
    platform->listener.desk_changed(platform->listener.user_data);
    return true;
}

const PlatformOps HEADLESS_PLATFORM = {
    .name = "headless",
    .open = headless_open,
    .close = headless_close,
    .upload = headless_upload,
    .discard = headless_discard,
    .is_ready = headless_is_ready,
    .present = headless_present,
    .locate_pointer = headless_locate_pointer,
    .follow_user = headless_follow_user,
    .want_hotkeys = headless_want_hotkeys,
    .capture_input = headless_capture_input,
    .list_windows_of = headless_list_windows_of,
    .raise_window = headless_raise_window,
};

void headless_set_desk(Platform *platform, const Desk *desk) {
    platform->desk = *desk;
    platform->listener.desk_changed(platform->listener.user_data);
}

static int target_at(const Headless *headless, Point pointer) {
    for (int i = (int)headless->shown->len - 1; i >= 0; i--) {
        const Sprite *sprite = &g_array_index(headless->shown, Sprite, i);
        const Image *image = sprite->image;
        const uint32_t *pixels =
            (const void *)cairo_image_surface_get_data(((const HeadlessImage *)image)->surface);
        Point local = {floorf(pointer.x) - (float)sprite->x, floorf(pointer.y) - (float)sprite->y};
        if (sprite->target != TAKES_NO_CLICKS &&
            box_contains((Box){0, 0, image->width, image->height}, local) &&
            pixels[(int)local.y * image->width + (int)local.x] >> 24 >= image->solid_alpha) {
            return sprite->target;
        }
    }
    return TAKES_NO_CLICKS;
}

static void tell(const Platform *platform, Input input) {
    platform->listener.input(platform->listener.user_data, input);
}

static void update_hover(Headless *headless) {
    const Platform *platform = &headless->platform;
    Point pointer = headless->pointer;
    int target = target_at(headless, pointer);
    if (target != headless->hovered && headless->hovered != TAKES_NO_CLICKS) {
        tell(platform, (Input){INPUT_LEAVE, pointer, headless->hovered});
    }
    if (target != headless->hovered && target != TAKES_NO_CLICKS) {
        tell(platform, (Input){INPUT_ENTER, pointer, target});
    }
    headless->hovered = target;
}

void headless_point(Platform *platform, Point pointer, bool is_down) {
    Headless *headless = (Headless *)platform;
    headless->pointer = pointer;
    update_hover(headless);
    int target = headless->hovered;
    tell(platform, (Input){INPUT_POINTER, pointer, target});
    if (is_down && !headless->is_down && (target != TAKES_NO_CLICKS || headless->is_captured)) {
        tell(platform, (Input){INPUT_PRESS, pointer, target});
    } else if (!is_down && headless->is_down) {
        tell(platform, (Input){INPUT_RELEASE, pointer, target});
    }
    headless->is_down = is_down;
}

void headless_right_click(Platform *platform) {
    const Headless *headless = (Headless *)platform;
    if (headless->is_down) {
        tell(platform, (Input){INPUT_SECOND_PRESS, headless->pointer, headless->hovered});
    } else if (headless->hovered != TAKES_NO_CLICKS || headless->is_captured) {
        tell(platform, (Input){INPUT_RIGHT_PRESS, headless->pointer, headless->hovered});
    }
}

void headless_type(Platform *platform, Key key) {
    if (((Headless *)platform)->is_captured) {
        tell(platform, (Input){INPUT_CAPTURED_KEY, .target = TAKES_NO_CLICKS, .key = key});
    }
    tell(platform, (Input){INPUT_TYPING});
}

bool headless_drop(Platform *platform, Point point, const char *const *paths) {
    int target = target_at((Headless *)platform, point);
    bool is_taken = platform->listener.takes_files(platform->listener.user_data, target);
    if (is_taken) {
        tell(platform, (Input){INPUT_DROP, point, target, .paths = paths});
    }
    return is_taken;
}

static cairo_surface_t *compose(const Headless *headless) {
    const Desk *desk = &headless->platform.desk;
    Box bounds = desk->screen_count > 0 ? desk->screens[0].bounds : (Box){0, 0, 1, 1};
    cairo_surface_t *picture = cairo_image_surface_create(
        CAIRO_FORMAT_RGB24, (int)box_width(bounds), (int)box_height(bounds));
    cairo_t *cr = cairo_create(picture);
    cairo_translate(cr, -bounds.left, -bounds.top);
    backdrop_draw(cr, desk, bounds);
    for (guint i = 0; i < headless->shown->len; i++) {
        const Sprite *sprite = &g_array_index(headless->shown, Sprite, i);
        cairo_set_source_surface(cr, ((HeadlessImage *)sprite->image)->surface, sprite->x,
                                 sprite->y);
        cairo_paint(cr);
    }
    cairo_destroy(cr);
    cairo_surface_flush(picture);
    return picture;
}

bool headless_snapshot(Platform *platform, const char *path, GError **error) {
    cairo_surface_t *picture = compose((Headless *)platform);
    cairo_status_t status = cairo_surface_write_to_png(picture, path);
    cairo_surface_destroy(picture);
    if (status != CAIRO_STATUS_SUCCESS) {
        g_set_error(error, PLATFORM_ERROR, 0,
                    _("cannot write %s; check that its folder is writable"), path);
    }
    return status == CAIRO_STATUS_SUCCESS;
}

void headless_start_recording(Platform *platform) {
    Headless *headless = (Headless *)platform;
    g_clear_pointer(&headless->film, film_free);
    headless->film = film_new();
    headless->recorded_at = TIME_LONG_AGO;
}

void headless_end_frame(Platform *platform, Time now) {
    Headless *headless = (Headless *)platform;
    update_hover(headless);
    if (headless->film && now - headless->recorded_at >= TIME_LOOP_FRAME) {
        film_add(headless->film, compose(headless), now);
        headless->recorded_at = now;
    }
}

bool headless_finish_recording(Platform *platform, const char *path, Time now, GError **error) {
    Headless *headless = (Headless *)platform;
    if (!headless->film) {
        g_set_error(error, PLATFORM_ERROR, 0,
                    _("nothing is being recorded; send \"record\" with no path"));
        return false;
    }
    film_add(headless->film, compose(headless), now);
    bool is_saved = film_save(headless->film, path, error);
    g_clear_pointer(&headless->film, film_free);
    return is_saved;
}
