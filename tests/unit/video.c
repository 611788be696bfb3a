/* Video clips, from files that libvpx encodes losslessly on the spot, and the edges' clean-up. */
#include "pack/video.h"

#include <glib/gstdio.h>
#include <string.h>
#include <unistd.h>
#include <vpx/vp8cx.h>
#include <vpx/vpx_encoder.h>

#include "pack/edges.h"
#include "pack/ivf.h"

enum {
    WIDTH = 75,
    HEIGHT = 21,
    FRAMES = 12,
    KEY_EVERY = 5,
    MOST_ERROR = 1,
};

typedef uint8_t (*Sample)(int frame, int plane, int x, int y);

static const Edges RAW = {0};
static const Edges FLOORED = {.floors_alpha = true};
static const Edges CLEANED = {.floors_alpha = true, .unblends = true};
static const PackVideo STREAMS = {"colour.ivf", "alpha.ivf"};
static Pack pack;

static uint8_t colour_at(int frame, int plane, int x, int y) {
    return (uint8_t)(frame * 17 + plane * 90 + x * (7 + plane * 4) + y * 29);
}

/* A block of every alpha that moves to the right edge, on the 1 that encoders leave. The last frame
 * is empty. */
static uint8_t alpha_at(int frame, int plane, int x, int y) {
    bool is_drawn = frame < FRAMES - 1 && x >= 3 * frame && x < 3 * frame + 45 && y >= 3 && y < 18;
    return plane > 0 ? 128 : is_drawn ? 2 + (x + y * 45) % 254 : 1;
}

static char *path_of(const char *name) {
    return g_build_filename(pack.folder, name, NULL);
}

static void save(const char *name, const GByteArray *bytes) {
    g_autofree char *path = path_of(name);
    g_assert_true(g_file_set_contents_full(path, (char *)bytes->data, bytes->len, 0, 0600, NULL));
}

static void paint(vpx_image_t *image, Sample sample, int frame) {
    for (int plane = 0; plane < 3; plane++) {
        int shift = plane > 0;
        for (int y = 0; y < ((int)image->d_h + shift) >> shift; y++) {
            for (int x = 0; x < ((int)image->d_w + shift) >> shift; x++) {
                image->planes[plane][y * image->stride[plane] + x] = sample(frame, plane, x, y);
            }
        }
    }
}

static GByteArray *encode(Sample sample, int width) {
    static const uint8_t HEADER[IVF_HEADER_BYTES] = "DKIF\0\0 \0VP90";
    GByteArray *file = g_byte_array_append(g_byte_array_new(), HEADER, sizeof HEADER);
    vpx_codec_enc_cfg_t options;
    vpx_codec_ctx_t codec;
    vpx_codec_enc_config_default(vpx_codec_vp9_cx(), &options, 0);
    options.g_w = width;
    options.g_h = HEIGHT;
    options.g_lag_in_frames = 0;
    options.g_threads = 1;
    g_assert_cmpint(vpx_codec_enc_init(&codec, vpx_codec_vp9_cx(), &options, 0), ==, VPX_CODEC_OK);
    vpx_codec_control(&codec, VP9E_SET_LOSSLESS, 1);
    vpx_codec_control(&codec, VP8E_SET_CPUUSED, 4);
    vpx_image_t *image = vpx_img_alloc(NULL, VPX_IMG_FMT_I420, width, HEIGHT, 16);
    for (int i = 0; i < FRAMES; i++) {
        vpx_codec_iter_t iterator = NULL;
        paint(image, sample, i);
        vpx_codec_encode(&codec, image, i, 1, i % KEY_EVERY ? 0 : VPX_EFLAG_FORCE_KF,
                         VPX_DL_GOOD_QUALITY);
        const vpx_codec_cx_pkt_t *packet = vpx_codec_get_cx_data(&codec, &iterator);
        uint32_t header[3] = {GUINT32_TO_LE(packet->data.frame.sz)};
        g_byte_array_append(file, (uint8_t *)header, sizeof header);
        g_byte_array_append(file, packet->data.frame.buf, packet->data.frame.sz);
    }
    vpx_img_free(image);
    vpx_codec_destroy(&codec);
    return file;
}

/* Saves sound streams, and returns the colour one to spoil. */
static GByteArray *save_streams(void) {
    g_autoptr(GByteArray) alpha = encode(alpha_at, WIDTH);
    GByteArray *colour = encode(colour_at, WIDTH);
    save(STREAMS.alpha, alpha);
    save(STREAMS.colour, colour);
    return colour;
}

static uint8_t *frame_in(const GByteArray *file, int index) {
    uint8_t *header = file->data + IVF_HEADER_BYTES;
    for (int i = 0; i < index; i++) {
        header += IVF_FRAME_HEADER_BYTES + header[0] + (header[1] << 8);
    }
    return header + IVF_FRAME_HEADER_BYTES;
}

