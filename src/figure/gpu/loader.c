#include "figure/gpu/gpu.h"

#include "layout/library.h"

GpuRenderer *gpu_renderer_open(GError **error) {
    const GpuLibrary *library = library_open("gpu-renderer.so", "src/figure", GPU_SYMBOL, error);
    return library ? library->open(error) : NULL;
}
