#include "desktop/archives.h"

#include <glib.h>

bool dropped_pack_is_archive(const char *path) {
    static const char *const ENDINGS[] = {".zip",    ".7z",     ".rar",     ".tar",    ".tgz",
                                          ".tar.gz", ".tar.xz", ".tar.bz2", ".tar.zst"};
    g_autofree char *lower = g_ascii_strdown(path, -1);
    for (size_t i = 0; i < G_N_ELEMENTS(ENDINGS); i++) {
        if (g_str_has_suffix(lower, ENDINGS[i])) {
            return true;
        }
    }
    return false;
}
