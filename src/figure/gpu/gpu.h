/* The renderer on OpenGL ES 3. It is a shared library, so that only those who use it pay for it. */
#pragma once

#include <glib.h>

#include "figure/renderer.h"

#define GPU_SYMBOL "PERCH_GPU"
#define GPU_ERROR g_quark_from_static_string("perch-gpu")
#define GPU_MAX_PIXEL_RATIO 2

/* Any thread may use it, one at a time. A process has one at most. */
typedef struct GpuRenderer {
    Renderer renderer;
    /* The screen's pixels to a point. Past the limit, fewer are shaded and then stretched. */
    float pixel_ratio;
    /* Takes its context away unannounced, as a driver's reset would. */
    void (*lose_context)(struct GpuRenderer *gpu);
} GpuRenderer;

typedef struct GpuLibrary {
    const char *version; /* PERCH_VERSION. One built for another is refused. */
    GpuRenderer *(*open)(GError **error);
} GpuLibrary;

/* For tests and benchmarks, which link the library. */
extern const GpuLibrary PERCH_GPU;

/* Loads the library and the driver and compiles the shader, which can take seconds. */
GpuRenderer *gpu_renderer_open(GError **error);
