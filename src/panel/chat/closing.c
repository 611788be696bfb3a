/* The chat window goes only once its replies and changes have been saved. */
#include "panel/chat/window.h"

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
void chat_closing_continue(ChatWindow *self) {
    const Chat *chat = self->chat;
    if (chat->unsent_count != self->unsent_at_closing || chat->failure) {
        self->is_closing = false;
        gtk_window_present(self->window);
    } else if (!replies_are_running(chat) && chat->changes_running == 0 &&
               !composer_is_reading(self->composer)) {
        g_idle_add(leave, self);
    }
}

static void begin_closing(ChatWindow *self) {
    self->is_closing = true;
    self->unsent_at_closing = self->chat->unsent_count;
    gtk_widget_set_visible(GTK_WIDGET(self->window), false);
    replies_stop(self->chat);
    g_clear_pointer(&self->chat->failure, g_free);
    model_announce(self->chat->model);
}

gboolean chat_closing_request(ChatWindow *self) {
    if (composer_has_draft(self->composer)) {
        ask_to_discard(self->window, G_CALLBACK(begin_closing), self);
    } else {
        begin_closing(self);
    }
    return true;
}
