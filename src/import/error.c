#include "import/error.h"

#include <glib/gi18n.h>

#include "pack/pack.h"

G_DEFINE_QUARK(perch_import_error, import_error)

bool import_fail_to_write(const char *path, const char *cause, GError **error) {
    g_set_error(error, IMPORT_ERROR, IMPORT_ERROR_REFUSED, _("“%s” cannot be written: %s"), path,
                cause);
    return false;
}

bool import_allows_frame(size_t count, const char *source, GError **error) {
    if (count >= PACK_MAX_FRAMES) {
        g_set_error(error, IMPORT_ERROR, IMPORT_ERROR_REFUSED,
                    _("“%s” takes a clip past the limit of %d frames"), source, PACK_MAX_FRAMES);
        return false;
    }
    return true;
}
