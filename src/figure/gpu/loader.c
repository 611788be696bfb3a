#include "figure/gpu/gpu.h"

#include <glib/gi18n.h>
#include <gmodule.h>
#include <string.h>

/* It is beside this program once it is installed, and beside its folder before. */
static char *library_path(void) {
    g_autofree char *self = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *folder = g_path_get_dirname(self ? self : "");
    bool is_built_here =
        g_str_has_suffix(folder, "/src/desktop") || g_str_has_suffix(folder, "/src/render");
    return g_strconcat(folder, is_built_here ? "/../figure" : "", "/gpu-renderer.so", NULL);
}

GpuRenderer *gpu_renderer_open(GError **error) {
    g_autofree char *path = library_path();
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
