/* The chat window: the conversations, and beside them the one that is open. */
#include "panel/modes.h"

#include <glib/gi18n.h>

#include "ipc/fields.h"
#include "ipc/text.h"
#include "panel/chat/parts.h"
#include "panel/toolkit.h"

#define LARGE_FACE 150

static const char STYLE[] =
    ".aside { font-size: 0.85em; opacity: 0.65; }"
    ".inset { margin: 6px 6px 0; }"
    ".conversations > row { padding: 8px 10px; }"
    ".conversations > row.open { background: alpha(currentColor, 0.1); }"
    ".conversations .row-title { font-weight: 600; }"
    ".transcript { padding: 12px 10px 6px; }"
    ".message { padding: 2px 8px; border-radius: 12px; }"
    ".message.match { box-shadow: inset 0 0 0 2px @accent_bg_color; padding-top: 8px; }"
    ".bubble { padding: 9px 14px; border-radius: 18px 18px 5px 18px;"
    "          background: alpha(@accent_bg_color, 0.2); }"
    ".footer { opacity: 0.5; }"
    ".message:hover .footer, .footer:focus-within { opacity: 0.9; }"
    "button.small { min-width: 26px; min-height: 26px; padding: 0; -gtk-icon-size: 14px; }"
    ".quote { padding-left: 10px; border-left: 3px solid alpha(currentColor, 0.2); }"
    ".reasoning { color: alpha(@view_fg_color, 0.7); }"
    ".reasoning .quote { margin: 6px 0 0 6px; }"
    ".code { border-radius: 10px; background: alpha(currentColor, 0.06); }"
    ".code-head { padding: 2px 4px 2px 12px; border-bottom: 1px solid alpha(currentColor, 0.08); }"
    ".code .monospace { padding: 10px 12px; font-size: 0.92em; }"
    ".table > label { padding: 5px 20px 5px 4px; border-bottom: 1px solid @borders; }"
    ".table > .head { font-weight: bold; }"
    ".trouble { padding: 8px 8px 8px 12px; min-height: 34px; border-radius: 10px;"
    "           background: alpha(currentColor, 0.06); }"
    ".trouble.failed { background: alpha(@error_bg_color, 0.13); }"
    ".trouble.failed > image { color: @error_color; }"
    ".banner { margin: 4px 18px; }"
    ".chip { padding: 6px 10px; border-radius: 12px; background: alpha(currentColor, 0.07); }"
    ".tray { margin: 3px 3px 5px; }"
    ".tray flowboxchild { background: none; }"
    ".notices { margin: 0 6px; font-size: 0.85em; color: @warning_color; }"
    ".composer { margin: 4px 18px 0; padding: 5px; border-radius: 23px; border: 1px solid @borders;"
    "            background: alpha(currentColor, 0.03); }"
    ".composer:focus-within { border-color: alpha(@accent_color, 0.7); }"
    ".composer textview, .composer textview > text { background: none; }"
    "button.destination { margin: 3px 18px; padding: 0 8px; min-height: 22px; font-size: 0.85em;"
    "                     font-weight: normal; color: alpha(currentColor, 0.7); }"
    ".to-end { margin: 12px 18px; }";

/* What stands in the transcript's place. */
typedef struct Placard {
    GtkWidget *widget;
    GtkWidget *heading;
    GtkWidget *body;
    GtkWidget *switch_on;
} Placard;

typedef struct ChatWindow {
    Chat *chat;
    GtkWindow *window;
    GSimpleActionGroup *actions;
    AdwLeaflet *leaflet;
    AdwToastOverlay *toasts;
    AdwWindowTitle *title;
    GtkWidget *sidebar;
    GtkWidget *content;
    GtkWidget *transcript;
    Placard placard;
    GtkWidget *banner;
    GtkWidget *failure;
    Composer *composer;
    bool was_on;
    bool is_closing;
    int unsent_at_closing;
} ChatWindow;

/* A process has one, and ends with it. */
static ChatWindow the_window;

static void show_content(void *data) {
    ChatWindow *self = data;
    adw_leaflet_set_visible_child(self->leaflet, self->content);
    composer_focus(self->composer);
}

static void show_sidebar(ChatWindow *self) {
    adw_leaflet_set_visible_child(self->leaflet, self->sidebar);
}

static void toast(const ChatWindow *self, const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autofree char *escaped = g_markup_escape_text(valid, -1);
    adw_toast_overlay_add_toast(self->toasts,
                                g_object_new(ADW_TYPE_TOAST, "title", escaped, "timeout", 3, NULL));
}

