/* What the chat window shows: a character's conversations, the one that is open, and the replies
 * that are coming. Other threads read and write the files. Every change is announced through the
 * settings' model, which the widgets follow anyway. It lasts as long as the process. */
#pragma once

#include "chat/errand.h"
#include "chat/server.h"
#include "panel/settings/model.h"

typedef struct Chat Chat;

/* It goes on while another conversation is open. */
typedef struct Reply {
    Chat *chat;
    Errand *errand; /* NULL once it has ended. It then stays until the file has been read. */
    char *character;
    char *id;
    json_object *question; /* The user's message, until that is saved. NULL for a retry. */
    json_object *messages; /* The conversation's, with this reply as the last. */
    GString *text;
    GString *reasoning;
    guint show_source;
    char *error;
} Reply;

/* One thread at a time reads a thing, and again if it changed meanwhile. */
typedef struct Reading {
    bool is_running;
    bool is_stale;
    bool is_due;
} Reading;

struct Chat {
    Model *model;
    char *character;
    char *query;
    json_object *list; /* By conversation_list(). NULL until it has been read. */

    char *id;                  /* NULL until the newest has been found. */
    int openings;              /* Counts them. */
    int match;                 /* The message to go to, or -1 for the end. */
    bool is_opening;           /* It has yet to be read. */
    json_object *conversation; /* NULL if it is new or has a problem. */
    char *problem;

    GPtrArray *replies;
    GPtrArray *unsent; /* The user's messages that were not saved, for the composer to take. */
    int unsent_count;  /* Of all that there have been. */
    char *failure;     /* Of the last thing that the user did. */
    char *news;        /* For the window to take, and show briefly. */
    int changes_running;

    Reading listing;
    Reading loading;
    GFileMonitor *monitor;
    guint reread_source;
};

typedef enum ChangeKind {
    CHANGE_RENAME,
    CHANGE_PIN,
    CHANGE_UNPIN,
    CHANGE_EXPORT,
    CHANGE_DELETE,
} ChangeKind;

/* chat.c */

Chat *chat_new(void);
/* With no id, the newest or else a new one. */
void chat_open(Chat *chat, const char *character, const char *id, int match);
void chat_open_new(Chat *chat);
void chat_search(Chat *chat, const char *query);
void chat_reread(Chat *chat);
/* Of the open conversation. `text` is the title, or the file to export to. */
void chat_change(Chat *chat, ChangeKind kind, const char *text);
/* NULL dismisses it. */
void chat_fail(Chat *chat, const char *failure);
/* Of the open conversation, with its reply so far. May be NULL. */
json_object *chat_messages(const Chat *chat);
ChatServer chat_destination(const Chat *chat);
bool chat_is_on(const Chat *chat);

/* reply.c */

/* NULL if that conversation of the character has none. */
Reply *reply_in(const Chat *chat, const char *id);
bool reply_is_running(const Chat *chat);
bool reply_can_start(const Chat *chat);
/* Takes `question`, which is {text, attachments}. NULL answers the last one again. */
void reply_start(Chat *chat, json_object *question);
/* Drops those that have ended, now that the open conversation has been read anew. */
void replies_settle(Chat *chat);
/* These two are about every conversation. */
bool replies_are_running(const Chat *chat);
void replies_stop(Chat *chat);
