#include "panel/settings/setting_row.h"

#include <glib/gi18n.h>

#define SETTING_ROW_KEY "perch-setting-row"

const char *setting_title(const Setting *setting) {
    return setting->title ? _(setting->title) : setting->key;
}

const char *setting_label(const Setting *setting, int choice) {
    return setting->labels ? _(setting->labels[choice]) : setting->choices[choice];
}

static const Control *control_for(const Setting *setting) {
    static const struct {
        const char *key;
        const Control *control;
    } BY_KEY[] = {
        {"pet.look", &LOOK_CONTROL},
        {"pet.character", &CHARACTER_CONTROL},
        {"pet.accessory", &ACCESSORY_CONTROL},
        {"chat.provider", &PROVIDER_CONTROL},
        {"vision.provider", &PROVIDER_CONTROL},
    };
    static const Control *const BY_WISH[] = {
        [CONTROL_SLIDER] = &SLIDER_CONTROL,
        [CONTROL_PERCENT] = &SLIDER_CONTROL,
        [CONTROL_METRICS] = &METRICS_CONTROL,
        [CONTROL_HOTKEY] = &HOTKEY_CONTROL,
    };
    static const Control *const BY_TYPE[] = {
        [SETTING_BOOL] = &SWITCH_CONTROL,   [SETTING_INTEGER] = &SPIN_CONTROL,
        [SETTING_NUMBER] = &SPIN_CONTROL,   [SETTING_TEXT] = &TEXT_CONTROL,
        [SETTING_CHOICE] = &CHOICE_CONTROL,
    };
    for (size_t i = 0; i < G_N_ELEMENTS(BY_KEY); i++) {
        if (g_str_equal(setting->key, BY_KEY[i].key)) {
            return BY_KEY[i].control;
        }
    }
    return setting->control == CONTROL_BY_TYPE ? BY_TYPE[setting->type] : BY_WISH[setting->control];
}

/* Its buttons too, since a screen reader is told only each widget's own state. */
static void set_usable(GtkWidget *control, bool is_usable) {
    gtk_widget_set_sensitive(control, is_usable);
    for (GtkWidget *part = gtk_widget_get_first_child(control); part;
         part = gtk_widget_get_next_sibling(part)) {
        gtk_widget_set_sensitive(part, is_usable);
    }
}

static void show_remark(SettingRow *self, const void *value) {
    g_autofree char *remark = self->kind->remark ? self->kind->remark(self, value) : NULL;
    bool is_moot = self->kind->is_for_the_bird &&
                   wardrobe_find_sound(self->model->wardrobe, model_pet(self->model)->character);
    if (self->kind->is_for_the_bird) {
        set_usable(self->control, !is_moot);
    }
    if (is_moot) {
        row_remark(self->row, _("Only the bird has this."), "dim-label");
    } else if (snapshot_setting_awaits_restart(self->model->now, self->setting)) {
        row_remark(self->row, _("Restart Perch for this to take effect."), "warning");
    } else if (self->setting->needs_restart && !remark) {
        row_remark(self->row, _("Needs a restart."), "dim-label");
    } else {
        row_remark(self->row, remark, "warning");
    }
}

SettingRow *setting_row_of(void *widget) {
    return g_object_get_data(widget, SETTING_ROW_KEY);
}

static void show(GtkWidget *widget) {
    SettingRow *self = setting_row_of(widget);
    const char *values = model_values(self->model, self->setting);
    g_autofree char *text = setting_format(self->setting, values);
    if (g_strcmp0(text, self->shown) != 0 || self->shown_slot != self->model->slot ||
        self->kind->follows_more) {
        g_free(self->shown);
        self->shown = g_steal_pointer(&text);
        self->shown_slot = self->model->slot;
        gtk_widget_remove_css_class(self->control, "error");
        self->kind->show(self, values + self->setting->offset);
    }
    if (!gtk_widget_has_css_class(self->control, "error")) {
        show_remark(self, values + self->setting->offset);
    }
}

void setting_row_set(SettingRow *self, const char *text) {
    if (self->model->is_showing) {
        return;
    }
    AnySettings parsed;
    bool is_allowed = setting_parse(self->setting, text, &parsed);
    widget_set_class(self->control, "error", !is_allowed);
    if (is_allowed) {
        g_free(self->shown);
        self->shown = setting_format(self->setting, &parsed);
        show_remark(self, (char *)&parsed + self->setting->offset);
        model_set(self->model, self->setting, text);
    } else {
        g_autofree char *range = setting_describe_range(self->setting);
        g_autofree char *rule = g_strdup_printf(_("Not saved: it must be %s."), range);
        row_remark(self->row, rule, "error");
    }
}

static void setting_row_free(void *self) {
    g_free(((SettingRow *)self)->shown);
    g_free(self);
}

GtkWidget *setting_row_new(Model *model, const Setting *setting) {
    Row *row = row_new(setting_title(setting), _(setting->description));
    SettingRow *self = g_new(SettingRow, 1);
    *self = (SettingRow){model, setting, row, .kind = control_for(setting)};
    g_object_set_data_full(G_OBJECT(row->widget), SETTING_ROW_KEY, self, setting_row_free);
    row_tag_scope(row, setting->scope == SETTING_PET);
    self->control = self->kind->add(self);
    model_follow(model, row->widget, show);
    return row->widget;
}
