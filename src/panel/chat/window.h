/* What the files of the chat window itself share. */
#pragma once

#include "panel/chat/parts.h"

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

/* window.c */

void chat_window_show_content(ChatWindow *self);
void chat_window_show_sidebar(ChatWindow *self);

/* style.c */

extern const char CHAT_STYLE[];

/* actions.c */

/* Returns the menu. */
GMenuModel *chat_actions_add(ChatWindow *self);
/* Enables those that are possible now. */
void chat_actions_refresh(const ChatWindow *self);

/* closing.c */

/* For "close-request". It asks about a draft, and always keeps the window for now. */
gboolean chat_closing_request(ChatWindow *self);
/* After each change while `is_closing`, which it clears if there is something to say. */
void chat_closing_continue(ChatWindow *self);
