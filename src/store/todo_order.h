/* What a user can do to the to-dos, the same from the command, the window and the pet. */
#pragma once

#include "store/settings.h"
#include "store/todo_rules.h"
#include "json/members.h"

#define TODO_MOST_MINUTES 1440
/* In an order, for as many as the settings say. */
#define TODO_USUAL_MINUTES (-1)

typedef enum TodoAction {
    TODO_LIST,
    TODO_ADD,
    TODO_DONE,
    TODO_REOPEN,
    TODO_REMOVE,
    TODO_SNOOZE,
    TODO_FOCUS,
    TODO_ACTION_COUNT,
} TodoAction;

/* It ends with NULL. */
extern const char *const TODO_ACTION_NAMES[TODO_ACTION_COUNT + 1];

typedef struct TodoOrder {
    TodoAction action;
    const char *text;
    const char *at; /* NULL looks for a time in the text. */
    bool is_daily;
    int id;
    int minutes;  /* 0 ends the focus timer. */
    bool answers; /* It comes from a reminder's card. */
} TodoOrder;

/* Touches the disk. Returns the answer that docs/todo.md describes, which the caller puts, or NULL
 * with an error. */
json_object *todo_carry_out(const TodoOrder *order, const TodoSettings *settings,
                            const Clock *clock, GError **error);
