/* When a to-do reminds, and what Done and Snooze do to it. It reads no clock and no file.
 *
 * One that comes once is due at an instant. A daily one is due on a date at a local time, and its
 * date only moves on, so that no change of clock or zone brings a reminder back. */
#pragma once

#include "store/todo_when.h"

#define TODO_MOST 500
#define TODO_TEXT_CHARACTERS 200
/* A reminder that is later than this is missed. */
#define TODO_GRACE (5 * MINUTE_SECONDS)
#define TODO_NEVER G_MAXINT64

typedef struct Todo {
    int id;
    char text[TODO_TEXT_CHARACTERS * 4 + 1];
    bool is_daily;
    Instant due; /* These two are for one that comes once, */
    bool is_done;
    Day day; /* and these for a daily one: its next reminder, and the day last ticked off. */
    int minute;
    Day done_on;
    bool has_warned;
    bool has_rung; /* For a daily one, since it was last done. */
    Instant snoozed_until;
    int place; /* In the file's list, from 1; or 0 if it is new. */
} Todo;

typedef struct TodoList {
    GArray *todos;
    int last_id;
    Instant focus_ends;
} TodoList;

#define FOR_EACH_TODO(todo, array)                                                                 \
    for (Todo * (todo) = (Todo *)(array)->data;                                                    \
         (todo) && (todo) < (Todo *)(array)->data + (array)->len; (todo)++)

/* What there is to tell. Its arrays hold copies. */
typedef struct TodoNews {
    GArray *soon;
    GArray *due;
    GArray *missed;
    bool has_focus_ended;
} TodoNews;

TodoList *todo_list_new(void);
void todo_list_free(TodoList *list);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TodoList, todo_list_free)
/* NULL if there is none. */
Todo *todo_find(const TodoList *list, int id);
/* `warning` is how long before it is due a to-do is mentioned, in seconds. */
Todo *todo_add(TodoList *list, const char *text, When when, const Clock *clock, int warning);

bool todo_is_done(const Todo *todo, const Clock *clock);
/* It has rung, and has been neither done nor snoozed. */
bool todo_awaits_answer(const Todo *todo);
/* Of its next reminder, or TODO_NEVER. */
Instant todo_rings_at(const Todo *todo, const Clock *clock);

/* A daily one is done for the reminder that this `answers`, or else for today. */
void todo_finish(Todo *todo, const Clock *clock, bool answers);
void todo_reopen(Todo *todo, const Clock *clock);
/* Puts off the reminder that is to come, or brings back one that has rung. */
void todo_snooze(Todo *todo, const Clock *clock, int seconds);

/* Marks all that has come due as told, and returns it. */
TodoNews todo_take_news(TodoList *list, const Clock *clock, int warning);
void todo_news_clear(TodoNews *news);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TodoNews, todo_news_clear)
/* When there will next be news, or TODO_NEVER. */
Instant todo_next_news(const TodoList *list, const Clock *clock, int warning);
