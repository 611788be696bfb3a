/* Shades a frame on a hidden surface, and reads it back. */
#include <glib/gi18n.h>
#include <stdlib.h>

#include "figure/gpu/context.h"
#include "figure/gpu/gpu.h"
#include "figure/gpu/program.h"
#include "figure/gpu/uniforms.h"

/* The surface grows in steps, so that a pose that spreads does not remake it each frame. */
#define SURFACE_STEP 128

typedef struct Gpu {
    GpuRenderer public;
    Context context;
    char device[128];
    int surface_width;
    int surface_height;
    Canvas pixels;
} Gpu;

static void make_surface(void) {
    GLuint framebuffer = 0;
    GLuint storage = 0;
    glGenFramebuffers(1, &framebuffer);
    glGenRenderbuffers(1, &storage);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glBindRenderbuffer(GL_RENDERBUFFER, storage);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, storage);
    glDisable(GL_DITHER);
}

static void grow_surface(Gpu *gpu, int width, int height) {
    if (width > gpu->surface_width || height > gpu->surface_height) {
        gpu->surface_width = MAX(gpu->surface_width, (width / SURFACE_STEP + 1) * SURFACE_STEP);
        gpu->surface_height = MAX(gpu->surface_height, (height / SURFACE_STEP + 1) * SURFACE_STEP);
        glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, gpu->surface_width, gpu->surface_height);
    }
}

/* Shades `frame` with `share` of its pixels each way, top row first. Returns how many those are. */
static Point shade(const Plan *plan, const FigureFrame *frame, float share) {
    Point whole = point_scale((Point){frame->stride, frame->height}, share);
    Point count = {ceilf(whole.x), ceilf(whole.y)};
    Uniforms uniforms;
    uniforms_fill(&uniforms, plan, point_scale((Point){-frame->origin_x, frame->origin_y}, share),
                  (Point){whole.x / count.x, -whole.y / count.y});
    glBufferSubData(GL_UNIFORM_BUFFER, 0, sizeof uniforms, &uniforms);
    glViewport(0, 0, (int)count.x, (int)count.y);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    return count;
}

/* The surface cannot be stretched onto itself, so this makes a second for the moment. */
static void read_stretched(const FigureFrame *frame, Point count) {
    GLint surface = 0;
    GLuint framebuffer = 0;
    GLuint texture = 0;
    glGetIntegerv(GL_FRAMEBUFFER_BINDING, &surface);
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexStorage2D(GL_TEXTURE_2D, 1, GL_RGBA8, frame->stride, frame->height);
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
    glFramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
    glBlitFramebuffer(0, 0, (int)count.x, (int)count.y, 0, 0, frame->stride, frame->height,
                      GL_COLOR_BUFFER_BIT, GL_LINEAR);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer);
    glReadPixels(0, 0, frame->stride, frame->height, GL_RGBA, GL_UNSIGNED_BYTE, frame->pixels);
    glBindFramebuffer(GL_FRAMEBUFFER, surface);
    glDeleteFramebuffers(1, &framebuffer);
    glDeleteTextures(1, &texture);
}

static FigureFrame draw(Renderer *renderer, const Scene *scene, int size) {
    Gpu *gpu = (Gpu *)renderer;
    if (!context_enter(&gpu->context)) {
        return (FigureFrame){0};
    }
    float share = fminf(GPU_MAX_PIXEL_RATIO / gpu->public.pixel_ratio, 1);
    Plan plan;
    plan_build(&plan, scene, (float)size / POSE_HEIGHT);
    FigureFrame frame = canvas_frame(&gpu->pixels, plan.extent, plan.solid);
    grow_surface(gpu, frame.stride, frame.height);
    /* Stretching blends in the pixels just past what is shaded. */
    glClear(GL_COLOR_BUFFER_BIT);
    if (share < 1) {
        plan_build(&plan, scene, plan.unit * share);
        read_stretched(&frame, shade(&plan, &frame, share));
    } else {
        shade(&plan, &frame, 1);
        glReadPixels(0, 0, frame.stride, frame.height, GL_RGBA, GL_UNSIGNED_BYTE, frame.pixels);
    }
    return context_leave(&gpu->context) ? frame : (FigureFrame){0};
}

static void lose_context(GpuRenderer *gpu) {
    context_close(&((Gpu *)gpu)->context);
}

static void destroy(Renderer *renderer) {
    Gpu *gpu = (Gpu *)renderer;
    context_close(&gpu->context);
    free(gpu->pixels.memory);
    g_free(gpu);
}

/* Drivers put off much of their compiling until the first frame. It also shows that they draw. */
static bool rehearse(Gpu *gpu, GError **error) {
    for (int ratio = GPU_MAX_PIXEL_RATIO + 1; ratio >= GPU_MAX_PIXEL_RATIO; ratio--) {
        Scene ball = {.parts = {{PART_BLOB, transform_identity()}}, .part_count = 1};
        gpu->public.pixel_ratio = (float)ratio;
        FigureFrame frame = draw(&gpu->public.renderer, &ball, 32);
        if (!frame.pixels ||
            frame.pixels[frame.origin_y * frame.stride + frame.origin_x] != 0xff000000) {
            g_set_error(error, GPU_ERROR, 0, _("%s failed to draw a test picture"), gpu->device);
            return false;
        }
    }
    return true;
}

static bool equip(Gpu *gpu, GError **error) {
    if (!context_enter(&gpu->context)) {
        g_set_error(error, GPU_ERROR, 0, _("its context was lost at once"));
        return false;
    }
    const char *device = (const char *)glGetString(GL_RENDERER);
    g_strlcpy(gpu->device, device && g_str_is_ascii(device) ? device : "GPU", sizeof gpu->device);
    make_surface();
    bool is_installed = program_install(error);
    context_leave(&gpu->context);
    return is_installed;
}

static GpuRenderer *open_renderer(GError **error) {
    Context context;
    if (!context_open(&context, error)) {
        return NULL;
    }
    Gpu *gpu = g_new(Gpu, 1);
    *gpu = (Gpu){{{"gpu", gpu->device, draw, destroy}, 1, lose_context}, context};
    if (!equip(gpu, error) || !rehearse(gpu, error)) {
        destroy(&gpu->public.renderer);
        return NULL;
    }
    return &gpu->public;
}

__attribute__((visibility("default"))) const GpuLibrary PERCH_GPU = {PERCH_VERSION, open_renderer};
