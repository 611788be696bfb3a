#include "figure/gpu/gpu.h"

#include <glib/gi18n.h>
#include <gmodule.h>
#include <string.h>

#include "layout/layout.h"
#include "layout/parts.h"

#define LIBRARY "gpu-renderer.so"

GpuRenderer *gpu_renderer_open(GError **error) {
    if (!parts_require(LIBRARY, error)) {
        return NULL;
    }
    g_autofree char *path = layout_part(LIBRARY, "src/figure");
    const GpuLibrary *library = NULL;
    GModule *module = g_module_open_full(path, G_MODULE_BIND_LOCAL, error);
    if (!module) {
        return NULL;
    }
    if (!g_module_symbol(module, GPU_SYMBOL, (void **)&library) ||
        strcmp(library->version, PERCH_VERSION) != 0) {
        g_set_error(error, GPU_ERROR, 0, _("%s is not for this Perch"), path);
        g_module_close(module);
        return NULL;
    }
    /* Drivers leave threads and exit handlers behind, so it is never unloaded. */
    g_module_make_resident(module);
    return library->open(error);
}
