#include "figure/figure.h"

#include <stdlib.h>

#include "figure/cpu/raycast.h"

#define ALIGNMENT (RAYCAST_PADDING * sizeof(uint32_t))

struct Renderer {
    const Raycaster *raycaster;
    void *memory; /* One row of scratch space, then the pixels. */
    size_t capacity;
};

static void *must_have(void *allocated) {
    if (!allocated) {
        abort();
    }
    return allocated;
}

static const Raycaster *best_raycaster(void) {
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
        !getenv("PERCH_NO_AVX2")) {
        return &RAYCASTER_AVX2;
    }
#endif
    return &RAYCASTER_BASELINE;
}

Renderer *renderer_new(void) {
    Renderer *renderer = must_have(calloc(1, sizeof *renderer));
    renderer->raycaster = best_raycaster();
    return renderer;
}

void renderer_free(Renderer *renderer) {
    if (renderer) {
        free(renderer->memory);
        free(renderer);
    }
}

const char *renderer_name(const Renderer *renderer) {
    (void)renderer;
    return "cpu";
}

const char *renderer_instruction_set(const Renderer *renderer) {
    return renderer->raycaster->instruction_set;
}

FigureFrame figure_draw(Renderer *renderer, const Pose *pose, FigureStyle style) {
    Scene scene;
    scene_build(&scene, pose, style);
    return renderer_draw(renderer, &scene, style.size);
}

FigureFrame renderer_draw(Renderer *renderer, const Scene *scene, int size) {
    Plan plan;
    plan_build(&plan, scene, (float)size / POSE_HEIGHT);

    FigureFrame frame = {
        .width = plan.extent.right - plan.extent.left,
        .height = plan.extent.top - plan.extent.bottom,
        .origin_x = -plan.extent.left,
        .origin_y = plan.extent.top,
        .solid = {plan.solid.left, -plan.solid.top, plan.solid.right, -plan.solid.bottom},
    };
    frame.stride = (frame.width + RAYCAST_PADDING - 1) / RAYCAST_PADDING * RAYCAST_PADDING;
    size_t scratch_bytes = frame.stride * RAYCAST_SCRATCH_PER_PIXEL;
    size_t bytes = scratch_bytes + sizeof(uint32_t) * frame.stride * frame.height;
    if (bytes > renderer->capacity) {
        free(renderer->memory);
        renderer->memory = must_have(aligned_alloc(ALIGNMENT, bytes));
        renderer->capacity = bytes;
    }
    frame.pixels = (uint32_t *)((char *)renderer->memory + scratch_bytes);
    renderer->raycaster->draw(&plan, renderer->memory, frame.pixels, frame.stride);
    return frame;
}
