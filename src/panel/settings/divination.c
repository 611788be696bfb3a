/* Today's fortune, as the running pet has it. */
#include "panel/settings/pages.h"

#include <glib/gi18n.h>

#include "ipc/fields.h"

static json_object *report_of(GtkWidget *widget) {
    return peek(model_of(widget)->now->status, "divination");
}

/* A line's name is that of its field. */
static void show_line(GtkWidget *line) {
    note_set(line, peek_text(peek(report_of(line), "today"), gtk_widget_get_name(line)));
}

static void show_invitation(GtkWidget *note) {
    json_object *report = report_of(note);
    note_set(note, !report                 ? _("Starts when Perch restarts.")
                   : peek(report, "today") ? ""
                                           : _("The cup has not been shaken today."));
}

static void show_button(GtkWidget *button) {
    gtk_widget_set_visible(button, report_of(button) && !peek(report_of(button), "today"));
}

static void on_draw(Model *model) {
    model_run(model, (const char *[]){"divination", NULL});
}

static void add_centred(GtkWidget *column, GtkWidget *note, Model *model,
                        void (*show)(GtkWidget *widget)) {
    g_object_set(note, "xalign", 0.5F, "justify", GTK_JUSTIFY_CENTER, NULL);
    model_follow(model, note, show);
    gtk_box_append(GTK_BOX(column), note);
}

void divination_group_add(AdwPreferencesPage *page, Model *model) {
    static const char *const LINES[][2] = {
        {"tier_name", "accent"}, {"title", "title-2"}, {"verse", NULL}, {"reading", "dim-label"}};
    GtkWidget *column = column_new(12);
    g_object_set(column, "margin-top", 24, "margin-bottom", 24, "margin-start", 24, "margin-end",
                 24, NULL);
    GtkWidget *glyph = glyph_new("divination", 48);
    gtk_widget_set_halign(glyph, GTK_ALIGN_CENTER);
    gtk_box_append(GTK_BOX(column), glyph);
    for (size_t i = 0; i < G_N_ELEMENTS(LINES); i++) {
        GtkWidget *line = note_new("", LINES[i][1]);
        gtk_widget_set_name(line, LINES[i][0]);
        add_centred(column, line, model, show_line);
    }
    add_centred(column, note_new("", "dim-label"), model, show_invitation);
    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "label", _("Draw a Fortune"), "halign",
                                     GTK_ALIGN_CENTER, CLASSES("pill", "suggested-action"), NULL);
    g_signal_connect_swapped(button, "clicked", G_CALLBACK(on_draw), model);
    model_follow(model, button, show_button);
    gtk_box_append(GTK_BOX(column), button);
    adw_preferences_group_add(group_add(page, _("Today’s Fortune"), NULL),
                              g_object_new(ADW_TYPE_BIN, "child", column, CLASSES("card"), NULL));
}
