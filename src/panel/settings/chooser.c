/* The flock: choosing a pet, adding one and closing one. */
#include "panel/settings/pages.h"

#include <glib/gi18n.h>
#include <stdlib.h>
#include <string.h>

#include "ipc/client.h"
#include "ipc/fields.h"
#include "panel/settings/characters.h"
#include "panel/settings/setting_row.h"
#include "panel/toolkit.h"

#define FLOCK_TIMEOUT_MS 5000
/* With more pets than this, the list can be searched. */
#define FEW_PETS 8

/* With no pet running, the list is ours to write. */
static bool change_members(Edit *edit, GError **error) {
    bool adds = edit->number < 0;
    Members members = {.has[0] = true};
    members_load(&members, NULL);
    int slot = MAX(edit->number, 0);
    while (adds && slot < CONFIG_LAST_SLOT && members.has[slot]) {
        slot++;
    }
    members.has[slot] = adds;
    g_autofree char *kept_at = NULL;
    bool is_saved = members_save(&members, &kept_at, error);
    *edit->new_slot = adds && is_saved ? slot : -1;
    return is_saved;
}

/* Closes the pet in slot `number`, or with -1 adds one. */
static bool change_flock(Edit *edit, GError **error) {
    g_autoptr(GError) failure = NULL;
    json_object *request = ipc_command_new(edit->number < 0 ? "spawn" : "close");
    if (edit->number >= 0) {
        put_int(request, "slot", edit->number);
    }
    g_autoptr(json_object) data = ipc_call(request, FLOCK_TIMEOUT_MS, &failure);
    if (g_error_matches(failure, IPC_ERROR, IPC_ERROR_NOT_RUNNING)) {
        return change_members(edit, error);
    }
    if (failure) {
        g_propagate_error(error, g_steal_pointer(&failure));
    } else if (edit->number < 0) {
        *edit->new_slot = peek_int(data, "slot");
    }
    return data != NULL;
}

static void add_pet(GtkWidget *button) {
    model_edit(model_of(button), (Edit){change_flock, .number = -1});
}

static void close_pet(GtkWidget *button) {
    model_edit(model_of(button), (Edit){change_flock, .number = model_of(button)->slot});
}

static int count_members(const Model *model) {
    int count = 0;
    for (int slot = 0; slot < CONFIG_SLOT_COUNT; slot++) {
        count += model->now->members.has[slot];
    }
    return count;
}

static void show_add(GtkWidget *button) {
    gtk_widget_set_sensitive(button, count_members(model_of(button)) < CONFIG_SLOT_COUNT);
}

/* As in the round menu, the last pet stays. */
static void show_close(GtkWidget *button) {
    const Model *model = model_of(button);
    gtk_widget_set_sensitive(button,
                             model->now->members.has[model->slot] && count_members(model) > 1);
}

static void show_flock(GtkWidget *widget) {
    const Model *model = model_of(widget);
    int count = count_members(model);
    g_autofree char *text =
        g_strdup_printf(ngettext("%d pet is out. One that is closed keeps its settings.",
                                 "%d pets are out. One that is closed keeps its settings.", count),
                        count);
    note_set(row_of(widget)->description, text);
    row_remark(row_of(widget),
               model->now->members.has[model->slot] ? NULL : _("This pet is not out."), "warning");
}

static GtkWidget *wired(GtkWidget *button, Model *model, void (*act)(GtkWidget *button),
                        void (*show)(GtkWidget *button)) {
    g_signal_connect(button, "clicked", G_CALLBACK(act), NULL);
    model_follow(model, button, show);
    return button;
}

void flock_group_add(AdwPreferencesPage *page, Model *model) {
    Row *row = row_new(_("Flock"), NULL);
    GtkWidget *button = gtk_button_new_with_label(_("Close This Pet"));
    gtk_widget_set_hexpand(button, true);
    row_add(row, wired(button, model, close_pet, show_close));
    model_follow(model, row->widget, show_flock);
    adw_preferences_group_add(group_add(page, "", NULL), row->widget);
}

/* An item of the list is a name, a look, a pack and a slot, so that it changes with what it shows.
 */

