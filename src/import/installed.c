/* What is done to a pack that is on the shelf. */
#include <glib/gi18n.h>
#include <glib/gstdio.h>

#include "import/confine.h"
#include "import/import.h"
#include "import/origin.h"
#include "import/report.h"
#include "import/review.h"
#include "import/staging.h"
#include "pack/manifest.h"
#include "pack/shelf.h"

typedef struct Check {
    const char *id;
    const char *scratch;
} Check;

/* A source that is gone, or cannot be read, is no fault of the pack's. */
static char *compare_with_source(json_object *manifest, const char *scratch) {
    json_object *source = peek(manifest, "source");
    const char *path = peek_text(source, "path");
    g_autoptr(GPtrArray) ignored = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GError) error = NULL;
    g_autoptr(Entry) root = source_open(path, scratch, ignored, &error);
    if (!root) {
        return NULL;
    }
    g_autoptr(GArray) found = discover(root);
    for (guint i = 0; i < found->len; i++) {
        const Discovery *discovery = &g_array_index(found, Discovery, i);
        if (!g_str_equal(discovery->find.folder->relative, peek_text(source, "inside"))) {
            continue;
        }
        g_autofree char *sha256 = origin_hash(&discovery->find, NULL);
        if (g_strcmp0(sha256, peek_text(source, "sha256")) == 0) {
            return origin_is_current(&(Origin){path, discovery, sha256}, manifest)
                       ? NULL
                       : g_strdup_printf(_("another version of Perch made it; import %s again"),
                                         path);
        }
    }
    return g_strdup_printf(_("its source has changed; import %s again"), path);
}

static void recall_warnings(json_object *manifest, GPtrArray *warnings) {
    json_object *kept = peek(peek(manifest, "source"), "warnings");
    for (size_t i = 0; i < peek_length(kept); i++) {
        const char *text = json_object_get_string(json_object_array_get_idx(kept, i));
        if (text && !g_ptr_array_find_with_equal_func(warnings, text, g_str_equal, NULL)) {
            g_ptr_array_add(warnings, g_strdup(text));
        }
    }
}

static bool check(const void *data) {
    const Check *asked = data;
    g_autoptr(GError) error = NULL;
    g_autoptr(Pack) pack = shelf_load(asked->id, &error);
    g_autoptr(json_object) manifest = pack ? manifest_read_in(pack->folder, &error) : NULL;
    if (!manifest || !review_frames(pack, &error)) {
        return report_error(NULL, error);
    }
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    char *mismatch = compare_with_source(manifest, asked->scratch);
    if (mismatch) {
        g_ptr_array_add(warnings, mismatch);
    }
    review_words(manifest, warnings);
    review_clips(pack, warnings);
    recall_warnings(manifest, warnings);
    json_object *report = report_pack("checked", pack->id, pack, warnings);
    review_roles(pack, report);
    report_send(report);
    return true;
}

bool check_installed(const char *id) {
    g_autoptr(GError) error = NULL;
    g_autoptr(Staging) staging = staging_new(&error);
    return staging ? confine(id, check, &(Check){id, staging->folder}) : report_error(NULL, error);
}

static bool move_away(const char *id, const Staging *staging, GError **error) {
    g_autoptr(Lock) shelf = lock_shelf(error);
    g_autofree char *folder = shelf ? shelf_find(id, error) : NULL;
    g_autofree char *bin = g_build_filename(staging->folder, id, NULL);
    return folder && (g_rename(folder, bin) == 0 || staging_fail(error));
}

bool remove_installed(const char *id) {
    g_autoptr(GError) error = NULL;
    g_autoptr(Staging) staging = staging_new(&error);
    return (staging && move_away(id, staging, &error)) || report_error(NULL, error);
}

bool unblend_installed(const char *id, bool unblends) {
    g_autoptr(GError) error = NULL;
    g_autoptr(Lock) shelf = lock_shelf(&error);
    g_autofree char *folder = shelf ? shelf_find(id, &error) : NULL;
    g_autoptr(json_object) manifest = folder ? manifest_read_in(folder, &error) : NULL;
    if (manifest) {
        put_bool(manifest, "unblend", unblends);
        put_bool(put_object(manifest, "chosen"), "unblend", unblends);
        staging_save_manifest(manifest, folder, &error);
    }
    return !error || report_error(NULL, error);
}
