/* The parts of the chat window. Each follows the chat by itself. */
#pragma once

#include "panel/chat/chat.h"
#include "panel/widgets.h"

/* The widest that the messages, and all that lines up with them, become. */
#define CHAT_COLUMN_WIDTH 780

/* parts.c */

/* A label of one line, which is cut to fit. `class` may be NULL. */
GtkWidget *line_new(const char *text, const char *class);
/* Appends the widgets, which end with NULL, and returns the box. */
GtkWidget *box_of(GtkWidget *box, ...) G_GNUC_NULL_TERMINATED;
GtkWidget *strip_new(int spacing);
GtkWidget *action_button_new(const char *icon, const char *name, const char *action);
/* The hour if the object's "time" is today, or else the date. The caller frees it. */
char *when_of(json_object *object);

/* face.c */

/* The name of the pet that wears it, or else its own. */
const char *character_name(const Chat *chat, const char *character);
/* Of the chosen character. */
GtkWidget *face_new(Chat *chat, int side, bool is_lively);

/* message_view.c */

typedef enum MessagePlace {
    MESSAGE_EARLIER,
    MESSAGE_LAST, /* It can be retried. */
    MESSAGE_COMING,
} MessagePlace;

GtkWidget *message_view_new(Chat *chat, json_object *message);
/* Returns false, and does nothing, if it was made for too different a message. */
bool message_view_show(GtkWidget *widget, json_object *message, MessagePlace place);

/* transcript.c */

GtkWidget *transcript_new(Chat *chat);
void transcript_turn_page(GtkWidget *widget, int direction);

/* attachments.c */

/* A box, to which a button can be added. */
GtkWidget *attachment_chip_new(json_object *attachment, int picture_side);
/* What waits to be sent, and what perch-read said of it. The model announces its changes. */
typedef struct Tray Tray;
Tray *tray_new(Model *model);
GtkWidget *tray_widget(const Tray *tray);
void tray_add_files(Tray *tray, const GSList *files);
void tray_add_picture(Tray *tray, GdkTexture *picture);
void tray_put_back(Tray *tray, json_object *attachments);
/* Empties it. The caller puts the array. */
json_object *tray_take(Tray *tray);
bool tray_is_reading(const Tray *tray);
bool tray_is_empty(const Tray *tray);

/* composer.c */

typedef struct Composer Composer;
Composer *composer_new(Chat *chat);
GtkWidget *composer_widget(const Composer *self);
void composer_focus(const Composer *self);
bool composer_has_draft(const Composer *self);
bool composer_is_reading(const Composer *self);
void composer_choose_files(Composer *self);
/* Files and pictures that are dropped on the widget are attached. */
void composer_accept_drops(Composer *self, GtkWidget *widget);

/* sidebar.c */

/* `chosen` runs with `data` when the user opens a conversation. */
GtkWidget *chat_sidebar_new(Chat *chat, AdwLeaflet *leaflet, void (*chosen)(void *data),
                            void *data);
void chat_sidebar_search(GtkWidget *widget);
/* Returns whether there was one. */
bool chat_sidebar_end_search(GtkWidget *widget);

/* questions.c: dialogs, the first three about the open conversation. */

void ask_for_title(GtkWindow *window, Chat *chat);
void ask_where_to_export(GtkWindow *window, Chat *chat);
void ask_to_delete(GtkWindow *window, Chat *chat);
void ask_to_discard(GtkWindow *window, GCallback discard, void *data);
