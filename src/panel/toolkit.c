#include "panel/toolkit.h"

#include <glib/gi18n.h>
#include <string.h>

static const char SHARED_STYLE[] =
    ".drop-zone:drop(active) { outline: 3px dashed @accent_color; outline-offset: -6px; }"
    /* With no compositor, a shadow and round corners would be black. */
    "window.solid-csd popover { padding: 0; }"
    "window.solid-csd popover > contents, window.solid-csd tooltip {"
    "    box-shadow: none; border-radius: 0; border: 1px solid @borders;"
    "    background-clip: border-box; }";

void style_add(const char *style) {
    g_autofree char *whole = g_strconcat(SHARED_STYLE, style, NULL);
    g_autoptr(GtkCssProvider) provider = gtk_css_provider_new();
    gtk_css_provider_load_from_data(provider, whole, -1);
    gtk_style_context_add_provider_for_display(gdk_display_get_default(),
                                               GTK_STYLE_PROVIDER(provider),
                                               GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
}

void shortcut_add(void *widget, GtkPropagationPhase phase, const char *keys,
                  GtkShortcutAction *action) {
    GtkEventController *controller = gtk_shortcut_controller_new();
    gtk_event_controller_set_propagation_phase(controller, phase);
    gtk_shortcut_controller_add_shortcut(
        GTK_SHORTCUT_CONTROLLER(controller),
        gtk_shortcut_new(gtk_shortcut_trigger_parse_string(keys), action));
    gtk_widget_add_controller(widget, controller);
}

AdwMessageDialog *question_new(GtkWindow *window, const char *heading, const char *body,
                               const char *answer, AdwResponseAppearance appearance) {
    AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG(adw_message_dialog_new(window, heading, body));
    adw_message_dialog_add_responses(dialog, "cancel", _("_Cancel"), "yes", answer, NULL);
    adw_message_dialog_set_response_appearance(dialog, "yes", appearance);
    adw_message_dialog_set_default_response(
        dialog, appearance == ADW_RESPONSE_SUGGESTED ? "yes" : "cancel");
    adw_message_dialog_set_close_response(dialog, "cancel");
    return dialog;
}

void buffer_replace_undoably(GtkTextBuffer *buffer, const char *text) {
    GtkTextIter start;
    GtkTextIter end;
    gtk_text_buffer_get_bounds(buffer, &start, &end);
    gtk_text_buffer_begin_user_action(buffer);
    gtk_text_buffer_delete(buffer, &start, &end);
    gtk_text_buffer_insert(buffer, &start, text, -1);
    gtk_text_buffer_end_user_action(buffer);
}

void string_list_put(GtkStringList *items, guint place, const char *item) {
    const char *old = gtk_string_list_get_string(items, place);
    if (g_strcmp0(item, old) != 0) {
        gtk_string_list_splice(items, place, old != NULL, (const char *[]){item, NULL});
    }
}

char *path_shown(const char *path) {
    g_autofree char *home = g_strconcat(g_get_home_dir(), "/", NULL);
    g_autofree char *brief =
        g_str_has_prefix(path, home) ? g_strconcat("~/", path + strlen(home), NULL) : NULL;
    return g_filename_display_name(brief ? brief : path);
}
