#include "language/language.h"

#include <glib.h>
#include <langinfo.h>
#include <libintl.h>
#include <locale.h>

#include "core/words.h"

#define DOMAIN "perch"

/* Relative to this program, so that a prefix can be moved. */
static char *find_catalogues(void) {
    g_autofree char *self = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *folder = g_path_get_dirname(self ? self : "/");
    g_autofree char *name = g_path_get_basename(self ? self : "");
    g_autofree char *parent = g_path_get_dirname(folder);
    g_autofree char *built = g_canonicalize_filename("../po", parent);
    if (g_str_has_suffix(parent, "/src") && g_file_test(built, G_FILE_TEST_IS_DIR)) {
        return g_steal_pointer(&built);
    }
    return g_canonicalize_filename(g_str_has_prefix(name, "perch-") ? PERCH_LOCALEDIR_FROM_LIBEXEC
                                                                    : PERCH_LOCALEDIR_FROM_BINDIR,
                                   folder);
}

void language_start(void) {
    setlocale(LC_MESSAGES, "");
    /* The C library's own messages come in this encoding, and Pango picks fonts by its language. */
    if (!setlocale(LC_CTYPE, "") || !g_str_equal(nl_langinfo(CODESET), "UTF-8")) {
        setlocale(LC_CTYPE, "C.UTF-8");
    }
    g_autofree char *catalogues = find_catalogues();
    bindtextdomain(DOMAIN, catalogues);
    bind_textdomain_codeset(DOMAIN, "UTF-8");
    textdomain(DOMAIN);
    words_translate_with(ngettext);
}
