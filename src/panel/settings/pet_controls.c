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

const Control LOOK_CONTROL = {add_looks, show_look};

static const struct {
    const char *id;
    const char *title;
} CHARACTERS[] = {{"bird", N_("Bird")}};
#define CHARACTER_COUNT G_N_ELEMENTS(CHARACTERS)

/* CHARACTER_COUNT for one that is not installed. */
static guint character_index(const char *id) {
    guint index = 0;
    while (index < CHARACTER_COUNT && !g_str_equal(id, CHARACTERS[index].id)) {
        index++;
    }
    return index;
}

static void on_character_chosen(SettingRow *self) {
    guint index = gtk_drop_down_get_selected(GTK_DROP_DOWN(self->control));
    if (index < CHARACTER_COUNT) {
        setting_row_set(self, CHARACTERS[index].id);
    }
}

static GtkWidget *add_characters(SettingRow *self) {
    GtkStringList *titles = gtk_string_list_new(NULL);
    for (size_t i = 0; i < CHARACTER_COUNT; i++) {
        gtk_string_list_append(titles, _(CHARACTERS[i].title));
    }
    GtkWidget *drop_down = drop_down_add(self, titles);
    g_signal_connect_swapped(drop_down, "notify::selected", G_CALLBACK(on_character_chosen), self);
    return drop_down;
}

/* One that is stored and not installed is listed last, so that another can be chosen over it. */
static void show_character(SettingRow *self, const void *value) {
    GtkDropDown *drop_down = GTK_DROP_DOWN(self->control);
    GListModel *titles = gtk_drop_down_get_model(drop_down);
    guint index = character_index(value);
    gtk_string_list_splice(GTK_STRING_LIST(titles), CHARACTER_COUNT,
                           g_list_model_get_n_items(titles) - CHARACTER_COUNT,
                           (const char *[]){index < CHARACTER_COUNT ? NULL : value, NULL});
    gtk_drop_down_set_selected(drop_down, index);
}

static char *remark_on_character(const SettingRow *self, const void *value) {
    (void)self;
    return character_index(value) < CHARACTER_COUNT
               ? NULL
               : g_strdup(_("Not installed, so the bird is shown."));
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
