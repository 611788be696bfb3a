#include "import/credits.h"

#include <string.h>

#define CREDITS_FOLDER "credits"

bool credits_include(const Entry *entry) {
    static const char *const STARTS[] = {"copying", "copyright",   "credit", "notice",
                                         "author",  "attribution", "thanks", "terms"};
    /* As in originallicense.txt and MIT-LICENSE. */
    static const char *const PARTS[] = {"license", "licence", "readme", "許諾", "許可",
                                        "規約",    "许可",    "说明",   "授权"};
    g_autofree char *name = g_ascii_strdown(entry->name, -1);
    bool is_credit = false;
    for (int i = 0; i < LENGTH_OF(STARTS); i++) {
        is_credit |= g_str_has_prefix(name, STARTS[i]);
    }
    for (int i = 0; i < LENGTH_OF(PARTS); i++) {
        is_credit |= strstr(name, PARTS[i]) != NULL;
    }
    return entry->children ? g_str_equal(name, CREDITS_FOLDER) || g_str_equal(name, "licenses")
                           : is_credit;
}

/* The one nearest to the character keeps its name, and another of that name gets a number. */
static bool keep(const Entry *entry, const char *folder, GError **error) {
    if (entry->children) {
        bool is_kept = true;
        for (guint i = 0; is_kept && i < entry->children->len; i++) {
            is_kept = keep(entry->children->pdata[i], folder, error);
        }
        return is_kept;
    }
    g_autofree char *path = g_build_filename(folder, entry->name, NULL);
    for (int number = 2; g_file_test(path, G_FILE_TEST_EXISTS); number++) {
        g_free(path);
        path = g_strdup_printf("%s/%d-%s", folder, number, entry->name);
    }
    return entry_copy(entry, path, error);
}

bool credits_keep(const Entry *folder, const Draft *draft, GError **error) {
    g_autofree char *credits = g_build_filename(draft->folder, CREDITS_FOLDER, NULL);
    for (; folder; folder = folder->parent) {
        for (guint i = 0; i < folder->children->len; i++) {
            const Entry *child = folder->children->pdata[i];
            if (credits_include(child) && !keep(child, credits, error)) {
                return false;
            }
        }
    }
    return true;
}
