/* The settings that a plain control would not do justice. */
#include "panel/settings/setting_row.h"

#include <glib/gi18n.h>

#include "core/unlocks.h"
#include "panel/preview.h"

#define BIRD "bird"

static void on_look_toggled(GtkToggleButton *button, SettingRow *self) {
    if (gtk_toggle_button_get_active(button)) {
        setting_row_set(self, gtk_widget_get_name(GTK_WIDGET(button)));
    }
}

static GtkWidget *add_looks(SettingRow *self) {
    GtkWidget *looks =
        g_object_new(GTK_TYPE_BOX, "spacing", 2, "homogeneous", true, "hexpand", true, NULL);
    for (Look look = 0; look < LOOK_COUNT; look++) {
        const char *title = setting_label(self->setting, (int)look);
        GtkWidget *button =
            g_object_new(GTK_TYPE_TOGGLE_BUTTON, "child", preview_new(look, 30, 38, 37),
                         "tooltip-text", title, "name", LOOK_NAMES[look], "group",
                         gtk_widget_get_first_child(looks), CLASSES("flat", "look"), NULL);
        widget_name(button, title);
        g_signal_connect(button, "toggled", G_CALLBACK(on_look_toggled), self);
        gtk_box_append(GTK_BOX(looks), button);
    }
    row_add(self->row, looks);
    return looks;
}

static void show_look(SettingRow *self, const void *value) {
    GtkWidget *button = gtk_widget_get_first_child(self->control);
    for (int look = 0; look < *(const int *)value; look++) {
        button = gtk_widget_get_next_sibling(button);
    }
    gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(button), true);
}

const Control LOOK_CONTROL = {add_looks, show_look};

static void on_character_chosen(SettingRow *self) {
    if (gtk_drop_down_get_selected(GTK_DROP_DOWN(self->control)) == 0) {
        setting_row_set(self, BIRD);
    }
}

static GtkWidget *add_characters(SettingRow *self) {
    GtkWidget *drop_down = gtk_drop_down_new_from_strings((const char *[]){_("Bird"), NULL});
    gtk_widget_set_hexpand(drop_down, true);
    row_add(self->row, drop_down);
    row_name(self->row, drop_down);
    drop_down_name(drop_down, setting_title(self->setting));
    g_signal_connect_swapped(drop_down, "notify::selected", G_CALLBACK(on_character_chosen), self);
    return drop_down;
}

/* One that is stored and not installed is listed too, so that the bird can be chosen over it. */
static void show_character(SettingRow *self, const void *value) {
    GtkDropDown *drop_down = GTK_DROP_DOWN(self->control);
    GListModel *names = gtk_drop_down_get_model(drop_down);
    bool is_bird = g_str_equal(value, BIRD);
    gtk_string_list_splice(GTK_STRING_LIST(names), 1, g_list_model_get_n_items(names) - 1,
                           (const char *[]){is_bird ? NULL : value, NULL});
    gtk_drop_down_set_selected(drop_down, is_bird ? 0 : 1);
}

static char *remark_on_character(const SettingRow *self, const void *value) {
    (void)self;
    return g_str_equal(value, BIRD) ? NULL : g_strdup(_("Not installed, so the bird is shown."));
}

const Control CHARACTER_CONTROL = {add_characters, show_character, remark_on_character};

static char *remark_on_accessory(const SettingRow *self, const void *value) {
    Accessory wish = (Accessory) * (const int *)value;
    int level = growth_unlocked_level(&self->model->now->growth);
    return wish != ACCESSORY_NEWEST && level < ACCESSORY_LEVELS[wish]
               ? g_strdup_printf(_("Unlocks at level %d."), ACCESSORY_LEVELS[wish])
               : NULL;
}

const Control ACCESSORY_CONTROL = {choice_control_add, choice_control_show, remark_on_accessory};
