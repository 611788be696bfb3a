#include "panel/toolkit.h"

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
