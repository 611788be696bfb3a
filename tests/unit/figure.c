#include <glib.h>

#include "core/geometry.h"
#include "core/mood.h"
#include "core/random.h"
#include "figure/figure.h"

static const FigureStyle STYLE = {LOOK_SUNNY, 96, STAGE_CHICK};

static uint32_t pixel_at(FigureFrame frame, int x, int y) {
    return frame.pixels[y * frame.stride + x];
}

/* From the feet, y down. */
static Box solid_box(FigureFrame frame) {
    Box box = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    for (int y = 0; y < frame.height; y++) {
        for (int x = 0; x < frame.width; x++) {
            Point at = {x - frame.origin_x, y - frame.origin_y};
            if (pixel_at(frame, x, y) >> 24 >= 128) {
                box = (Box){fminf(box.left, at.x), fminf(box.top, at.y), fmaxf(box.right, at.x + 1),
                            fmaxf(box.bottom, at.y + 1)};
            }
        }
    }
    return box;
}

static Pose random_pose(Random *random) {
    Mood mood = (Mood)random_below(random, MOOD_COUNT);
    Pose pose = mood_posture(mood);
    mood_add_loop(mood, random_below(random, 48), 1, &pose);
    for (int i = 0; i < POSE_CHANNEL_COUNT; i++) {
        pose.channel[i] += random_between(random, -0.3F, 0.3F);
    }
    return pose;
}

static void test_size(void) {
    Renderer *renderer = renderer_new();
    for (int size = 32; size <= 640; size *= 2) {
        Box box = solid_box(
            figure_draw(renderer, &(Pose){0}, (FigureStyle){LOOK_SKY, size, STAGE_CHICK}));
        g_assert_cmpfloat_with_epsilon(box.top, -size, size * 0.04);
        g_assert_cmpfloat_with_epsilon(box.bottom, 0, 1 + size * 0.01);
        g_assert_cmpfloat_with_epsilon(box.right, size / 2.0, size * 0.04);
    }
    renderer_free(renderer);
}

static void test_whole(void) {
    Renderer *renderer = renderer_new();
    Random random = {1};
    for (int i = 0; i < 300; i++) {
        Pose pose = random_pose(&random);
        FigureFrame frame = figure_draw(renderer, &pose, STYLE);
        for (int y = 0; y < frame.height; y++) {
            for (int x = 0; x < frame.stride; x++) {
                uint32_t pixel = pixel_at(frame, x, y);
                bool is_edge = x == 0 || y == 0 || x >= frame.width - 1 || y == frame.height - 1;
                g_assert_cmpuint(pixel >> 24, <, is_edge ? 160 : 256);
                g_assert_cmpuint(pixel >> 16 & 255, <=, pixel >> 24);
            }
        }
    }
    renderer_free(renderer);
}

static void test_instruction_sets(void) {
    Renderer *best = renderer_new();
    g_setenv("PERCH_NO_AVX2", "1", true);
    Renderer *baseline = renderer_new();
    g_unsetenv("PERCH_NO_AVX2");
    g_assert_cmpstr(renderer_device(baseline), !=, "avx2");
    Random random = {2};
    for (int i = 0; i < 40; i++) {
        Pose pose = random_pose(&random);
        FigureFrame a = figure_draw(best, &pose, STYLE);
        FigureFrame b = figure_draw(baseline, &pose, STYLE);
        int different = 0;
        for (int j = 0; j < a.stride * a.height * 4; j++) {
            different += abs(((uint8_t *)a.pixels)[j] - ((uint8_t *)b.pixels)[j]) > 2;
        }
        g_assert_cmpint(different, <, 20);
    }
    renderer_free(best);
    renderer_free(baseline);
}

static void test_volume(void) {
    Renderer *renderer = renderer_new();
    Box plain = solid_box(figure_draw(renderer, &(Pose){0}, STYLE));
    Box flat = solid_box(figure_draw(renderer, &(Pose){{[POSE_SQUASH] = 0.3F}}, STYLE));
    float wider = box_width(flat) / box_width(plain);
    g_assert_cmpfloat(wider, >, 1.15);
    g_assert_cmpfloat_with_epsilon(wider * wider * box_height(flat) / box_height(plain), 1, 0.06);
    renderer_free(renderer);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/figure/fills-its-size-and-stands-on-its-origin", test_size);
    g_test_add_func("/figure/is-never-clipped", test_whole);
    g_test_add_func("/figure/is-the-same-on-each-instruction-set", test_instruction_sets);
    g_test_add_func("/figure/keeps-its-volume", test_volume);
    return g_test_run();
}
