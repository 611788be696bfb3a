/* What the parts of the to-do module share. */
#pragma once

#include "modules/module.h"
#include "store/todo_order.h"

typedef struct Watch Watch;

typedef struct Todos {
    ModuleHost *host;
    Watch *watch;
    TodoList *list; /* As it was at the last round, like the next three. */
    json_object *report;
    GPtrArray *problems;
    Instant next_news;
    int settings_serial;
    bool is_stale;
    int rounds_out;
    Instant told_unsaved; /* The disk thread's. News up to then was told, but could not be saved. */
    GPtrArray *cards;
    int missed_card;    /* A prompt's id, or 0. */
    GArray *missed;     /* The to-dos that it names. */
    Instant sits_until; /* The end of the focus timer that is acted out, or 0. */
} Todos;

/* round.c */

/* On the disk's thread: carries out the order, if any, and takes the news. Then tells it, and
 * answers the request, if any, whose texts the order may point into. */
void round_begin(Todos *todos, const TodoOrder *order, IpcRequest *request);

/* herald.c: what the pet says and does. */

/* `minutes` has one for each of the news' `soon`. `trouble` may be NULL. */
void herald_tell(Todos *todos, const TodoNews *news, const GArray *minutes, const char *trouble);
/* Sits through the focus timer, and takes down the cards that are settled. */
void herald_follow_list(Todos *todos);
void herald_withdraw_all(Todos *todos);

/* watch.c: calls `changed` when the file or the time zone has. */

Watch *watch_new(void (*changed)(void *data), void *data);
void watch_free(Watch *watch);
