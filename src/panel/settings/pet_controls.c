/* The settings that a plain control would not do justice. */
#include "panel/settings/setting_row.h"

#include <glib/gi18n.h>

#include "core/unlocks.h"
#include "panel/preview.h"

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
        row_name(self->row, button);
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

const Control LOOK_CONTROL = {add_looks, show_look, .is_for_the_bird = true};

static char *remark_on_accessory(const SettingRow *self, const void *value) {
    Accessory wish = (Accessory) * (const int *)value;
    int level = growth_unlocked_level(&self->model->now->growth);
    return wish != ACCESSORY_NEWEST && level < ACCESSORY_LEVELS[wish]
               ? g_strdup_printf(_("Unlocks at level %d."), ACCESSORY_LEVELS[wish])
               : NULL;
}

const Control ACCESSORY_CONTROL = {choice_control_add, choice_control_show, remark_on_accessory,
                                   .is_for_the_bird = true};
