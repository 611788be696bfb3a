/* A control for each type of setting. */
#include "panel/settings/setting_row.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#define TITLE_KEY "perch-title"
#define SLIDER_WIDTH 250
#define ENTRY_WIDTH 200
#define SPIN_DIGITS 2

static GtkWidget *add_named(SettingRow *self, GtkWidget *control) {
    gtk_widget_set_hexpand(control, true);
    row_add(self->row, control);
    row_name(self->row, control);
    return control;
}

static void on_flipped(SettingRow *self) {
    setting_row_set(self, gtk_switch_get_active(GTK_SWITCH(self->control)) ? "true" : "false");
}

static GtkWidget *add_switch(SettingRow *self) {
    GtkWidget *toggle = row_add_switch(self->row);
    g_signal_connect_swapped(toggle, "notify::active", G_CALLBACK(on_flipped), self);
    return toggle;
}

static void show_switch(SettingRow *self, const void *value) {
    gtk_switch_set_active(GTK_SWITCH(self->control), *(const bool *)value);
}

const Control SWITCH_CONTROL = {add_switch, show_switch};

static void name_button(GtkWidget *drop_down) {
    void *item = gtk_drop_down_get_selected_item(GTK_DROP_DOWN(drop_down));
    const char *title = g_object_get_data(G_OBJECT(drop_down), TITLE_KEY);
    const char *text = item ? gtk_string_object_get_string(item) : "";
    g_autofree char *choice = g_strndup(text, strcspn(text, "\n"));
    g_autofree char *name = g_strdup_printf(_("%s: %s"), title, choice);
    widget_name(gtk_widget_get_first_child(drop_down), name);
}

void drop_down_name(GtkWidget *drop_down, const char *title) {
    widget_name(drop_down, title);
    g_object_set_data(G_OBJECT(drop_down), TITLE_KEY, (void *)title);
    g_signal_connect(drop_down, "notify::selected-item", G_CALLBACK(name_button), NULL);
    name_button(drop_down);
}

GtkWidget *drop_down_add(SettingRow *self, GtkStringList *labels) {
    GtkWidget *drop_down = add_named(self, gtk_drop_down_new(G_LIST_MODEL(labels), NULL));
    row_name(self->row, gtk_widget_get_first_child(drop_down));
    drop_down_name(drop_down, setting_title(self->setting));
    return drop_down;
}

static void on_chosen(SettingRow *self) {
    guint choice = gtk_drop_down_get_selected(GTK_DROP_DOWN(self->control));
    if (choice != GTK_INVALID_LIST_POSITION) {
        setting_row_set(self, self->setting->choices[choice]);
    }
}

GtkWidget *choices_add(SettingRow *self) {
    GtkStringList *labels = gtk_string_list_new(NULL);
    for (int i = 0; i < self->setting->choice_count; i++) {
        gtk_string_list_append(labels, setting_label(self->setting, i));
    }
    return drop_down_add(self, labels);
}

GtkWidget *choice_control_add(SettingRow *self) {
    GtkWidget *drop_down = choices_add(self);
    g_signal_connect_swapped(drop_down, "notify::selected", G_CALLBACK(on_chosen), self);
    return drop_down;
}

void choice_control_show(SettingRow *self, const void *value) {
    gtk_drop_down_set_selected(GTK_DROP_DOWN(self->control), *(const int *)value);
}

const Control CHOICE_CONTROL = {choice_control_add, choice_control_show};

static double number_in(const Setting *setting, const void *value) {
    return setting->type == SETTING_INTEGER ? *(const int *)value : *(const double *)value;
}

static GtkAdjustment *adjustment_of(const SettingRow *self) {
    return GTK_IS_RANGE(self->control)
               ? gtk_range_get_adjustment(GTK_RANGE(self->control))
               : gtk_spin_button_get_adjustment(GTK_SPIN_BUTTON(self->control));
}

static void show_number(SettingRow *self, const void *value) {
    gtk_adjustment_set_value(adjustment_of(self), number_in(self->setting, value));
}