/* By the standards' own formulas, in floating point. */
static void expect_pixel(uint32_t pixel, const PackVideo *streams, Edges edges, int frame, int x,
                         int y) {
    double of_red = streams->is_bt601 ? 0.299 : 0.2126;
    double of_blue = streams->is_bt601 ? 0.114 : 0.0722;
    double spread = streams->is_full_range ? 1 : 255.0 / 224;
    double luma = colour_at(frame, 0, x, y);
    luma = streams->is_full_range ? luma : (luma - 16) * 255 / 219;
    double blue = luma + 2 * (1 - of_blue) * (colour_at(frame, 1, x / 2, y / 2) - 128) * spread;
    double red = luma + 2 * (1 - of_red) * (colour_at(frame, 2, x / 2, y / 2) - 128) * spread;
    double channels[] = {blue, (luma - of_red * red - of_blue * blue) / (1 - of_red - of_blue),
                         red};
    int alpha = streams->alpha ? alpha_at(frame, 0, x, y) : 255;
    alpha = edges.floors_alpha && alpha == 1 ? 0 : alpha;
    double cover = alpha / 255.0;
    g_assert_cmpint(pixel >> 24, ==, alpha);
    for (int i = 0; i < 3; i++) {
        double channel = CLAMP(channels[i], 0, 255);
        if (edges.unblends && alpha >= 21 && alpha < 250) {
            channel = fmax((channel - 255 * (1 - cover)) / cover, 0);
        }
        g_assert_cmpfloat_with_epsilon(pixel >> 8 * i & 0xFF, channel * cover, MOST_ERROR + 0.1);
        g_assert_cmpint(pixel >> 8 * i & 0xFF, <=, alpha);
    }
}

static void expect_frame(Video *video, const PackVideo *streams, Edges edges, int frame) {
    g_autoptr(GError) error = NULL;
    Point at;
    cairo_surface_t *surface = video_frame(video, frame, edges, &at, &error);
    g_assert_no_error(error);
    int width = cairo_image_surface_get_width(surface);
    int height = cairo_image_surface_get_height(surface);
    const uint32_t *pixels = (const uint32_t *)cairo_image_surface_get_data(surface);
    Box drawn = !edges.floors_alpha || !streams->alpha ? (Box){0, 0, WIDTH, HEIGHT}
                : frame == FRAMES - 1                  ? (Box){0, 0, 1, 1}
                                                       : (Box){3 * frame, 3, 3 * frame + 45, 18};
    g_assert_true(box_equals((Box){at.x, at.y, at.x + width, at.y + height}, drawn));
    for (int i = 0; i < width * height; i++) {
        expect_pixel(pixels[i], streams, edges, frame, at.x + i % width, (int)at.y + i / width);
    }
}

static void expect_fault(Video *video, int frame, const char *words) {
    g_autoptr(GError) error = NULL;
    g_assert_null(video_frame(video, frame, CLEANED, &(Point){0}, &error));
    g_assert_nonnull(strstr(error->message, words));
}

static void test_pixels(void) {
    g_byte_array_unref(save_streams());
    for (int kind = 0; kind < 8; kind++) {
        PackVideo streams = {STREAMS.colour, kind & 4 ? NULL : STREAMS.alpha, 0, kind & 1,
                             kind & 2};
        g_autoptr(Video) video = video_open(&pack, &streams, NULL);
        for (int i = 0; i < FRAMES; i++) {
            expect_frame(video, &streams, CLEANED, i);
            expect_frame(video, &streams, FLOORED, i);
            expect_frame(video, &streams, RAW, i);
        }
    }
}

static void test_any_frame_follows_any_other(void) {
    g_byte_array_unref(save_streams());
    g_autoptr(Video) video = video_open(&pack, &STREAMS, NULL);
    for (int i = 0; i < FRAMES * FRAMES; i++) {
        expect_frame(video, &STREAMS, CLEANED, i / FRAMES);
        expect_frame(video, &STREAMS, CLEANED, i % FRAMES);
    }
    expect_fault(video, FRAMES, "colour.ivf is cut short");
}

static void test_damage_spoils_only_up_to_the_next_key_frame(void) {
    g_autoptr(GByteArray) colour = save_streams();
    *frame_in(colour, 2) = 0;
    save(STREAMS.colour, colour);
    g_autoptr(Video) video = video_open(&pack, &STREAMS, NULL);
    expect_fault(video, 4, "colour.ivf is damaged at frame 3");
    expect_frame(video, &STREAMS, CLEANED, 1);
    expect_frame(video, &STREAMS, CLEANED, KEY_EVERY + 1);
}

static void test_a_file_may_be_cut_while_it_plays(void) {
    g_autoptr(GByteArray) colour = save_streams();
    g_autofree char *path = path_of(STREAMS.colour);
    g_autoptr(Video) video = video_open(&pack, &STREAMS, NULL);
    expect_frame(video, &STREAMS, CLEANED, 2);
    g_assert_cmpint(truncate(path, frame_in(colour, 3) + 4 - colour->data), ==, 0);
    expect_fault(video, 3, "colour.ivf is cut short");
}

