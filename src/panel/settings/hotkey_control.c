/* A button that shows a key combination, and records another. */
#include "panel/settings/setting_row.h"

#include <glib/gi18n.h>
#include <string.h>

#include "ipc/fields.h"

static const struct {
    GdkModifierType mask;
    const char *word;
} MODIFIERS[] = {
    {GDK_CONTROL_MASK, "ctrl+"},
    {GDK_SUPER_MASK, "super+"},
    {GDK_ALT_MASK, "alt+"},
    {GDK_SHIFT_MASK, "shift+"},
};

static void show_hotkey(SettingRow *self, const void *value) {
    g_autofree char *label = g_strdup(*(const char *)value ? value : _("None"));
    for (char *at = label; *at; at++) {
        *at = at == label || at[-1] == '+' ? g_ascii_toupper(*at) : *at;
    }
    g_autofree char *name = g_strdup_printf(_("%s: %s"), setting_title(self->setting), label);
    gtk_label_set_text(GTK_LABEL(gtk_button_get_child(GTK_BUTTON(self->control))), label);
    widget_name(self->control, name);
}

/* By the key's plain symbol, so that Shift+1 is not "exclam". The caller frees it. */
static char *spell(guint keycode, GdkModifierType held, int layout) {
    guint symbol = GDK_KEY_VoidSymbol;
    gdk_display_translate_key(gdk_display_get_default(), keycode, 0, layout, &symbol, NULL, NULL,
                              NULL);
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(MODIFIERS); i++) {
        g_string_append(text, held & MODIFIERS[i].mask ? MODIFIERS[i].word : "");
    }
    return g_string_free(g_string_append(text, gdk_keyval_name(symbol)), false);
}

static gboolean on_key(GtkEventController *keys, guint symbol, guint keycode, GdkModifierType held,
                       GtkWidget *button) {
    SettingRow *self = g_object_get_data(G_OBJECT(button), "perch-setting-row");
    GdkEvent *event = gtk_event_controller_get_current_event(keys);
    bool is_chord = (held & (GDK_CONTROL_MASK | GDK_SUPER_MASK | GDK_ALT_MASK)) ||
                    (symbol >= GDK_KEY_F1 && symbol <= GDK_KEY_F24);
    if (gdk_key_event_is_modifier(event) || (!is_chord && symbol != GDK_KEY_BackSpace)) {
        return false;
    }
    g_autofree char *text =
        is_chord ? spell(keycode, held, (int)gdk_key_event_get_layout(event)) : g_strdup("");
    if (gtk_widget_get_root(button)) {
        setting_row_set(self, text);
        show_hotkey(self, self->shown);
    }
    gtk_window_close(GTK_WINDOW(gtk_event_controller_get_widget(keys)));
    return true;
}

static void record(SettingRow *self) {
    GtkWindow *window = GTK_WINDOW(gtk_widget_get_root(self->control));
    GtkWidget *dialog = adw_message_dialog_new(window, setting_title(self->setting),
                                               _("Press a key together with Ctrl, Alt or Super, or "
                                                 "a function key. Backspace removes the hotkey."));
    adw_message_dialog_add_response(ADW_MESSAGE_DIALOG(dialog), "close", _("_Cancel"));
    GtkEventController *keys = gtk_event_controller_key_new();
    gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
    g_signal_connect_object(keys, "key-pressed", G_CALLBACK(on_key), self->control, 0);
    gtk_widget_add_controller(dialog, keys);
    gtk_window_present(GTK_WINDOW(dialog));
}

static GtkWidget *add_hotkey(SettingRow *self) {
    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "child", gtk_label_new(NULL), "hexpand", true,
                                     "width-request", 110, NULL);
    g_object_set_data(G_OBJECT(button), "perch-setting-row", self);
    g_signal_connect_swapped(button, "clicked", G_CALLBACK(record), self);
    row_add(self->row, button);
    row_name(self->row, button);
    return button;
}

/* Why the keys do nothing, as the pet says it, with rows' titles in place of settings' keys. */
static char *remark_on_hotkey(const SettingRow *self, const void *value) {
    json_object *problems = peek(self->model->now->status, "problems");
    for (size_t i = 0; *(const char *)value && i < peek_length(problems); i++) {
        const char *problem = json_object_get_string(json_object_array_get_idx(problems, i));
        /* It is about the first hotkey that it names, which not every language puts first. */
        const char *subject = problem ? strstr(problem, "hotkeys.") : NULL;
        if (!subject || !g_str_has_prefix(subject, self->setting->key)) {
            continue;
        }
        GString *text = g_string_new(problem);
        for (const Setting *named = SETTINGS; named < SETTINGS + SETTING_COUNT; named++) {
            if (strstr(named->key, "hotkeys")) {
                g_autofree char *title = g_strdup_printf("“%s”", setting_title(named));
                g_string_replace(text, named->key, title, 0);
            }
        }
        return g_string_free(text, false);
    }
    return NULL;
}

const Control HOTKEY_CONTROL = {add_hotkey, show_hotkey, remark_on_hotkey};
