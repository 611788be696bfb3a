/* A way to hear the speech settings. */
#include "panel/settings/pages.h"

#include <glib/gi18n.h>

#include "panel/settings/row.h"

static void on_try(Model *model) {
    model_run(model, (const char *[]){"voice", "say", _("Hello! This is how I sound."), NULL});
}

void voice_group_add(AdwPreferencesPage *page, Model *model) {
    Row *row = row_new(_("Try It"), _("It speaks through Speech Dispatcher."));
    GtkWidget *button = named_button_new(_("Speak"), _("Speak a Sample"));
    row_set_glyph(row, "voice");
    row_add(row, button);
    g_signal_connect_swapped(button, "clicked", G_CALLBACK(on_try), model);
    adw_preferences_group_add(group_add(page, "", NULL), row->widget);
}
