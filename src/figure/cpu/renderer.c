#include "figure/renderer.h"

#include <stdlib.h>

#include "figure/cpu/raycast.h"

typedef struct CpuRenderer {
    Renderer renderer;
    const Raycaster *raycaster;
    Canvas pixels;
    Canvas scratch; /* For one row. */
} CpuRenderer;

static const Raycaster *best_raycaster(void) {
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
        !getenv("PERCH_NO_AVX2")) {
        return &RAYCASTER_AVX2;
    }
#endif
    return &RAYCASTER_BASELINE;
}

static FigureFrame draw(Renderer *renderer, const Scene *scene, int size) {
    CpuRenderer *cpu = (CpuRenderer *)renderer;
    Plan plan;
    plan_build(&plan, scene, (float)size / POSE_HEIGHT);
    FigureFrame frame = canvas_frame(&cpu->pixels, plan.extent, plan.solid);
    void *scratch = canvas_reserve(&cpu->scratch, frame.stride * RAYCAST_SCRATCH_PER_PIXEL);
    cpu->raycaster->draw(&plan, scratch, frame.pixels, frame.stride);
    return frame;
}

static void destroy(Renderer *renderer) {
    CpuRenderer *cpu = (CpuRenderer *)renderer;
    free(cpu->pixels.memory);
    free(cpu->scratch.memory);
    free(cpu);
}

Renderer *renderer_new(void) {
    const Raycaster *raycaster = best_raycaster();
    CpuRenderer *cpu = must_have(malloc(sizeof *cpu));
    *cpu = (CpuRenderer){{"cpu", raycaster->instruction_set, draw, destroy}, raycaster};
    return &cpu->renderer;
}
