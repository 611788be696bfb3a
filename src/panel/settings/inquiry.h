/* One action of perch-talk's, on behalf of a row, which shows its spinner and its failure. */
#pragma once

#include "chat/errand.h"
#include "chat/server.h"
#include "panel/settings/model.h"
#include "panel/settings/row.h"

typedef struct Inquiry Inquiry;

/* What the rows about one server share. */
typedef struct ServerView {
    Model *model;
    ChatPurpose purpose;
    GtkWidget *key_entry; /* A key that is still in it is saved before anything is asked. */
    Inquiry *key_saving;
} ServerView;

struct Inquiry {
    ServerView *view;
    Row *row;
    const char *action;
    /* With NULL when it fails, and when what it told no longer holds. May be NULL. */
    void (*answered)(Inquiry *inquiry, json_object *result);
    void *data;
    bool is_of_the_model; /* Another model makes its answer stale, as another server does. */
    bool is_of_the_key;   /* It never leaves the machine. */

    GtkWidget *spinner;
    Errand *errand;
    bool is_wanted;
    char *subject; /* The server that it is about. */
};

ChatServer server_view_now(const ServerView *view);

/* It lives as long as its row. Fill in the fields above `spinner`. */
Inquiry *inquiry_add(Inquiry inquiry);
/* It starts once the settings that the user sees have been saved. */
void inquiry_want(Inquiry *inquiry);
/* Adds a button that wants it. */
GtkWidget *inquiry_add_button(Inquiry *inquiry, const char *label);

/* key_row.c. It must come before any other inquiry is wanted. */
GtkWidget *key_row_new(ServerView *view);
/* model_chooser.c. A choice is typed into `entry`. */
GtkWidget *model_chooser_new(ServerView *view, GtkWidget *entry);
