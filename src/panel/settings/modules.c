/* The modules. A switch changes the set on disk, which a running pet takes up at its next start. */
#include "panel/settings/pages.h"

#include <glib/gi18n.h>

#include "panel/settings/row.h"
#include "store/activation.h"

#define MODULE_KEY "perch-module"

static bool switch_module(Edit *edit, GError **error) {
    const ModuleInfo *module = edit->subject;
    return activation_change((const char *[]){module->id, NULL}, edit->number, error);
}

static void on_flipped(GtkWidget *widget) {
    GtkSwitch *toggle = GTK_SWITCH(gtk_widget_get_first_child(row_of(widget)->controls));
    model_edit(model_of(widget),
               (Edit){switch_module, g_object_get_data(G_OBJECT(widget), MODULE_KEY),
                      gtk_switch_get_active(toggle)});
}

static void show(GtkWidget *widget) {
    const Model *model = model_of(widget);
    const ModuleInfo *module = g_object_get_data(G_OBJECT(widget), MODULE_KEY);
    Row *row = row_of(widget);
    if (!model_is_settled(model)) {
        return;
    }
    Activation activation = activation_judge(MODULES, model->now->modules, NULL, module->id);
    gtk_switch_set_active(GTK_SWITCH(gtk_widget_get_first_child(row->controls)),
                          activation.standing != STANDING_OFF);
    g_autofree char *remark = NULL;
    if (activation.standing == STANDING_BLOCKED) {
        const ModuleInfo *blocker = module_find(MODULES, activation.blocker);
        remark = g_strdup_printf(_("Blocked until %s is on."),
                                 blocker ? _(blocker->title) : activation.blocker);
    } else if (snapshot_module_awaits_restart(model->now, module->id)) {
        remark = g_strdup(activation.standing == STANDING_ON ? _("Starts when Perch restarts.")
                                                             : _("Stops when Perch restarts."));
    }
    row_remark(row, remark, "warning");
}

static GtkWidget *facts_new(const ModuleInfo *module) {
    const char *const facts[][2] = {
        {_("Sends"), _(module->sends)},
        {_("Cost"), module->may_cost_money ? _("It may cost money.") : _("Free.")},
        {_("Needs"), _(module->requires)},
    };
    GtkGrid *grid = g_object_new(GTK_TYPE_GRID, "row-spacing", 6, "column-spacing", 12,
                                 "margin-top", 12, "margin-bottom", 6, "margin-start", 36, NULL);
    for (int i = 0; i < (int)G_N_ELEMENTS(facts); i++) {
        gtk_grid_attach(grid,
                        g_object_new(GTK_TYPE_LABEL, "label", facts[i][0], "xalign", 0.0F, "valign",
                                     GTK_ALIGN_START, CLASSES("caption-heading"), NULL),
                        0, i, 1, 1);
        GtkWidget *fact = note_new(facts[i][1], "caption");
        gtk_widget_set_hexpand(fact, true);
        gtk_grid_attach(grid, fact, 1, i, 1, 1);
    }
    return GTK_WIDGET(grid);
}

void modules_groups_add(AdwPreferencesPage *page, Model *model) {
    for (const ModuleInfo *module = MODULES; module->id; module++) {
        const char *rule = _("A module that is off is never loaded, and keeps its settings.");
        Row *row = row_new(_(module->title), _(module->description));
        row_set_glyph(row, module->icon);
        row_tag_scope(row, false);
        GtkWidget *toggle = row_add_switch(row);
        gtk_switch_set_active(GTK_SWITCH(toggle), snapshot_allows(model->now, module->id));
        gtk_box_append(GTK_BOX(row->body), facts_new(module));
        g_object_set_data(G_OBJECT(row->widget), MODULE_KEY, (void *)module);
        model_follow(model, row->widget, show);
        g_signal_connect_swapped(toggle, "notify::active", G_CALLBACK(on_flipped), row->widget);
        adw_preferences_group_add(module == MODULES ? group_add(page, _("Optional Parts"), rule)
                                                    : group_add(page, "", NULL),
                                  row->widget);
    }
}
