/* The row of one setting, made from what the table says of it. */
#pragma once

#include "panel/settings/model.h"
#include "panel/settings/row.h"

typedef struct SettingRow {
    Model *model;
    const Setting *setting;
    Row *row;
    GtkWidget *control;
    const struct Control *kind;
    char *shown; /* The value in the control, so that a reload leaves half-typed text alone. */
    int shown_slot;
} SettingRow;

typedef struct Control {
    /* Adds the control to the row, and returns it. */
    GtkWidget *(*add)(SettingRow *self);
    /* `value` points to the setting's own type. */
    void (*show)(SettingRow *self, const void *value);
    /* May be NULL. What the user should know of the value now, which the caller frees. */
    char *(*remark)(const SettingRow *self, const void *value);
    bool follows_more; /* It shows more than the value, and so is shown after every change. */
    bool is_for_the_bird;
} Control;

GtkWidget *setting_row_new(Model *model, const Setting *setting);
SettingRow *setting_row_of(void *widget);
/* For a control, when the user has changed it. */
void setting_row_set(SettingRow *self, const char *text);

const char *setting_title(const Setting *setting);
const char *setting_label(const Setting *setting, int choice);

/* controls.c */
extern const Control SWITCH_CONTROL;
extern const Control CHOICE_CONTROL;
extern const Control SPIN_CONTROL;
extern const Control SLIDER_CONTROL;
extern const Control TEXT_CONTROL;
/* character_control.c */
extern const Control CHARACTER_CONTROL;
/* provider_control.c */
extern const Control PROVIDER_CONTROL;
/* hotkey_control.c */
extern const Control HOTKEY_CONTROL;
/* metrics_control.c */
extern const Control METRICS_CONTROL;
/* pet_controls.c */
extern const Control LOOK_CONTROL;
extern const Control ACCESSORY_CONTROL;

GtkWidget *choice_control_add(SettingRow *self);
void choice_control_show(SettingRow *self, const void *value);
/* The drop-down alone, for a control that saves in its own way. */
GtkWidget *choices_add(SettingRow *self);
/* Takes `labels`. */
GtkWidget *drop_down_add(SettingRow *self, GtkStringList *labels);
/* The button within has the focus, and so is named by `title`, which must last, and by the first
 * line of the chosen item. */
void drop_down_name(GtkWidget *drop_down, const char *title);
