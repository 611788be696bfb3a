#include "store/menu_layout.h"

#include <glib/gi18n.h>

#include "store/file_table.h"
#include "store/stored_file.h"

static bool read_ids(const Document *document, const char *key, char ***ids, GError **error) {
    g_autoptr(json_object) list = document_get(document, key);
    if (!list) {
        return true;
    }
    if (!json_object_is_type(list, json_type_array)) {
        g_set_error(error, STORE_ERROR, 0, _("\"%s\" must be a list, such as [\"feed\"]"), key);
        return false;
    }
    size_t count = json_object_array_length(list);
    *ids = g_new0(char *, count + 1);
    for (size_t i = 0; i < count; i++) {
        json_object *id = json_object_array_get_idx(list, i);
        if (!json_object_is_type(id, json_type_string)) {
            g_set_error(error, STORE_ERROR, 0, _("item %zu of \"%s\" must be an id in quotes"),
                        i + 1, key);
            return false;
        }
        (*ids)[i] = g_strstrip(g_ascii_strdown(json_object_get_string(id), -1));
    }
    return true;
}

static bool read_layout(const Document *document, MenuLayout *layout, GError **error) {
    if (!read_ids(document, "order", &layout->order, error) ||
        !read_ids(document, "hidden", &layout->hidden, error)) {
        return false;
    }
    if (!layout->order && !layout->hidden) {
        g_set_error(error, STORE_ERROR, 0, _("it has no list \"order\" or \"hidden\""));
    }
    return layout->order || layout->hidden;
}

MenuLayout menu_layout_load(GPtrArray *problems) {
    MenuLayout layout = {0};
    g_autofree char *path = file_path_of(FILE_MENU);
    g_autoptr(GError) error = NULL;
    g_autoptr(Document) document = stored_file_read(path, &error);
    stored_file_note_newer(document, path, problems);
    if (document && !read_layout(document, &layout, &error)) {
        menu_layout_clear(&layout);
    }
    if (error) {
        g_ptr_array_add(problems, g_strdup_printf(_("cannot read %s (%s); using the default menu "
                                                    "until you mend it"),
                                                  path, error->message));
    }
    return layout;
}

void menu_layout_clear(MenuLayout *layout) {
    g_clear_pointer(&layout->order, g_strfreev);
    g_clear_pointer(&layout->hidden, g_strfreev);
}

typedef struct Change {
    MenuChange kind;
    char *const *ids;
    GError **fault;
} Change;

/* `added` take the places of `ids` in the list, and what is left of them goes at its end. */
static void substitute(Document *document, const char *key, char *const *ids, char *const *added,
                       GError **fault) {
    g_auto(GStrv) old = NULL;
    if (*fault || !read_ids(document, key, &old, fault)) {
        return;
    }
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (char **id = old; id && *id; id++) {
        if (!g_strv_contains((const char *const *)ids, *id)) {
            g_strv_builder_add(builder, *id);
        } else if (*added) {
            g_strv_builder_add(builder, *added++);
        }
    }
    g_strv_builder_addv(builder, (const char **)added);
    g_auto(GStrv) list = g_strv_builder_end(builder);
    if (old || *list) {
        document_set_strings(document, key, list);
    }
}

static void make_change(Document *document, const void *data) {
    static char *const NONE[] = {NULL};
    const Change *change = data;
    if (change->kind == MENU_ORDER || change->kind == MENU_FORGET) {
        substitute(document, "order", change->ids, change->kind == MENU_ORDER ? change->ids : NONE,
                   change->fault);
    }
    if (change->kind != MENU_ORDER) {
        substitute(document, "hidden", change->ids, change->kind == MENU_HIDE ? change->ids : NONE,
                   change->fault);
    }
}

bool menu_layout_change(MenuChange change, char *const *ids, GError **error) {
    g_autofree char *path = file_path_of(FILE_MENU);
    g_autoptr(GError) fault = NULL;
    if (!stored_file_edit_plain(path, make_change, &(Change){change, ids, &fault}, error)) {
        return false;
    }
    if (fault) {
        g_set_error(error, STORE_ERROR, 0,
                    _("cannot read %s (%s), so it is left as it is; mend it"), path,
                    fault->message);
    }
    return !fault;
}
