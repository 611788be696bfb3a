/* The gpu and flat renderers, against the ray caster. docs/renderers.md states the tolerance. */
#include "core/mood.h"
#include "core/random.h"
#include "figure/flat/flat.h"
#include "figure/gpu/gpu.h"

#define TOLERATED_LEVELS 3
#define TOLERATED_SHARE 0.002
#define TOLERATED_MEAN 0.1

typedef struct Difference {
    double share; /* Of the pixels, those with a channel more than TOLERATED_LEVELS apart. */
    double mean;  /* Of each pixel's worst channel. */
} Difference;

static GpuRenderer *open_gpu(void) {
    g_autoptr(GError) error = NULL;
    GpuRenderer *gpu = PERCH_GPU.open(&error);
    g_assert_no_error(error);
    return gpu;
}

/* From the feet, y down. */
static uint32_t pixel_at(FigureFrame frame, int x, int y) {
    x += frame.origin_x;
    y += frame.origin_y;
    bool is_inside = x >= 0 && y >= 0 && x < frame.stride && y < frame.height;
    return is_inside ? frame.pixels[y * frame.stride + x] : 0;
}

static int levels_apart(uint32_t a, uint32_t b) {
    int most = 0;
    for (int shift = 0; shift < 32; shift += 8) {
        most = MAX(most, abs((int)(a >> shift & 255) - (int)(b >> shift & 255)));
    }
    return most;
}

static Difference compare(FigureFrame a, FigureFrame b) {
    g_assert_nonnull(b.pixels);
    g_assert_true(a.stride == b.stride && a.height == b.height && box_equals(a.solid, b.solid));
    g_assert_true(a.origin_x == b.origin_x && a.origin_y == b.origin_y);
    Difference difference = {0};
    double count = a.width * a.height;
    for (int i = 0; i < a.stride * a.height; i++) {
        int levels = levels_apart(a.pixels[i], b.pixels[i]);
        difference.share += (levels > TOLERATED_LEVELS) / count;
        difference.mean += levels / count;
    }
    return difference;
}

static float any(Random *random, float reach) {
    return random_between(random, -reach, reach);
}

static Rgb random_colour(Random *random) {
    return (Rgb){random_between(random, 0, 1), random_between(random, 0, 1),
                 random_between(random, 0, 1)};
}

static Paint random_paint(Random *random) {
    return (Paint){random_colour(random), random_colour(random), random_between(random, 0, 1)};
}

static Part random_part(Random *random, PartKind kind) {
    bool is_body = kind == PART_BODY;
    float spread = is_body ? 0.1F : 0.9F;
    float least = is_body ? 0.8F : 0.08F;
    Vec3 at = {any(random, spread), 1 + any(random, spread), any(random, spread)};
    Transform place = transform_turn_z(transform_move(transform_identity(), at), any(random, PI));
    place = transform_turn_x(transform_turn_y(place, any(random, 0.8F)), any(random, 0.8F));
    Vec3 radii = {random_between(random, least, least + 0.3F),
                  random_between(random, least, least + 0.3F),
                  kind == PART_PLATE ? 0.03F : random_between(random, least, least + 0.3F)};
    return (Part){kind,
                  transform_scale(place, radii),
                  any(random, is_body ? 0.07F : 0.3F),
                  is_body ? 0 : any(random, 0.4F),
                  random_between(random, -1, 1),
                  random_paint(random),
                  {any(random, 0.5F), 0.1F, (float)(1 + random_below(random, 4))}};
}

