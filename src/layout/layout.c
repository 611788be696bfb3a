#include "layout/layout.h"

#include <glib.h>

#include "platform/system/self.h"

static char *find(const char *from_bindir, const char *built_in, const char *name) {
    g_autofree char *link = self_path(NULL);
    const char *self = link ? link : PERCH_BINDIR "/perch";
    g_autofree char *folder = g_path_get_dirname(self);
    g_autofree char *program = g_path_get_basename(self);
    g_autofree char *build_file = g_build_filename(folder, "../../build.ninja", NULL);
    const char *to_bindir = g_str_has_prefix(program, "perch-") ? PERCH_BINDIR_FROM_LIBEXEC : ".";
    g_autofree char *way = g_file_test(build_file, G_FILE_TEST_EXISTS)
                               ? g_build_filename("../..", built_in, name, NULL)
                               : g_build_filename(to_bindir, from_bindir, name, NULL);
    return g_canonicalize_filename(way, folder);
}

char *layout_perch(void) {
    return find(".", "src/cli", "perch");
}

char *layout_part(const char *name, const char *built_in) {
    return find(PERCH_LIBEXEC_FROM_BINDIR, built_in, name);
}

char *layout_catalogues(void) {
    return find(PERCH_LOCALEDIR_FROM_BINDIR, "po", ".");
}
