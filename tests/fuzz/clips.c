/* A file as IVF that is played, as WebM that is split, and as a picture that may move. */
#include <string.h>

#include "fuzz.h"
#include "import/webm.h"
#include "pack/ivf.h"
#include "pack/video.h"

#define MOST_PICTURES 8

static int count_frames(const char *path) {
    g_autoptr(GError) error = NULL;
    Ivf *ivf = ivf_open(path, &error);
    assert_explained(ivf, error);
    int count = 0;
    while (ivf && ivf_read(ivf, NULL)) {
        count++;
    }
    if (count > 0) {
        ivf_rewind(ivf);
        g_assert_true(ivf_approach(ivf, count - 1, NULL));
        g_assert_cmpint(ivf->next, <, count);
    }
    g_clear_pointer(&ivf, ivf_close);
    return count;
}

static void play(const char *colour, const char *alpha) {
    static const int ORDER[] = {0, 2, 1};
    g_autofree char *folder = fuzz_path("");
    g_autoptr(Video) video =
        video_open(&(Pack){.folder = folder}, &(PackVideo){colour, alpha}, NULL);
    for (int i = 0; video && i < LENGTH_OF(ORDER); i++) {
        g_autoptr(GError) error = NULL;
        Point at;
        cairo_surface_t *frame = video_frame(video, ORDER[i], (Edges){true, true}, &at, &error);
        assert_explained(frame, error);
    }
}

static void split(const Entry *file) {
    g_autoptr(GError) error = NULL;
    g_autofree char *colour = fuzz_path("colour");
    g_autofree char *alpha = fuzz_path("alpha");
    Webm webm;
    bool is_split = webm_split(file, colour, alpha, &webm, &error);
    assert_explained(is_split, error);
    if (is_split) {
        g_assert_true(webm.fps > 0 && isfinite(webm.fps));
        g_assert_cmpint(count_frames(colour), ==, webm.count);
        play("colour", webm.has_alpha ? "alpha" : NULL);
    }
}

static bool take_picture(const Picture *picture, double ms, void *count, GError **error) {
    (void)error;
    g_assert_cmpint(MIN(picture->width, picture->height), >, 0);
    g_assert_cmpint(MAX(picture->width, picture->height), <=, PACK_MAX_SIDE);
    g_assert_true(ms >= 0 && isfinite(ms));
    return ++*(int *)count < MOST_PICTURES;
}

void fuzz_one(const char *bytes, size_t length) {
    g_autoptr(GError) error = NULL;
    g_autofree char *path = fuzz_path("clip");
    g_autoptr(Entry) file = entry_new(NULL, "clip", path, false);
    int count = 0;
    fuzz_write("clip", bytes, length);
    if (count_frames(path) > 0) {
        play("clip", "clip");
    }
    split(file);
    bool is_read = pictures_read(file, take_picture, &count, &error);
    assert_explained(is_read, error);
}
