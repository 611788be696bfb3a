#include "import/discovery.h"

#include "import/origin.h"
#include "import/report.h"

/* The first that recognises a folder has it. */
static const Format *const FORMATS[] = {
    &NATIVE_FORMAT, &CLAWD_FORMAT, &CODEX_FORMAT, &SHIMEJI_FORMAT, &DSH_PET_FORMAT, NULL,
};

static void search(const Entry *folder, const Format *const *formats, GArray *found) {
    for (const Format *const *format = formats; *format; format++) {
        Discovery discovery = {*format, {folder, (*format)->recognise(folder)}};
        if (discovery.find.id) {
            g_array_append_val(found, discovery);
            return;
        }
    }
    for (guint i = 0; i < folder->children->len; i++) {
        const Entry *child = folder->children->pdata[i];
        if (child->children) {
            search(child, formats, found);
        }
    }
}

static void clear_discovery(void *discovery) {
    g_free(((Discovery *)discovery)->find.id);
}

GArray *discover(const Entry *root) {
    GArray *found = g_array_new(false, false, sizeof(Discovery));
    g_array_set_clear_func(found, clear_discovery);
    search(root, FORMATS, found);
    if (found->len == 0) {
        search(root, (const Format *const[]){&LOOSE_FORMAT, NULL}, found);
    }
    return found;
}

static int compare_paths(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

/* The paths of the folders in it whose names start so. */
static GPtrArray *list_folders(const char *folder, const char *prefix) {
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    const char *name = NULL;
    while (listing && (name = g_dir_read_name(listing))) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (g_str_has_prefix(name, prefix) && g_file_test(path, G_FILE_TEST_IS_DIR)) {
            g_ptr_array_add(paths, origin_resolve(path));
        }
    }
    g_ptr_array_sort(paths, compare_paths);
    return paths;
}

static void report_folder(const char *program, const char *path) {
    g_autoptr(Entry) root = source_open(path, NULL, NULL, NULL);
    g_autoptr(GArray) found = root ? discover(root) : NULL;
    for (guint i = 0; found && i < found->len; i++) {
        const Discovery *discovery = &g_array_index(found, Discovery, i);
        g_autofree char *shown = g_utf8_make_valid(path, -1);
        Origin origin = {path, discovery};
        g_autofree char *installed = origin_find_installed(&origin);
        json_object *report = report_new("found", discovery->find.id);
        put_text(report, "program", program);
        put_text(report, "format", discovery->format->name);
        put_text(report, "path", shown);
        put_text(report, "installed", installed);
        report_send(report);
    }
}

static void report_root(const char *program, const char *home, const char *below) {
    g_autofree char *root = g_build_filename(home, below, NULL);
    g_autoptr(GPtrArray) paths = list_folders(root, "");
    for (guint i = 0; i < paths->len; i++) {
        report_folder(program, paths->pdata[i]);
    }
}

char *discovery_codex_home(void) {
    const char *chosen = g_getenv("CODEX_HOME");
    return chosen && *chosen ? g_strdup(chosen)
                             : g_build_filename(g_get_home_dir(), ".codex", NULL);
}

void discover_installed(void) {
    g_autofree char *codex = discovery_codex_home();
    g_autoptr(GPtrArray) variants = list_folders(g_get_user_config_dir(), "dsh-pet-standalone");
    report_root("Codex", codex, "pets");
    report_root("Codex", codex, "avatars");
    report_root("petdex", g_get_home_dir(), ".petdex/pets");
    for (guint i = 0; i < variants->len; i++) {
        report_root("dsh-pet", variants->pdata[i], "characters");
    }
    report_root("Clawd", g_get_user_config_dir(), "clawd-on-desk/themes");
}
