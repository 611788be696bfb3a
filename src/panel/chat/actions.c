/* What the chat window's keys, buttons and menu do. */
#include "panel/chat/window.h"

#include <glib/gi18n.h>

#include "ipc/fields.h"
#include "panel/toolkit.h"

static void begin_new(ChatWindow *self) {
    chat_open_new(self->chat);
    chat_window_show_content(self);
}

static void search(ChatWindow *self) {
    if (adw_leaflet_get_folded(self->leaflet)) {
        chat_window_show_sidebar(self);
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

/* The keys are caught before the composer, which has its own use for some. */
GMenuModel *chat_actions_add(ChatWindow *self) {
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

void chat_actions_refresh(const ChatWindow *self) {
    for (size_t i = 0; i < G_N_ELEMENTS(ACTIONS); i++) {
        GAction *action = g_action_map_lookup_action(G_ACTION_MAP(self->actions), ACTIONS[i].name);
        g_simple_action_set_enabled(G_SIMPLE_ACTION(action),
                                    !ACTIONS[i].is_possible || ACTIONS[i].is_possible(self->chat));
    }
}
