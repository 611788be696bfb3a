/* The two resets. Each asks first. */
#include "panel/settings/pages.h"

#include <glib/gi18n.h>

#include "panel/toolkit.h"

#define EVERYTHING (-1)

static bool reset(Edit *edit, GError **error) {
    return edit->number == EVERYTHING ? config_reset_everything(error)
                                      : config_reset_pet(edit->number, error);
}

static void on_confirmed(GObject *dialog, const char *response, Model *model) {
    (void)response;
    model_edit(model,
               (Edit){reset, .number = GPOINTER_TO_INT(g_object_get_data(dialog, "perch-slot"))});
}

static void confirm(GtkWidget *button, Model *model, int slot, const char *heading,
                    const char *body) {
    AdwMessageDialog *dialog = question_new(GTK_WINDOW(gtk_widget_get_root(button)), heading, body,
                                            _("_Reset"), ADW_RESPONSE_DESTRUCTIVE);
    g_object_set_data(G_OBJECT(dialog), "perch-slot", GINT_TO_POINTER(slot));
    g_signal_connect_object(dialog, "response::yes", G_CALLBACK(on_confirmed), model, 0);
    gtk_window_present(GTK_WINDOW(dialog));
}

static void reset_pet(GtkWidget *button, Model *model) {
    g_autofree char *heading = g_strdup_printf(_("Reset %s?"), model_pet(model)->name);
    confirm(button, model, model->slot, heading,
            _("Its name, look, behaviour and place go back to the defaults. Other pets and your "
              "progress stay as they are."));
}

static void reset_everything(GtkWidget *button, Model *model) {
    confirm(button, model, EVERYTHING, _("Reset Everything?"),
            _("Every pet’s settings and place, and the settings for all pets, go back to the "
              "defaults. Your progress, modules, agents, menu and phrases stay as they are."));
}

void reset_group_add(AdwPreferencesPage *page, Model *model) {
    static const struct {
        const char *label;
        void (*ask)(GtkWidget *button, Model *model);
    } RESETS[] = {
        {N_("Reset This Pet…"), reset_pet},
        {N_("Reset Everything…"), reset_everything},
    };
    AdwPreferencesGroup *group = group_add(page, "", NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(RESETS); i++) {
        GtkWidget *button = gtk_button_new_with_label(_(RESETS[i].label));
        gtk_widget_set_css_classes(button, (const char *[]){"flat", "error", "whole-row", NULL});
        g_signal_connect(button, "clicked", G_CALLBACK(RESETS[i].ask), model);
        GtkWidget *row = g_object_new(ADW_TYPE_PREFERENCES_ROW, "child", button, "activatable",
                                      false, "focusable", false, NULL);
        widget_name(row, _(RESETS[i].label));
        adw_preferences_group_add(group, row);
    }
}
