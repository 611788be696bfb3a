#include "pack/shelf.h"

#include <glib/gi18n.h>
#include <string.h>

#include "store/file_table.h"

char *shelf_folder(void) {
    return file_path_of(FILE_PACKS);
}

bool shelf_is_id(const char *id) {
    return id[0] && id[0] != '.' && !strchr(id, '/') && strcmp(id, PACK_BIRD) != 0 &&
           g_utf8_validate(id, -1, NULL) && g_utf8_strlen(id, -1) <= SHELF_MAX_ID_CHARACTERS;
}

char *shelf_find(const char *id, GError **error) {
    g_autofree char *shelf = shelf_folder();
    g_autofree char *folder = g_build_filename(shelf, id, NULL);
    if (!shelf_is_id(id) || !g_file_test(folder, G_FILE_TEST_IS_DIR)) {
        g_set_error(error, PACK_ERROR, 0,
                    _("no character “%s” is installed; see `perch pack list`"), id);
        return NULL;
    }
    return g_steal_pointer(&folder);
}

Pack *shelf_load(const char *id, GError **error) {
    g_autofree char *folder = shelf_find(id, error);
    return folder ? pack_load(folder, error) : NULL;
}

static int compare_ids(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

GStrv shelf_list(void) {
    g_autofree char *shelf = shelf_folder();
    g_autoptr(GDir) listing = g_dir_open(shelf, 0, NULL);
    GPtrArray *ids = g_ptr_array_new();
    const char *name = NULL;
    while (listing && (name = g_dir_read_name(listing))) {
        g_autofree char *folder = shelf_find(name, NULL);
        if (folder) {
            g_ptr_array_add(ids, g_strdup(name));
        }
    }
    g_ptr_array_sort(ids, compare_ids);
    g_ptr_array_add(ids, NULL);
    return (GStrv)g_ptr_array_free(ids, false);
}
