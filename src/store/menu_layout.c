#include "store/menu_layout.h"

#include <glib/gi18n.h>

#include "store/config.h"
#include "store/stored_file.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_object, json_object_put)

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
    g_autofree char *folder = config_folder();
    g_autofree char *path = g_build_filename(folder, "menu.json", NULL);
    g_autoptr(GError) error = NULL;
    g_autoptr(Document) document = stored_file_read(path, &error);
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
