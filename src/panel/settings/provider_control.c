/* The provider of chat or vision. What was set for the last one goes in the same save, so that
 * there is no moment in which one's key could reach another's address. */
#include "panel/settings/setting_row.h"

#include <string.h>

static ServerSettings *server_in(GlobalSettings *values, const Setting *provider) {
    return g_str_has_prefix(provider->key, "chat.") ? &values->chat.server : &values->vision_server;
}

static bool store(Edit *edit, GError **error) {
    static const char *const NAMES[] = {"provider", "address", "model", "key_variable"};
    const Setting *setting = edit->subject;
    g_autofree char *module = g_strndup(setting->key, strcspn(setting->key, "."));
    g_auto(GStrv) keys = g_new0(char *, G_N_ELEMENTS(NAMES) + 1);
    for (size_t i = 0; i < G_N_ELEMENTS(NAMES); i++) {
        keys[i] = g_strjoin(".", module, NAMES[i], NULL);
    }
    GlobalSettings values = {0};
    server_in(&values, setting)->provider = edit->number;
    return config_set_several((const char *const *)keys, &values, error);
}

static void on_chosen(SettingRow *self) {
    ServerSettings *server = server_in(&self->model->now->global, self->setting);
    int choice = (int)gtk_drop_down_get_selected(GTK_DROP_DOWN(self->control));
    if (!self->model->is_showing && choice >= 0 && choice != server->provider) {
        *server = (ServerSettings){choice};
        model_edit(self->model, (Edit){store, self->setting, choice});
    }
}

static GtkWidget *add(SettingRow *self) {
    GtkWidget *drop_down = choices_add(self);
    g_signal_connect_swapped(drop_down, "notify::selected", G_CALLBACK(on_chosen), self);
    return drop_down;
}

const Control PROVIDER_CONTROL = {add, choice_control_show};
