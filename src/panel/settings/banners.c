#include "panel/settings/pages.h"

#include <glib/gi18n.h>

#include "store/activation.h"

#define MOST_PROBLEMS 3

static void banner_say(GtkWidget *banner, const char *text) {
    GtkWidget *note = gtk_widget_get_first_child(gtk_revealer_get_child(GTK_REVEALER(banner)));
    if (text) {
        note_set(note, text);
    }
    gtk_revealer_set_reveal_child(GTK_REVEALER(banner), text != NULL);
}

static void show_failure(GtkWidget *banner) {
    banner_say(banner, model_of(banner)->failure);
}

static void show_problems(GtkWidget *banner) {
    const GPtrArray *problems = model_of(banner)->now->problems;
    g_autofree char *folder = config_folder();
    g_autofree char *prefix = g_strconcat(folder, "/", NULL);
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < MIN(problems->len, MOST_PROBLEMS); i++) {
        g_string_append_printf(text, "%s%s", i ? "\n" : "", (const char *)problems->pdata[i]);
    }
    g_string_replace(text, prefix, "", 0);
    if (problems->len > MOST_PROBLEMS) {
        guint more = problems->len - MOST_PROBLEMS;
        g_string_append_c(text, '\n');
        g_string_append_printf(
            text, ngettext("And %u more problem.", "And %u more problems.", more), more);
    }
    banner_say(banner, problems->len > 0 ? text->str : NULL);
}

static void show_restart(GtkWidget *banner) {
    const Model *model = model_of(banner);
    bool awaits = false;
    for (const ModuleInfo *module = MODULES; module->id; module++) {
        awaits |= snapshot_module_awaits_restart(model->now, module->id);
    }
    for (size_t i = 0; i < SETTING_COUNT; i++) {
        awaits |= snapshot_setting_awaits_restart(model->now, &SETTINGS[i]);
    }
    banner_say(banner, awaits ? _("Restart Perch to apply your changes.") : NULL);
}

static void show_restart_button(GtkWidget *button) {
    const Model *model = model_of(button);
    gtk_widget_set_sensitive(button, !model_runs_command(model));
}

static void restart(Model *model) {
    model_run(model, (const char *[]){"restart", NULL});
}

static void follow_reveal(GtkRevealer *banner) {
    gtk_widget_set_visible(gtk_revealer_get_child(banner),
                           gtk_revealer_get_reveal_child(banner) ||
                               gtk_revealer_get_child_revealed(banner));
}

/* `button` may be NULL. */
static GtkWidget *banner_new(Model *model, const char *class, GtkWidget *button,
                             void (*show)(GtkWidget *banner)) {
    GtkWidget *bar = g_object_new(GTK_TYPE_BOX, "spacing", 12, "visible", false, "accessible-role",
                                  GTK_ACCESSIBLE_ROLE_ALERT, CLASSES("banner", class), NULL);
    GtkWidget *note = note_new(NULL, NULL);
    gtk_widget_set_hexpand(note, true);
    gtk_box_append(GTK_BOX(bar), note);
    gtk_accessible_update_relation(GTK_ACCESSIBLE(bar), GTK_ACCESSIBLE_RELATION_LABELLED_BY, note,
                                   NULL, -1);
    if (button) {
        gtk_widget_set_valign(button, GTK_ALIGN_CENTER);
        gtk_box_append(GTK_BOX(bar), button);
    }
    GtkWidget *banner = g_object_new(GTK_TYPE_REVEALER, "child", bar, NULL);
    g_signal_connect(banner, "notify::reveal-child", G_CALLBACK(follow_reveal), NULL);
    g_signal_connect(banner, "notify::child-revealed", G_CALLBACK(follow_reveal), NULL);
    model_follow(model, banner, show);
    return banner;
}

GtkWidget *banners_new(Model *model) {
    GtkWidget *banners = column_new(0);
    GtkWidget *dismiss = icon_button_new("window-close-symbolic", _("Dismiss"));
    GtkWidget *offer = gtk_button_new_with_mnemonic(_("_Restart"));
    gtk_widget_add_css_class(offer, "suggested-action");
    g_signal_connect_swapped(dismiss, "clicked", G_CALLBACK(model_dismiss_failure), model);
    g_signal_connect_swapped(offer, "clicked", G_CALLBACK(restart), model);
    model_follow(model, offer, show_restart_button);
    gtk_box_append(GTK_BOX(banners), banner_new(model, "failed", dismiss, show_failure));
    gtk_box_append(GTK_BOX(banners), banner_new(model, "faulty", NULL, show_problems));
    gtk_box_append(GTK_BOX(banners), banner_new(model, "pending", offer, show_restart));
    return banners;
}