static void begin_new(ChatWindow *self) {
    chat_open_new(self->chat);
    show_content(self);
}

static void search(ChatWindow *self) {
    if (adw_leaflet_get_folded(self->leaflet)) {
        show_sidebar(self);
    }
    chat_sidebar_search(self->sidebar);
}

static void retry(ChatWindow *self) {
    composer_focus(self->composer);
    reply_start(self->chat, NULL);
}

static void attach(ChatWindow *self) {
    composer_choose_files(self->composer);
}

static void retitle(ChatWindow *self) {
    ask_for_title(self->window, self->chat);
}

static bool is_pinned(const Chat *chat) {
    return json_object_get_boolean(peek(chat->conversation, "pinned"));
}

static void toggle_pin(ChatWindow *self) {
    chat_change(self->chat, is_pinned(self->chat) ? CHANGE_UNPIN : CHANGE_PIN, NULL);
}

static void export(ChatWindow *self) {
    ask_where_to_export(self->window, self->chat);
}

static void discard(ChatWindow *self) {
    ask_to_delete(self->window, self->chat);
}

static void open_settings(ChatWindow *self) {
    model_run(self->chat->model, (const char *[]){"settings", "chat", NULL});
}

static void switch_on(ChatWindow *self) {
    model_run(self->chat->model, (const char *[]){"module", "enable", "chat", NULL});
}

static void page_up(ChatWindow *self) {
    transcript_turn_page(self->transcript, -1);
}

static void page_down(ChatWindow *self) {
    transcript_turn_page(self->transcript, 1);
}

static void dismiss(ChatWindow *self) {
    model_dismiss_failure(self->chat->model);
    chat_fail(self->chat, NULL);
}

static bool is_saved(const Chat *chat) {
    return chat->conversation != NULL;
}

static bool can_pin(const Chat *chat) {
    return is_saved(chat) && !is_pinned(chat);
}

static bool can_retry(const Chat *chat) {
    return reply_can_start(chat) && peek_length(chat_messages(chat)) > 0;
}

static bool can_delete(const Chat *chat) {
    return (is_saved(chat) || chat->problem) && !reply_is_running(chat);
}

static const struct {
    const char *name;
    const char *keys;  /* May be NULL, as may the next two. */
    const char *label; /* In the menu. */
    bool (*is_possible)(const Chat *chat);
    void (*run)(ChatWindow *self);
} ACTIONS[] = {
    {"new", "<Control>n", NULL, NULL, begin_new},
    {"search", "<Control>f", NULL, NULL, search},
    {"retry", "<Control>r", NULL, can_retry, retry},
    {"attach", "<Control>o", NULL, chat_is_on, attach},
    {"page-up", "Page_Up", NULL, NULL, page_up},
    {"page-down", "Page_Down", NULL, NULL, page_down},
    {"switch-on", NULL, NULL, NULL, switch_on},
    {"dismiss", NULL, NULL, NULL, dismiss},
    {"rename", "F2", N_("_Rename…"), is_saved, retitle},
    {"pin", "<Control>d", N_("_Pin"), can_pin, toggle_pin},
    {"unpin", "<Control>d", N_("Un_pin"), is_pinned, toggle_pin},
    {"export", "<Control>s", N_("_Export as Markdown…"), is_saved, export},
    {"delete", NULL, N_("_Delete…"), can_delete, discard},
    {"settings", "<Control>comma", N_("Chat _Settings"), NULL, open_settings},
};

/* Returning false lets Escape go on to close the window. */
static gboolean on_escape(GtkWidget *widget G_GNUC_UNUSED, GVariant *arguments G_GNUC_UNUSED,
                          void *data) {
    ChatWindow *self = data;
    if (chat_sidebar_end_search(self->sidebar)) {
        show_content(self);
        return true;
    }
    return composer_has_draft(self->composer) || replies_are_running(self->chat);
}

