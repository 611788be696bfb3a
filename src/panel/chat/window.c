/* The chat window: the conversations, and beside them the one that is open. */
#include "panel/modes.h"

#include <glib/gi18n.h>

#include "ipc/fields.h"
#include "ipc/text.h"
#include "panel/chat/window.h"
#include "panel/toolkit.h"

#define LARGE_FACE 150

/* A process has one, and ends with it. */
static ChatWindow the_window;

void chat_window_show_content(ChatWindow *self) {
    adw_leaflet_set_visible_child(self->leaflet, self->content);
    composer_focus(self->composer);
}

void chat_window_show_sidebar(ChatWindow *self) {
    adw_leaflet_set_visible_child(self->leaflet, self->sidebar);
}

static void on_conversation_chosen(void *self) {
    chat_window_show_content(self);
}

static void toast(const ChatWindow *self, const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autofree char *escaped = g_markup_escape_text(valid, -1);
    adw_toast_overlay_add_toast(self->toasts,
                                g_object_new(ADW_TYPE_TOAST, "title", escaped, "timeout", 3, NULL));
}

/* Returning false lets Escape go on to close the window. */
static gboolean on_escape(GtkWidget *widget G_GNUC_UNUSED, GVariant *arguments G_GNUC_UNUSED,
                          void *data) {
    ChatWindow *self = data;
    if (chat_sidebar_end_search(self->sidebar)) {
        chat_window_show_content(self);
        return true;
    }
    return composer_has_draft(self->composer) || replies_are_running(self->chat);
}

static void show_placard(const ChatWindow *self) {
    const Chat *chat = self->chat;
    const Placard *placard = &self->placard;
    bool is_empty = !chat->is_opening && peek_length(chat_messages(chat)) == 0;
    g_autofree char *greeting =
        g_strdup_printf(_("Say hello to %s"), character_name(chat, chat->character));
    if (!chat_is_on(chat)) {
        note_set(placard->heading, _("Chat Is Off"));
        note_set(placard->body, _("Switch it on to talk to your pet through a language model. "
                                  "Nothing is sent until you send a message."));
    } else if (chat->problem) {
        note_set(placard->heading, _("This Conversation Cannot Be Read"));
        note_set(placard->body, chat->problem);
    } else {
        note_set(placard->heading, greeting);
        note_set(placard->body, _("Ask anything, or drop a file or a picture here. Begin with "
                                  "“Remember:” to leave a note for later conversations."));
    }
    gtk_widget_set_visible(placard->switch_on, !chat_is_on(chat));
    gtk_widget_set_visible(placard->widget, is_empty || !chat_is_on(chat));
    gtk_widget_set_visible(self->transcript, !is_empty && chat_is_on(chat));
}

static void show_title(const ChatWindow *self) {
    const Chat *chat = self->chat;
    char title[SETTING_TEXT_BYTES];
    text_fit(title, sizeof title, peek_text(chat->conversation, "title"));
    bool is_new = !chat->is_opening && !chat->conversation && !chat->problem;
    adw_window_title_set_title(self->title, is_new ? _("New Conversation") : title);
    adw_window_title_set_subtitle(self->title, character_name(chat, chat->character));
}

static void show(GtkWidget *window G_GNUC_UNUSED) {
    ChatWindow *self = &the_window;
    Chat *chat = self->chat;
    if (self->is_closing) {
        chat_closing_continue(self);
    }
    if (self->is_closing) {
        return;
    }
    chat_actions_refresh(self);
    g_autofree char *news = g_steal_pointer(&chat->news);
    if (news) {
        toast(self, news);
    }
    note_set(self->failure, chat->failure ? chat->failure : chat->model->failure);
    gtk_widget_set_visible(self->banner, gtk_widget_get_visible(self->failure));
    if (chat_is_on(chat) && !self->was_on) {
        composer_focus(self->composer);
    }
    self->was_on = chat_is_on(chat);
    show_title(self);
    show_placard(self);
}

static GtkWidget *placard_new(Placard *placard, Chat *chat) {
    placard->heading = note_new(NULL, "title-1");
    placard->body = note_new(NULL, "dim-label");
    g_object_set(placard->heading, "xalign", 0.5F, "justify", GTK_JUSTIFY_CENTER, NULL);
    g_object_set(placard->body, "xalign", 0.5F, "justify", GTK_JUSTIFY_CENTER, NULL);
    placard->switch_on = g_object_new(GTK_TYPE_BUTTON, "label", _("Switch Chat On"), "action-name",
                                      "win.switch-on", "halign", GTK_ALIGN_CENTER, "margin-top", 12,
                                      CLASSES("pill", "suggested-action"), NULL);
    GtkWidget *column = box_of(column_new(10), face_new(chat, LARGE_FACE, true), placard->heading,
                               placard->body, placard->switch_on, NULL);
    g_object_set(column, "valign", GTK_ALIGN_CENTER, "margin-start", 18, "margin-end", 18,
                 "margin-bottom", 36, NULL);
    GtkWidget *clamp = g_object_new(ADW_TYPE_CLAMP, "child", column, "maximum-size", 460, NULL);
    return placard->widget = g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", clamp, "vexpand", true,
                                          "hscrollbar-policy", GTK_POLICY_NEVER, NULL);
}