static int slot_in(void *item) {
    return (int)strtol(strrchr(gtk_string_object_get_string(item), ' '), NULL, 10);
}

static void bind_item(GtkListItemFactory *factory, GtkListItem *item, Model *model) {
    int slot = slot_in(gtk_list_item_get_item(item));
    const PetSettings *pet = &model->now->pets[slot];
    g_autofree char *place = g_strdup_printf(_("Slot %d"), slot);
    GtkWidget *line = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
    gtk_box_append(GTK_BOX(line), portrait_new(wardrobe_find_sound(model->wardrobe, pet->character),
                                               (Look)pet->look, 24));
    bool is_in_list = g_object_get_data(G_OBJECT(factory), "perch-is-list");
    gtk_box_append(GTK_BOX(line),
                   g_object_new(GTK_TYPE_LABEL, "label", pet->name, "ellipsize",
                                is_in_list ? PANGO_ELLIPSIZE_NONE : PANGO_ELLIPSIZE_END,
                                "max-width-chars", 14, "xalign", 0.0F, NULL));
    if (is_in_list) {
        gtk_box_append(GTK_BOX(line),
                       g_object_new(GTK_TYPE_LABEL, "label", place, "hexpand", true, "xalign", 1.0F,
                                    "margin-start", 12, CLASSES("dim-label", "caption"), NULL));
    }
    gtk_list_item_set_child(item, line);
}

static void set_factory(GtkWidget *drop_down, Model *model, const char *property) {
    g_autoptr(GtkListItemFactory) factory = gtk_signal_list_item_factory_new();
    g_object_set_data(G_OBJECT(factory), "perch-is-list",
                      GINT_TO_POINTER(g_str_equal(property, "list-factory")));
    g_signal_connect(factory, "bind", G_CALLBACK(bind_item), model);
    g_object_set(drop_down, property, factory, NULL);
}

static void show_chooser(GtkWidget *drop_down) {
    const Model *model = model_of(drop_down);
    GtkStringList *items = GTK_STRING_LIST(gtk_drop_down_get_model(GTK_DROP_DOWN(drop_down)));
    guint count = 0;
    guint chosen = 0;
    for (int slot = 0; slot < CONFIG_SLOT_COUNT; slot++) {
        const PetSettings *pet = &model->now->pets[slot];
        if (!model->now->members.has[slot] && slot != model->slot) {
            continue;
        }
        int pack = outfit_serial(wardrobe_find(model->wardrobe, pet->character));
        g_autofree char *item =
            g_strdup_printf("%s\n%s %d %d", pet->name, LOOK_NAMES[pet->look], pack, slot);
        string_list_put(items, count, item);
        chosen = slot == model->slot ? count : chosen;
        count++;
    }
    gtk_string_list_splice(items, count, g_list_model_get_n_items(G_LIST_MODEL(items)) - count,
                           NULL);
    g_object_set(drop_down, "selected", chosen, "enable-search", count > FEW_PETS, NULL);
}

static void on_pet_chosen(GtkWidget *drop_down) {
    void *item = gtk_drop_down_get_selected_item(GTK_DROP_DOWN(drop_down));
    if (item) {
        model_choose(model_of(drop_down), slot_in(item));
    }
}

GtkWidget *chooser_new(Model *model) {
    GtkWidget *drop_down =
        gtk_drop_down_new(G_LIST_MODEL(gtk_string_list_new(NULL)),
                          gtk_property_expression_new(GTK_TYPE_STRING_OBJECT, NULL, "string"));
    set_factory(drop_down, model, "factory");
    set_factory(drop_down, model, "list-factory");
    drop_down_name(drop_down, _("Choose a Pet"));
    model_follow(model, drop_down, show_chooser);
    g_signal_connect(drop_down, "notify::selected", G_CALLBACK(on_pet_chosen), NULL);
    GtkWidget *chooser = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
    gtk_box_append(GTK_BOX(chooser), drop_down);
    gtk_box_append(GTK_BOX(chooser), wired(icon_button_new("list-add-symbolic", _("Add a Pet")),
                                           model, add_pet, show_add));
    return chooser;
}