/* It has every kind of part and of mark. */
static void random_scene(Scene *scene, Random *random, int part_count, int mark_count) {
    *scene = (Scene){
        .part_count = part_count,
        .mark_count = mark_count,
        .contact_tint = random_colour(random),
        .shadow_width = random_between(random, 0.4F, 1.2F),
        .shadow_opacity = random_between(random, -0.1F, 0.4F),
        .aura_colour = random_colour(random),
        .aura_opacity = random_between(random, -0.3F, 0.6F),
        .aura_height = random_between(random, 0.8F, 1.4F),
    };
    for (int i = 0; i < part_count; i++) {
        PartKind kind = (PartKind)(i % (PART_SHELL + 1));
        scene->parts[i] = random_part(random, kind == PART_BODY && i > 1 ? PART_BLOB : kind);
    }
    for (int i = 0; i < mark_count; i++) {
        MarkKind kind = (MarkKind)(i % (MARK_HEART + 1));
        float width = random_between(random, 0.1F, 0.2F);
        scene->marks[i] = (Mark){kind,
                                 any(random, 0.5F),
                                 any(random, 0.5F),
                                 width,
                                 kind == MARK_CURVE ? any(random, 0.1F) : width,
                                 any(random, PI),
                                 kind == MARK_SPOT ? random_between(random, 0.1F, 0.9F) : 0.025F,
                                 random_between(random, 0.5F, 1),
                                 random_paint(random)};
    }
}

static void mood_scene(Scene *scene, int mood) {
    Pose pose = mood_posture((Mood)mood);
    mood_add_loop((Mood)mood, mood, 1, &pose);
    pose.channel[POSE_YAW] += (float)(mood % 5 - 2) * 0.3F;
    scene_build(scene, &pose,
                (FigureStyle){(Look)(mood % LOOK_COUNT), 0, (LifeStage)(mood % STAGE_COUNT),
                              (Accessory)(mood % (ACCESSORY_CROWN + 1)),
                              (Tone)(mood % (TONE_DANGER + 1))});
}

static void test_agreement(void) {
    static const int SIZES[] = {48, 96, 138, 201};
    Renderer *cpu = renderer_new();
    Renderer *gpu = &open_gpu()->renderer;
    Random random = {3};
    Difference worst = {0};
    for (int i = 0; i < MOOD_COUNT + 40; i++) {
        Scene scene;
        if (i < MOOD_COUNT) {
            mood_scene(&scene, i);
        } else if (i == MOOD_COUNT) {
            random_scene(&scene, &random, SCENE_MAX_PARTS, SCENE_MAX_MARKS);
        } else {
            random_scene(&scene, &random, 12, 8);
        }
        int size = SIZES[i % LENGTH_OF(SIZES)];
        Difference found =
            compare(renderer_draw(cpu, &scene, size), renderer_draw(gpu, &scene, size));
        worst = (Difference){fmax(worst.share, found.share), fmax(worst.mean, found.mean)};
    }
    g_test_message("%s: at worst %.3f%% of pixels apart, %.3f levels on average",
                   renderer_device(gpu), worst.share * 100, worst.mean);
    g_assert_cmpfloat(worst.share, <=, TOLERATED_SHARE);
    g_assert_cmpfloat(worst.mean, <=, TOLERATED_MEAN);
    renderer_free(cpu);
    renderer_free(gpu);
}

static void test_pixel_ratio(void) {
    Renderer *cpu = renderer_new();
    GpuRenderer *gpu = open_gpu();
    Scene scene;
    mood_scene(&scene, MOOD_IDLE);
    FigureFrame sharp = renderer_draw(cpu, &scene, 288);
    for (int ratio = 4; ratio >= 1; ratio--) {
        gpu->pixel_ratio = (float)ratio;
        Difference found = compare(sharp, renderer_draw(&gpu->renderer, &scene, 288));
        /* Past the cap it is the same picture in the same place, with softer edges. */
        g_assert_cmpint(found.share > TOLERATED_SHARE, ==, ratio > GPU_MAX_PIXEL_RATIO);
        g_assert_cmpfloat(found.mean, <, 3);
    }
    renderer_free(cpu);
    renderer_free(&gpu->renderer);
}