static void on_number_changed(SettingRow *self) {
    const Setting *setting = self->setting;
    double before = g_ascii_strtod(self->shown, NULL);
    double number = gtk_adjustment_get_value(adjustment_of(self));
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    if (self->model->is_showing) {
        return;
    }
    if (setting->or_zero && number > 0 && number < setting->min) {
        gtk_adjustment_set_value(adjustment_of(self), number > before ? setting->min : 0);
    } else if (fabs(number - before) > 0.0051) {
        /* Less is the control's own rounding, of a value that the user has left alone. */
        const char *format = setting->type == SETTING_INTEGER ? "%.0f" : "%.2f";
        setting_row_set(self, g_ascii_formatd(text, sizeof text, format, number));
    }
}

static GtkAdjustment *adjustment_new(SettingRow *self, double step) {
    const Setting *setting = self->setting;
    double least = setting->or_zero ? 0 : setting->min;
    step = setting->type == SETTING_INTEGER ? MAX(setting->step, 1) : step;
    GtkAdjustment *adjustment = gtk_adjustment_new(least, least, setting->max, step, 10 * step, 0);
    g_signal_connect_swapped(adjustment, "value-changed", G_CALLBACK(on_number_changed), self);
    return adjustment;
}

/* Or scrolling the page would change whatever passed under the pointer. */
static GtkWidget *deaf_to_wheel(GtkWidget *control) {
    g_autoptr(GListModel) controllers = gtk_widget_observe_controllers(control);
    for (guint i = 0; i < g_list_model_get_n_items(controllers); i++) {
        g_autoptr(GtkEventController) controller = g_list_model_get_item(controllers, i);
        if (GTK_IS_EVENT_CONTROLLER_SCROLL(controller)) {
            gtk_event_controller_set_propagation_phase(controller, GTK_PHASE_NONE);
        }
    }
    return control;
}

static gboolean show_without_zeros(GtkSpinButton *spin) {
    g_autofree char *text = g_strdup_printf("%g", gtk_spin_button_get_value(spin));
    gtk_editable_set_text(GTK_EDITABLE(spin), text);
    return true;
}

static GtkWidget *add_spin(SettingRow *self) {
    int digits = self->setting->type == SETTING_INTEGER ? 0 : SPIN_DIGITS;
    GtkWidget *spin = gtk_spin_button_new(adjustment_new(self, 0.25), 1, digits);
    gtk_spin_button_set_numeric(GTK_SPIN_BUTTON(spin), true);
    g_signal_connect(spin, "output", G_CALLBACK(show_without_zeros), NULL);
    show_without_zeros(GTK_SPIN_BUTTON(spin));
    return add_named(self, deaf_to_wheel(spin));
}

const Control SPIN_CONTROL = {add_spin, show_number};

static char *format_amount(GtkScale *scale, double value, void *setting) {
    (void)scale;
    return ((const Setting *)setting)->control == CONTROL_PERCENT
               ? g_strdup_printf(_("%.0f%%"), value * 100)
               : g_strdup_printf("%g", value);
}

static GtkWidget *add_slider(SettingRow *self) {
    const Setting *setting = self->setting;
    GtkWidget *slider = gtk_scale_new(GTK_ORIENTATION_HORIZONTAL, adjustment_new(self, 0.05));
    g_object_set(slider, "draw-value", true, "value-pos", GTK_POS_LEFT, "digits",
                 setting->type == SETTING_INTEGER ? 0 : 2, "width-request", SLIDER_WIDTH, NULL);
    gtk_scale_set_format_value_func(GTK_SCALE(slider), format_amount, (void *)setting, NULL);
    return add_named(self, deaf_to_wheel(slider));
}

const Control SLIDER_CONTROL = {add_slider, show_number};

static void on_typed(SettingRow *self) {
    g_autofree char *text = g_strdup(gtk_editable_get_text(GTK_EDITABLE(self->control)));
    setting_row_set(self, g_strstrip(text));
}

static GtkWidget *add_entry(SettingRow *self) {
    GtkWidget *entry = g_object_new(GTK_TYPE_ENTRY, "width-request", ENTRY_WIDTH, NULL);
    g_signal_connect_swapped(entry, "changed", G_CALLBACK(on_typed), self);
    return add_named(self, entry);
}

static void show_text(SettingRow *self, const void *value) {
    gtk_editable_set_text(GTK_EDITABLE(self->control), value);
}

const Control TEXT_CONTROL = {add_entry, show_text};