static void test_what_is_too_large_is_refused(void) {
    g_autoptr(GByteArray) colour = save_streams();
    /* A key frame's width and height, and a frame's length. */
    memset(frame_in(colour, 0) + 5, 0x3F, 3);
    frame_in(colour, KEY_EVERY)[3 - IVF_FRAME_HEADER_BYTES] = 0xFF;
    frame_in(colour, 0)[4] |= 0x02;
    save(STREAMS.colour, colour);
    g_autoptr(Video) video = video_open(&pack, &STREAMS, NULL);
    expect_fault(video, 0, "more than 4096 px");
    expect_fault(video, KEY_EVERY, "over 16 MiB");
}

static void test_streams_must_be_of_one_size(void) {
    g_byte_array_unref(save_streams());
    g_autoptr(GByteArray) alpha = encode(alpha_at, WIDTH / 2);
    save(STREAMS.alpha, alpha);
    g_autoptr(Video) video = video_open(&pack, &STREAMS, NULL);
    expect_fault(video, 0, "not of one size");
}

static void test_other_files_are_not_opened(void) {
    g_autoptr(GByteArray) colour = save_streams();
    g_autoptr(GError) error = NULL;
    g_assert_null(video_open(&pack, &(PackVideo){STREAMS.colour, "gone.ivf"}, &error));
    g_assert_nonnull(strstr(error->message, "gone.ivf"));
    g_clear_error(&error);
    colour->data[10] = '8';
    save(STREAMS.colour, colour);
    g_assert_null(video_open(&pack, &STREAMS, &error));
    g_assert_nonnull(strstr(error->message, "not an IVF file of VP9"));
}

static void test_random_damage_gives_a_frame_or_an_error(void) {
    g_autoptr(GByteArray) colour = save_streams();
    g_autoptr(GRand) random = g_rand_new_with_seed(8);
    for (int round = 0; round < 200; round++) {
        uint8_t *byte = frame_in(colour, round % FRAMES) +
                        g_rand_int_range(random, -IVF_FRAME_HEADER_BYTES, 24);
        uint8_t flip = g_rand_int_range(random, 1, 256);
        *byte ^= flip;
        save(STREAMS.colour, colour);
        *byte ^= flip;
        g_autoptr(Video) video = video_open(&pack, &STREAMS, NULL);
        for (int i = 0; i < FRAMES; i++) {
            g_autoptr(GError) error = NULL;
            bool has_frame = video_frame(video, i, CLEANED, &(Point){0}, &error) != NULL;
            g_assert_true(has_frame == !error);
        }
    }
}

static void test_edges_of_pictures(void) {
    static const struct {
        uint32_t given, floored, cleaned;
    } CASES[] = {
        {0x01010101, 0, 0},
        {0x140A0A0A, 0x140A0A0A, 0x140A0A0A}, /* Too faint to unblend. */
        {0x40202020, 0x40202020, 0x40000000}, /* A grey fringe. */
        {0x80806040, 0x80806040, 0x80804001},
        {0xFA102030, 0xFA102030, 0xFA102030},
    };
    for (int i = 0; i < LENGTH_OF(CASES); i++) {
        uint32_t pixels[] = {CASES[i].given, CASES[i].given, CASES[i].given};
        edges_clean(&pixels[0], 1, RAW);
        edges_clean(&pixels[1], 1, FLOORED);
        edges_clean(&pixels[2], 1, CLEANED);
        g_assert_cmphex(pixels[0], ==, CASES[i].given);
        g_assert_cmphex(pixels[1], ==, CASES[i].floored);
        g_assert_cmphex(pixels[2], ==, CASES[i].cleaned);
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_autofree char *folder = g_dir_make_tmp("perch-video-XXXXXX", NULL);
    pack.folder = folder;
    g_autofree char *colour = path_of(STREAMS.colour);
    g_autofree char *alpha = path_of(STREAMS.alpha);
    g_test_add_func("/video/pixels", test_pixels);
    g_test_add_func("/video/seeking", test_any_frame_follows_any_other);
    g_test_add_func("/video/damage", test_damage_spoils_only_up_to_the_next_key_frame);
    g_test_add_func("/video/cut", test_a_file_may_be_cut_while_it_plays);
    g_test_add_func("/video/too-large", test_what_is_too_large_is_refused);
    g_test_add_func("/video/sizes", test_streams_must_be_of_one_size);
    g_test_add_func("/video/other-files", test_other_files_are_not_opened);
    g_test_add_func("/video/random-damage", test_random_damage_gives_a_frame_or_an_error);
    g_test_add_func("/edges/pictures", test_edges_of_pictures);
    int status = g_test_run();
    g_unlink(colour);
    g_unlink(alpha);
    g_rmdir(folder);
    return status;
}