static void test_lost_context(void) {
    Scene scene;
    mood_scene(&scene, MOOD_IDLE);
    for (int life = 0; life < 2; life++) {
        GpuRenderer *gpu = open_gpu();
        g_assert_nonnull(renderer_draw(&gpu->renderer, &scene, 48).pixels);
        gpu->lose_context(gpu);
        g_assert_null(renderer_draw(&gpu->renderer, &scene, 48).pixels);
        renderer_free(&gpu->renderer);
    }
}

static bool is_plain_around(FigureFrame frame, int x, int y) {
    bool is_plain = pixel_at(frame, x, y) >> 24 == 255;
    for (int i = 0; i < 25; i++) {
        uint32_t other = pixel_at(frame, x + (i % 5 - 2) * 2, y + (i / 5 - 2) * 2);
        is_plain &= levels_apart(other, pixel_at(frame, x, y)) <= 1;
    }
    return is_plain;
}

/* In paint that takes no light, only the edges may tell the two apart. */
static void test_flat_order(void) {
    Renderer *cpu = renderer_new();
    Renderer *flat = flat_renderer_new();
    Random random = {4};
    for (int i = 0; i < 30; i++) {
        Scene scene;
        random_scene(&scene, &random, 18, 0);
        for (Part *part = scene.parts; part < scene.parts + scene.part_count; part++) {
            part->kind = part->kind == PART_EYE ? PART_BLOB : part->kind;
            part->paint = (Paint){part->paint.lit, part->paint.lit, 0};
            part->contact = 0;
        }
        FigureFrame solid = renderer_draw(cpu, &scene, 160);
        FigureFrame drawn = renderer_draw(flat, &scene, 160);
        int plain = 0;
        int wrong = 0;
        for (int y = (int)solid.solid.top; y < (int)solid.solid.bottom; y++) {
            for (int x = (int)solid.solid.left; x < (int)solid.solid.right; x++) {
                bool is_plain = is_plain_around(solid, x, y);
                plain += is_plain;
                wrong += is_plain && levels_apart(pixel_at(solid, x, y), pixel_at(drawn, x, y)) > 8;
            }
        }
        g_assert_cmpint(wrong, <, plain / 500);
    }
    renderer_free(cpu);
    renderer_free(flat);
}

static void test_flat_whole(void) {
    static const int SIZES[] = {12, 22, 96};
    Renderer *flat = flat_renderer_new();
    for (int i = 0; i < MOOD_COUNT * LENGTH_OF(SIZES); i++) {
        Scene scene;
        mood_scene(&scene, i % MOOD_COUNT);
        FigureFrame frame = renderer_draw(flat, &scene, SIZES[i / MOOD_COUNT]);
        int opaque = 0;
        for (int j = 0; j < frame.stride * frame.height; j++) {
            int x = j % frame.stride;
            int y = j / frame.stride;
            bool is_edge = x == 0 || y == 0 || x >= frame.width - 1 || y == frame.height - 1;
            g_assert_cmpuint(frame.pixels[j] >> 24, <, is_edge ? 160 : 256);
            opaque += frame.pixels[j] >> 24 > 240;
        }
        g_assert_cmpint(opaque, >, SIZES[i / MOOD_COUNT] * SIZES[i / MOOD_COUNT] / 4);
    }
    renderer_free(flat);
}

int main(int argc, char **argv) {
    /* Or the driver would keep compiled shaders in the user's home. */
    g_setenv("MESA_SHADER_CACHE_DISABLE", "true", true);
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/gpu/agrees-with-cpu", test_agreement);
    g_test_add_func("/gpu/caps-the-pixel-ratio", test_pixel_ratio);
    g_test_add_func("/gpu/notices-a-lost-context-and-opens-again", test_lost_context);
    g_test_add_func("/flat/hides-what-cpu-hides", test_flat_order);
    g_test_add_func("/flat/is-never-clipped", test_flat_whole);
    return g_test_run();
}
