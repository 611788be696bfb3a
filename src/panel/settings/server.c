/* The server of chat or of vision, in the order that it is set up. Nothing here reaches that server
 * until a button is pressed. */
#include "panel/settings/pages.h"

#include <glib/gi18n.h>

#include "ipc/fields.h"
#include "panel/other_window.h"
#include "panel/settings/inquiry.h"
#include "panel/settings/setting_row.h"

#define SERVER_KEY "perch-server"

typedef struct ServerGroups {
    ServerView view;
    Row *notice;
    SettingRow *address;
    GtkWidget *key;
    SettingRow *variable;
    SettingRow *model;
    Row *balance;
} ServerGroups;

static const char *const WHAT_IS_SENT[] = {
    [PURPOSE_CHAT] =
        N_("With each go its attachments, earlier messages, the persona and your notes."),
    [PURPOSE_VISION] =
        N_("The whole screen goes with your question and the persona. A region goes "
           "with only your question, and a remark’s window as the Remarks page says."),
};

static void show_notice(const ServerGroups *self, const ChatServer *server) {
    g_autofree char *title = g_strdup_printf(
        self->view.purpose == PURPOSE_CHAT ? _("Messages go to %s") : _("Pictures go to %s"),
        server->destination);
    bool tells_status =
        self->view.purpose == PURPOSE_CHAT && self->view.model->now->global.chat.knows_status;
    g_autofree char *what =
        g_strjoin(" ", _(WHAT_IS_SENT[self->view.purpose]),
                  tells_status ? _("So do the pet’s level and your agents’ states.") : NULL, NULL);
    const char *warning = NULL;
    if (!*server->origin) {
        warning = _("Give an address such as https://example.org/v1, with no password in it.");
    } else if (!server->is_local && g_str_has_prefix(server->origin, "http:")) {
        warning = _("This is plain http to another computer: anyone on the way can read what you "
                    "send, and your key.");
    }
    note_set(self->notice->title, title);
    note_set(self->notice->description, what);
    widget_name(self->notice->widget, title);
    row_remark(self->notice, warning, "warning");
}

static void follow(GtkWidget *page) {
    ServerGroups *self = g_object_get_data(G_OBJECT(page), SERVER_KEY);
    const GlobalSettings *settings = &self->view.model->now->global;
    ChatServer server = server_view_now(&self->view);
    bool is_chats =
        self->view.purpose == PURPOSE_VISION && settings->vision_server.provider == CHAT_AS_CHAT;
    const char *usual_model = server.is_local ? _("The first one") : _("Type or choose one");
    show_notice(self, &server);
    gtk_entry_set_placeholder_text(GTK_ENTRY(self->address->control),
                                   chat_usual_address(server.provider));
    gtk_entry_set_placeholder_text(
        GTK_ENTRY(self->model->control),
        is_chats && *settings->chat.server.model ? settings->chat.server.model : usual_model);
    gtk_widget_set_visible(self->address->row->widget, !is_chats);
    gtk_widget_set_visible(self->key, !is_chats);
    gtk_widget_set_visible(self->variable->row->widget, !is_chats);
    gtk_widget_set_visible(self->balance->widget, !is_chats && server.provider == CHAT_DEEPSEEK);
}

static SettingRow *add_setting(AdwPreferencesGroup *group, ServerView *view, const char *name) {
    static const char *const PURPOSES[] = PURPOSE_NAMES;
    g_autofree char *key = g_strjoin(".", PURPOSES[view->purpose], name, NULL);
    GtkWidget *row = setting_row_new(view->model, setting_find(key));
    adw_preferences_group_add(group, row);
    return setting_row_of(row);
}

static void show_text(Inquiry *inquiry, json_object *result) {
    if (result) {
        row_remark(inquiry->row, peek_text(result, "text"), "success");
    }
}

static void show_balance(Inquiry *inquiry, json_object *result) {
    if (result && !json_object_get_boolean(peek(result, "available"))) {
        g_autofree char *text =
            g_strdup_printf(_("%s, which is too little to chat."), peek_text(result, "text"));
        row_remark(inquiry->row, text, "warning");
    } else {
        show_text(inquiry, result);
    }
}

static void open_chat(GtkWidget *button, Row *row) {
    g_autoptr(GError) error = NULL;
    const Model *model = g_object_get_data(G_OBJECT(button), SERVER_KEY);
    other_window_open((const char *[]){"chat", model_pet(model)->character, NULL}, &error);
    row_remark(row, error ? error->message : NULL, "error");
}

static GtkWidget *chat_row_new(Model *model) {
    Row *row = row_new(_("Say Hello"), _("It is also under Talk in your pet’s round menu."));
    GtkWidget *button = gtk_button_new_with_label(_("Open Chat"));
    gtk_widget_add_css_class(button, "suggested-action");
    g_object_set_data(G_OBJECT(button), SERVER_KEY, model);
    g_signal_connect(button, "clicked", G_CALLBACK(open_chat), row);
    row_add(row, button);
    return row->widget;
}

static void trial_group_add(AdwPreferencesPage *page, ServerGroups *self) {
    ServerView *view = &self->view;
    AdwPreferencesGroup *group = group_add(page, _("Try It Out"), NULL);
    Row *test = row_new(_("Connection"), _("Sends one short message, with nothing of yours."));
    self->balance = row_new(_("Balance"), _("What is left in your DeepSeek account."));
    inquiry_add_button(
        inquiry_add((Inquiry){view, test, "test", show_text, .is_of_the_model = true}),
        _("Test Connection"));
    inquiry_add_button(inquiry_add((Inquiry){view, self->balance, "balance", show_balance}),
                       _("Show Balance"));
    adw_preferences_group_add(group, test->widget);
    adw_preferences_group_add(group, self->balance->widget);
    if (view->purpose == PURPOSE_CHAT) {
        adw_preferences_group_add(group, chat_row_new(view->model));
    }
}

static void server_groups_add(AdwPreferencesPage *page, Model *model, ChatPurpose purpose) {
    AdwPreferencesGroup *group = group_add(page, _("Server"), NULL);
    ServerGroups *self = g_new(ServerGroups, 1);
    *self = (ServerGroups){{model, purpose}, row_new("", NULL)};
    ServerView *view = &self->view;
    /* At a row with nothing to focus, Tab would leave the whole group. */
    gtk_widget_set_focusable(self->notice->widget, true);
    row_set_glyph(self->notice, "talk");
    gtk_widget_add_css_class(self->notice->title, "heading");
    adw_preferences_group_add(group, self->notice->widget);
    add_setting(group, view, "provider");
    self->address = add_setting(group, view, "address");
    gtk_editable_set_width_chars(GTK_EDITABLE(self->address->control), 26);
    self->key = key_row_new(view);
    adw_preferences_group_add(group, self->key);
    self->variable = add_setting(group, view, "key_variable");
    self->model = add_setting(group, view, "model");
    adw_preferences_group_add(group, model_chooser_new(view, self->model->control));
    trial_group_add(page, self);
    g_object_set_data_full(G_OBJECT(page), SERVER_KEY, self, g_free);
    model_follow(model, page, follow);
}

void chat_server_groups_add(AdwPreferencesPage *page, Model *model) {
    server_groups_add(page, model, PURPOSE_CHAT);
}

void vision_server_groups_add(AdwPreferencesPage *page, Model *model) {
    server_groups_add(page, model, PURPOSE_VISION);
}