/* Returns the menu. The keys are caught before the composer, which has its own use for some. */
static GMenuModel *add_actions(ChatWindow *self) {
    GMenu *menu = g_menu_new();
    self->actions = g_simple_action_group_new();
    for (size_t i = 0; i < G_N_ELEMENTS(ACTIONS); i++) {
        g_autoptr(GSimpleAction) action = g_simple_action_new(ACTIONS[i].name, NULL);
        g_autofree char *name = g_strconcat("win.", ACTIONS[i].name, NULL);
        g_signal_connect_swapped(action, "activate", G_CALLBACK(ACTIONS[i].run), self);
        g_action_map_add_action(G_ACTION_MAP(self->actions), G_ACTION(action));
        if (ACTIONS[i].keys) {
            shortcut_add(self->window, GTK_PHASE_CAPTURE, ACTIONS[i].keys,
                         gtk_named_action_new(name));
        }
        if (ACTIONS[i].label) {
            g_autoptr(GMenuItem) item = g_menu_item_new(_(ACTIONS[i].label), name);
            g_menu_item_set_attribute(item, "hidden-when", "s", "action-disabled");
            g_menu_append_item(menu, item);
        }
    }
    shortcut_add(self->window, GTK_PHASE_CAPTURE, "<Control>w|<Control>q",
                 gtk_named_action_new("window.close"));
    gtk_widget_insert_action_group(GTK_WIDGET(self->window), "win", G_ACTION_GROUP(self->actions));
    return G_MENU_MODEL(menu);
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

/* Not from within a dialog's answer or an announcement, which go on to use the widgets. */
static gboolean leave(void *data) {
    ChatWindow *self = data;
    if (self->is_closing && self->window) {
        g_signal_handlers_disconnect_by_data(self->chat->model, self->window);
        gtk_window_destroy(g_steal_pointer(&self->window));
    }
    return G_SOURCE_REMOVE;
}

/* The window is hidden meanwhile. It comes back if there is something to say. */
static void finish_closing(ChatWindow *self) {
    const Chat *chat = self->chat;
    if (chat->unsent_count != self->unsent_at_closing || chat->failure) {
        self->is_closing = false;
        gtk_window_present(self->window);
    } else if (!replies_are_running(chat) && chat->changes_running == 0 &&
               !composer_is_reading(self->composer)) {
        g_idle_add(leave, self);
    }
}

static void show(GtkWidget *window G_GNUC_UNUSED) {
    ChatWindow *self = &the_window;
    Chat *chat = self->chat;
    if (self->is_closing) {
        finish_closing(self);
    }
    if (self->is_closing) {
        return;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(ACTIONS); i++) {
        g_simple_action_set_enabled(G_SIMPLE_ACTION(g_action_map_lookup_action(
                                        G_ACTION_MAP(self->actions), ACTIONS[i].name)),
                                    !ACTIONS[i].is_possible || ACTIONS[i].is_possible(chat));
    }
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

static void begin_closing(ChatWindow *self) {
    self->is_closing = true;
    self->unsent_at_closing = self->chat->unsent_count;
    gtk_widget_set_visible(GTK_WIDGET(self->window), false);
    replies_stop(self->chat);
    g_clear_pointer(&self->chat->failure, g_free);
    model_announce(self->chat->model);
}

static gboolean on_close_request(ChatWindow *self) {
    if (composer_has_draft(self->composer)) {
        ask_to_discard(self->window, G_CALLBACK(begin_closing), self);
    } else {
        begin_closing(self);
    }
    return true;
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
    return self->banner = g_object_new(ADW_TYPE_CLAMP, "child", box, "maximum-size", 780,
                                       "tightening-threshold", 780, NULL);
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
    g_signal_connect_swapped(back, "clicked", G_CALLBACK(show_sidebar), self);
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
    show_content(self);
}

GtkWindow *chat_window_new(GError **error G_GNUC_UNUSED) {
    ChatWindow *self = &the_window;
    style_add(STYLE);
    self->chat = chat_new();
    self->leaflet = g_object_new(ADW_TYPE_LEAFLET, "can-navigate-back", true,
                                 "fold-threshold-policy", ADW_FOLD_THRESHOLD_POLICY_MINIMUM, NULL);
    self->window =
        g_object_new(ADW_TYPE_WINDOW, "title", _("Perch Chat"), "content", self->leaflet,
                     "default-width", 960, "default-height", 740, "height-request", 360, NULL);
    g_autoptr(GMenuModel) menu = add_actions(self);
    self->content = content_new(self, menu);
    self->sidebar = chat_sidebar_new(self->chat, self->leaflet, show_content, self);
    adw_leaflet_append(self->leaflet, self->sidebar);
    adw_leaflet_page_set_navigatable(
        adw_leaflet_append(self->leaflet, gtk_separator_new(GTK_ORIENTATION_VERTICAL)), false);
    adw_leaflet_append(self->leaflet, self->content);

    shortcut_add(self->leaflet, GTK_PHASE_BUBBLE, "Escape",
                 gtk_callback_action_new(on_escape, self, NULL));
    g_signal_connect_swapped(self->window, "close-request", G_CALLBACK(on_close_request), self);
    model_follow(self->chat->model, self->window, show);
    return self->window;
}
