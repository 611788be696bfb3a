#include "import/source.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <string.h>

#include "import/listing.h"
#include "import/staging.h"

/* Of archives within archives. */
#define MAX_NESTING 3

static const char *const ARCHIVES[] = {".zip",     ".7z",  ".rar",    ".tar",     ".tar.gz",
                                       ".tar.bz2", ".tgz", ".tar.xz", ".tar.zst", NULL};
static const char *const LONE_FILES[] = {".gif", ".png",  ".apng", ".webp",
                                         ".jpg", ".jpeg", ".webm", NULL};

typedef struct Opening {
    const char *scratch;
    GPtrArray *warnings;
    Tally tally;
} Opening;

typedef struct Tree {
    Entry *root;
    bool is_unpacked;
    GHashTable *folders; /* By path. In an archive letter case does not count, as on Windows. */
    GHashTable *files;
} Tree;

/* Also for names such as cat.tar.gz. */
static void drop_extension(Entry *entry) {
    const char *extension = entry_find_extension(entry, ARCHIVES);
    char *stem = extension ? g_strndup(entry->name, strlen(entry->name) - strlen(extension))
                           : entry_stem(entry);
    g_free(entry->name);
    entry->name = stem;
}

static Entry *enter_folder(Tree *tree, Entry *parent, const char *name) {
    g_autofree char *relative = g_build_path("/", parent->relative, name, NULL);
    g_autofree char *key = tree->is_unpacked ? g_utf8_casefold(relative, -1) : g_strdup(relative);
    Entry *folder = g_hash_table_lookup(tree->folders, key);
    if (!folder) {
        g_autofree char *path = g_build_filename(parent->path, name, NULL);
        folder = entry_new(parent, name, path, true);
        g_hash_table_insert(tree->folders, g_steal_pointer(&key), folder);
        if (tree->is_unpacked) {
            g_mkdir(path, 0700);
        }
    }
    return folder;
}

/* Of two with one name, the later counts. A name that the disk will not take keeps its number. */
static void add_file(Tree *tree, Entry *folder, const char *name, const Item *item) {
    g_autofree char *relative = g_build_path("/", folder->relative, name, NULL);
    g_autofree char *named = g_build_filename(folder->path, name, NULL);
    const char *path = tree->is_unpacked && g_rename(item->path, named) == 0 ? named : item->path;
    if (g_hash_table_add(tree->files, g_steal_pointer(&relative))) {
        entry_new(folder, name, path, false);
    }
}

static void add_item(Tree *tree, const Item *item, const char *name) {
    g_auto(GStrv) parts = g_strsplit(name, "/", -1);
    Entry *folder = tree->root;
    for (char **part = parts; *part && !name_is_clutter(*part); part++) {
        if (!**part || strcmp(*part, ".") == 0) {
            continue;
        }
        if (part[1] || item->is_folder) {
            folder = enter_folder(tree, folder, *part);
        } else {
            add_file(tree, folder, *part, item);
        }
    }
}

static bool grow_tree(Opening *opening, Entry *root, const GPtrArray *items, bool is_unpacked,
                      GError **error) {
    g_autoptr(GHashTable) folders = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Tree tree = {root, is_unpacked, folders, files};
    const char *encoding = names_guess_encoding(items);
    int counted = (int)items->len;
    for (guint i = 0; i < items->len; i++) {
        const Item *item = items->pdata[i];
        g_autofree char *name = name_decode(item->name, encoding);
        if (!name_check(name, error)) {
            return false;
        }
        add_item(&tree, item, name);
        /* Folders that are only implied count too. */
        int more = MAX((int)(g_hash_table_size(folders) + g_hash_table_size(files)) - counted, 0);
        counted += more;
        if (!tally_add(&opening->tally, name, 0, more, error)) {
            return false;
        }
    }
    return true;
}

/* Makes a folder of the entry. */
static bool unpack(Opening *opening, Entry *entry, GError **error) {
    g_autofree char *scratch = g_build_filename(opening->scratch, "unpacked-XXXXXX", NULL);
    if (!g_mkdtemp(scratch)) {
        return staging_fail(error);
    }
    g_autoptr(GPtrArray) items = list_archive(entry->path, scratch, &opening->tally, error);
    if (!items) {
        return false;
    }
    drop_extension(entry);
    g_free(entry->path);
    entry->path = g_build_filename(scratch, "named", NULL);
    entry->children = g_ptr_array_new_with_free_func((GDestroyNotify)entry_free);
    g_mkdir(entry->path, 0700);
    return grow_tree(opening, entry, items, true, error);
}

static bool unpack_inner(Opening *opening, Entry *entry, int nesting, GError **error) {
    /* src.zip is Shimeji's source code, with the stock character in it. */
    if (!entry->children && entry_find_extension(entry, ARCHIVES) &&
        g_ascii_strcasecmp(entry->name, "src.zip") != 0) {
        g_autoptr(GError) fault = NULL;
        if (++nesting > MAX_NESTING) {
            g_set_error(&fault, IMPORT_ERROR, IMPORT_ERROR_BAD,
                        _("it lies within too many archives"));
        } else {
            unpack(opening, entry, &fault);
        }
        if (g_error_matches(fault, IMPORT_ERROR, IMPORT_ERROR_BAD)) {
            g_ptr_array_add(opening->warnings, g_strdup_printf(_("“%s” is left out: %s"),
                                                               entry->relative, fault->message));
        } else if (fault) {
            g_propagate_prefixed_error(error, g_steal_pointer(&fault), "%s: ", entry->relative);
            return false;
        }
    }
    for (guint i = 0; entry->children && i < entry->children->len; i++) {
        if (!unpack_inner(opening, entry->children->pdata[i], nesting, error)) {
            return false;
        }
    }
    return true;
}

static bool fill_root(Opening *opening, Entry *root, GError **error) {
    if (root->children) {
        g_autoptr(GPtrArray) items = list_folder(root->path, &opening->tally, error);
        return items && grow_tree(opening, root, items, false, error);
    }
    if (opening->scratch && !entry_find_extension(root, LONE_FILES)) {
        return unpack(opening, root, error);
    }
    root->children = g_ptr_array_new_with_free_func((GDestroyNotify)entry_free);
    entry_new(root, root->name, root->path, false);
    drop_extension(root);
    return true;
}

Entry *source_open(const char *path, const char *scratch, GPtrArray *warnings, GError **error) {
    GStatBuf about;
    if (g_stat(path, &about) != 0 || g_access(path, R_OK) != 0) {
        g_set_error_literal(error, IMPORT_ERROR, IMPORT_ERROR_BAD, g_strerror(errno));
        return NULL;
    }
    if (!S_ISDIR(about.st_mode) && !S_ISREG(about.st_mode)) {
        g_set_error(error, IMPORT_ERROR, IMPORT_ERROR_BAD, _("it is neither a file nor a folder"));
        return NULL;
    }
    g_autofree char *base = g_path_get_basename(path);
    g_autofree char *name = name_decode(base, NULL);
    g_autoptr(Entry) root = entry_new(NULL, name, path, S_ISDIR(about.st_mode));
    Opening opening = {scratch, warnings};
    if (!fill_root(&opening, root, error) ||
        (scratch && !unpack_inner(&opening, root, S_ISREG(about.st_mode), error))) {
        return NULL;
    }
    entry_sort(root);
    return g_steal_pointer(&root);
}