static GtkWidget *banner_new(ChatWindow *self) {
    self->failure = note_new(NULL, NULL);
    g_object_set(self->failure, "hexpand", true, "selectable", true, NULL);
    GtkWidget *box = box_of(
        strip_new(10), gtk_image_new_from_icon_name("dialog-warning-symbolic"), self->failure,
        action_button_new("window-close-symbolic", _("Dismiss"), "win.dismiss"), NULL);
    g_object_set(box, CLASSES("trouble", "failed", "banner"), NULL);
    return self->banner =
               g_object_new(ADW_TYPE_CLAMP, "child", box, "maximum-size", CHAT_COLUMN_WIDTH,
                            "tightening-threshold", CHAT_COLUMN_WIDTH, NULL);
}

static GtkWidget *header_new(ChatWindow *self, GMenuModel *menu) {
    GtkWidget *back = icon_button_new("go-previous-symbolic", _("Back"));
    GtkWidget *more =
        g_object_new(GTK_TYPE_MENU_BUTTON, "icon-name", "view-more-symbolic", "menu-model", menu,
                     "primary", true, "tooltip-text", _("Conversation Menu"), NULL);
    self->title = ADW_WINDOW_TITLE(adw_window_title_new("", ""));
    AdwHeaderBar *header = g_object_new(ADW_TYPE_HEADER_BAR, "title-widget", self->title, NULL);
    widget_name(gtk_widget_get_first_child(more), _("Conversation Menu"));
    gtk_popover_set_has_arrow(gtk_menu_button_get_popover(GTK_MENU_BUTTON(more)), false);
    adw_header_bar_pack_start(header, back);
    adw_header_bar_pack_end(header, more);
    g_object_bind_property(self->leaflet, "folded", back, "visible", G_BINDING_SYNC_CREATE);
    g_object_bind_property(self->leaflet, "folded", header, "show-start-title-buttons",
                           G_BINDING_SYNC_CREATE);
    g_signal_connect_swapped(back, "clicked", G_CALLBACK(chat_window_show_sidebar), self);
    return GTK_WIDGET(header);
}

static GtkWidget *content_new(ChatWindow *self, GMenuModel *menu) {
    self->composer = composer_new(self->chat);
    self->transcript = transcript_new(self->chat);
    gtk_widget_set_vexpand(self->transcript, true);
    self->toasts = g_object_new(
        ADW_TYPE_TOAST_OVERLAY, "child",
        box_of(column_new(0), self->transcript, placard_new(&self->placard, self->chat), NULL),
        NULL);
    GtkWidget *content = box_of(column_new(0), header_new(self, menu), GTK_WIDGET(self->toasts),
                                banner_new(self), composer_widget(self->composer), NULL);
    g_object_set(content, "width-request", 360, "hexpand", true, NULL);
    gtk_widget_add_css_class(content, "view");
    composer_accept_drops(self->composer, content);
    return content;
}

void chat_window_go(GtkWindow *window G_GNUC_UNUSED, char **arguments) {
    ChatWindow *self = &the_window;
    Chat *chat = self->chat;
    bool has_character = arguments[0] && *arguments[0];
    const char *character = has_character ? arguments[0] : chat->model->now->pets[0].character;
    const char *id = arguments[0] && arguments[1] && *arguments[1] ? arguments[1] : NULL;
    self->is_closing = false;
    /* A start that names no conversation does not take a draft away from its own. */
    if (id || g_strcmp0(character, chat->character) != 0 || !composer_has_draft(self->composer)) {
        chat_sidebar_end_search(self->sidebar);
        chat_open(chat, character, id, -1);
    }
    chat_window_show_content(self);
}

GtkWindow *chat_window_new(GError **error G_GNUC_UNUSED) {
    ChatWindow *self = &the_window;
    style_add(CHAT_STYLE);
    self->chat = chat_new();
    self->leaflet = g_object_new(ADW_TYPE_LEAFLET, "can-navigate-back", true,
                                 "fold-threshold-policy", ADW_FOLD_THRESHOLD_POLICY_MINIMUM, NULL);
    self->window =
        g_object_new(ADW_TYPE_WINDOW, "title", _("Perch Chat"), "content", self->leaflet,
                     "default-width", 960, "default-height", 740, "height-request", 360, NULL);
    g_autoptr(GMenuModel) menu = chat_actions_add(self);
    self->content = content_new(self, menu);
    self->sidebar = chat_sidebar_new(self->chat, self->leaflet, on_conversation_chosen, self);
    adw_leaflet_append(self->leaflet, self->sidebar);
    adw_leaflet_page_set_navigatable(
        adw_leaflet_append(self->leaflet, gtk_separator_new(GTK_ORIENTATION_VERTICAL)), false);
    adw_leaflet_append(self->leaflet, self->content);

    shortcut_add(self->leaflet, GTK_PHASE_BUBBLE, "Escape",
                 gtk_callback_action_new(on_escape, self, NULL));
    g_signal_connect_swapped(self->window, "close-request", G_CALLBACK(chat_closing_request), self);
    model_follow(self->chat->model, self->window, show);
    return self->window;
}
