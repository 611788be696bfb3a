#include "language/language.h"

#include <glib.h>
#include <langinfo.h>
#include <libintl.h>
#include <locale.h>

#include "core/words.h"
#include "layout/layout.h"

#define DOMAIN "perch"

void language_start(void) {
    setlocale(LC_MESSAGES, "");
    /* The C library's own messages come in this encoding, and Pango picks fonts by its language. */
    if (!setlocale(LC_CTYPE, "") || !g_str_equal(nl_langinfo(CODESET), "UTF-8")) {
        setlocale(LC_CTYPE, "C.UTF-8");
    }
    g_autofree char *catalogues = layout_catalogues();
    bindtextdomain(DOMAIN, catalogues);
    bind_textdomain_codeset(DOMAIN, "UTF-8");
    textdomain(DOMAIN);
    words_translate_with(ngettext);
}
