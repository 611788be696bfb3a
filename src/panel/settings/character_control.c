/* The Character row: the bird and every installed pack. */
#include "panel/settings/setting_row.h"

#include <glib/gi18n.h>
#include <string.h>

#include "panel/settings/characters.h"
#include "panel/toolkit.h"

/* With more than this, the list can be searched. */
#define FEW_CHARACTERS 12

/* An item is a name, then a line of a number and the id, so that it changes with what it shows. */

static const char *id_in(void *item) {
    return strchr(strchr(gtk_string_object_get_string(item), '\n'), ' ') + 1;
}

static void bind_item(GtkListItemFactory *factory G_GNUC_UNUSED, GtkListItem *item, Model *model) {
    static const Outfit MISSING;
    const char *text = gtk_string_object_get_string(gtk_list_item_get_item(item));
    const char *id = id_in(gtk_list_item_get_item(item));
    const Outfit *outfit = wardrobe_find(model->wardrobe, id);
    g_autofree char *name = g_strndup(text, strcspn(text, "\n"));
    GtkWidget *line = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
    if (outfit || g_str_equal(id, PACK_BIRD) || model->wardrobe) {
        outfit = outfit || g_str_equal(id, PACK_BIRD) ? outfit : &MISSING;
        gtk_box_append(GTK_BOX(line), portrait_new(outfit, (Look)model_pet(model)->look, 24));
    }
    gtk_box_append(GTK_BOX(line),
                   g_object_new(GTK_TYPE_LABEL, "label", name, "ellipsize", PANGO_ELLIPSIZE_END,
                                "width-chars", MIN((int)g_utf8_strlen(name, -1) + 2, 20),
                                "max-width-chars", 24, "xalign", 0.0F, NULL));
    gtk_list_item_set_child(item, line);
}

static void on_chosen(SettingRow *self) {
    void *item = gtk_drop_down_get_selected_item(GTK_DROP_DOWN(self->control));
    if (item) {
        g_autofree char *id = g_strdup(id_in(item));
        setting_row_set(self, id);
    }
}

static GtkWidget *add(SettingRow *self) {
    GtkWidget *drop_down = drop_down_add(self, gtk_string_list_new(NULL));
    g_autoptr(GtkListItemFactory) factory = gtk_signal_list_item_factory_new();
    g_autoptr(GtkExpression) text =
        gtk_property_expression_new(GTK_TYPE_STRING_OBJECT, NULL, "string");
    g_signal_connect(factory, "bind", G_CALLBACK(bind_item), self->model);
    gtk_drop_down_set_expression(GTK_DROP_DOWN(drop_down), text);
    gtk_drop_down_set_factory(GTK_DROP_DOWN(drop_down), factory);
    g_signal_connect_swapped(drop_down, "notify::selected", G_CALLBACK(on_chosen), self);
    return drop_down;
}

static void put_item(GtkStringList *items, guint place, const char *name, int number,
                     const char *id) {
    g_autofree char *item = g_strdup_printf("%s\n%d %s", name, number, id);
    string_list_put(items, place, item);
}

/* One that is stored and not installed is listed last, so that another can be chosen over it. */
static void show(SettingRow *self, const void *value) {
    const GPtrArray *wardrobe = self->model->wardrobe;
    GListModel *list = gtk_drop_down_get_model(GTK_DROP_DOWN(self->control));
    GtkStringList *items = GTK_STRING_LIST(list);
    guint count = 0;
    guint chosen = 0;
    put_item(items, count++, _("Bird"), model_pet(self->model)->look, PACK_BIRD);
    for (guint i = 0; wardrobe && i < wardrobe->len; i++) {
        const Outfit *outfit = wardrobe->pdata[i];
        chosen = g_str_equal(outfit->id, value) ? count : chosen;
        put_item(items, count++, outfit->name, outfit_serial(outfit), outfit->id);
    }
    if (chosen == 0 && !g_str_equal(value, PACK_BIRD)) {
        chosen = count;
        put_item(items, count++, value, wardrobe ? 0 : -1, value);
    }
    gtk_string_list_splice(items, count, g_list_model_get_n_items(list) - count, NULL);
    g_object_set(self->control, "selected", chosen, "enable-search", count > FEW_CHARACTERS, NULL);
}

static char *remark(const SettingRow *self, const void *value) {
    const Outfit *outfit = wardrobe_find(self->model->wardrobe, value);
    if (outfit && outfit->problem) {
        return g_strdup_printf(_("Damaged, so the bird is shown: %s"), outfit->problem);
    }
    return outfit || !self->model->wardrobe || g_str_equal(value, PACK_BIRD)
               ? NULL
               : g_strdup(_("Not installed, so the bird is shown."));
}

const Control CHARACTER_CONTROL = {add, show, remark, .follows_more = true};
