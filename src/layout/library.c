#include "layout/library.h"

#include <glib/gi18n.h>
#include <gmodule.h>

#include "layout/layout.h"
#include "layout/parts.h"

const void *library_open(const char *name, const char *built_in, const char *symbol,
                         GError **error) {
    g_autofree char *path = layout_part(name, built_in);
    GModule *module =
        parts_require(name, error) ? g_module_open_full(path, G_MODULE_BIND_LOCAL, error) : NULL;
    const char **version = NULL;
    if (!module) {
        return NULL;
    }
    if (!g_module_symbol(module, symbol, (void **)&version) ||
        !g_str_equal(*version, PERCH_VERSION)) {
        g_set_error(error, G_MODULE_ERROR, G_MODULE_ERROR_FAILED, _("%s is not for this Perch"),
                    path);
        g_module_close(module);
        return NULL;
    }
    return version;
}
