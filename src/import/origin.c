#include "import/origin.h"

#include <stdlib.h>
#include <string.h>

#include "import/credits.h"
#include "pack/manifest.h"
#include "pack/shelf.h"

/* It leaves room for a number, and fits a file name in any script. */
#define LONGEST_ID 48
#define NAMELESS "character"

char *origin_resolve(const char *path) {
    char *real = realpath(path, NULL);
    return real ? real : g_canonicalize_filename(path, NULL);
}

static bool hash_tree(const Entry *entry, GChecksum *sum, GError **error) {
    g_autofree char *name = g_utf8_casefold(entry->name, -1);
    bool is_read = entry->children || entry_hash(entry, sum, error);
    for (guint i = 0; is_read && entry->children && i < entry->children->len; i++) {
        is_read = hash_tree(entry->children->pdata[i], sum, error);
    }
    g_checksum_update(sum, (const guchar *)name, (gssize)strlen(name) + 1);
    return is_read;
}

char *origin_hash(const Find *find, GError **error) {
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    for (const Entry *folder = find->folder; folder; folder = folder->parent) {
        /* Shimeji's characters share the XML that is there. */
        const Entry *shared = entry_find(folder, "conf");
        for (guint i = 0; i < folder->children->len; i++) {
            const Entry *child = folder->children->pdata[i];
            if ((folder == find->folder || child == shared || credits_include(child)) &&
                !hash_tree(child, sum, error)) {
                return NULL;
            }
        }
    }
    return g_strdup(g_checksum_get_string(sum));
}

/* Letters and digits of any script, with a hyphen for each run of anything else. */
static char *make_safe(const char *name) {
    g_autofree char *valid = g_utf8_make_valid(name, -1);
    g_autofree char *composed = g_utf8_normalize(valid, -1, G_NORMALIZE_NFKC);
    GString *id = g_string_new(NULL);
    bool has_gap = false;
    for (const char *at = composed; *at && g_utf8_strlen(id->str, -1) < LONGEST_ID;
         at = g_utf8_next_char(at)) {
        gunichar letter = g_utf8_get_char(at);
        bool is_kept = g_unichar_isalnum(letter) || g_unichar_ismark(letter) || letter == '_';
        if (is_kept) {
            g_string_append(id, has_gap && id->len ? "-" : "");
            g_string_append_unichar(id, g_unichar_tolower(letter));
        }
        has_gap = !is_kept;
    }
    return g_string_free(g_string_append(id, id->len ? "" : NAMELESS), false);
}

static bool was_made_from(const Origin *origin, const char *id, const char *wanted) {
    g_autofree char *shelf = shelf_folder();
    g_autofree char *folder = g_build_filename(shelf, id, NULL);
    g_autoptr(json_object) manifest = manifest_read_in(folder, NULL);
    json_object *source = peek(manifest, "source");
    g_autofree char *valid = g_utf8_make_valid(origin->path, -1);
    g_autofree char *now = g_build_filename(valid, origin->discovery->find.folder->relative, NULL);
    g_autofree char *then =
        g_build_filename(peek_text(source, "path"), peek_text(source, "inside"), NULL);
    return g_str_equal(peek_text(source, "id"), wanted) &&
           (g_str_equal(now, then) || g_strcmp0(origin->sha256, peek_text(source, "sha256")) == 0);
}

char *origin_find_installed(const Origin *origin) {
    g_autofree char *wanted = make_safe(origin->discovery->find.id);
    g_auto(GStrv) ids = shelf_list();
    for (char **id = ids; *id; id++) {
        if (g_str_has_prefix(*id, wanted) && was_made_from(origin, *id, wanted)) {
            return g_strdup(*id);
        }
    }
    return NULL;
}

static bool is_free(const char *id) {
    g_autofree char *shelf = shelf_folder();
    g_autofree char *folder = g_build_filename(shelf, id, NULL);
    return shelf_is_id(id) && !g_file_test(folder, G_FILE_TEST_EXISTS);
}

char *origin_choose_id(const Origin *origin, char **taken) {
    char *id = origin_find_installed(origin);
    if (id) {
        return id;
    }
    g_autofree char *wanted = make_safe(origin->discovery->find.id);
    id = g_strdup(wanted);
    for (int number = 2; !is_free(id); number++) {
        g_free(id);
        id = g_strdup_printf("%s-%d", wanted, number);
    }
    *taken = g_str_equal(id, wanted) ? NULL : g_steal_pointer(&wanted);
    return id;
}

void origin_record(const Origin *origin, json_object *manifest) {
    g_autofree char *valid = g_utf8_make_valid(origin->path, -1);
    g_autofree char *wanted = make_safe(origin->discovery->find.id);
    json_object *source = put_object(manifest, "source");
    put_text(source, "path", valid);
    put_text(source, "inside", origin->discovery->find.folder->relative);
    put_text(source, "id", wanted);
    put_text(source, "sha256", origin->sha256);
    put_int(source, "grade", origin->discovery->format->grade);
}

bool origin_is_current(const Origin *origin, json_object *manifest) {
    json_object *source = peek(manifest, "source");
    return g_str_equal(peek_text(source, "sha256"), origin->sha256) &&
           peek_int(source, "grade") == origin->discovery->format->grade;
}
