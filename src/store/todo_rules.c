#include "store/todo_rules.h"

/* For this long a tick is for the reminder before it, though midnight has passed. */
#define RECENTLY (6 * HOUR_SECONDS)

static GArray *todos_new(void) {
    return g_array_new(false, true, sizeof(Todo));
}

TodoList *todo_list_new(void) {
    return g_memdup2(&(TodoList){todos_new()}, sizeof(TodoList));
}

void todo_list_free(TodoList *list) {
    g_array_unref(list->todos);
    g_free(list);
}

Todo *todo_find(const TodoList *list, int id) {
    FOR_EACH_TODO (todo, list->todos) {
        if (todo->id == id) {
            return todo;
        }
    }
    return NULL;
}

Todo *todo_add(TodoList *list, const char *text, When when, const Clock *clock, int warning) {
    Todo todo = {++list->last_id,
                 .is_daily = when.is_daily,
                 .due = when.is_daily ? 0 : when.due,
                 .day = when.day,
                 .minute = when.minute,
                 .has_warned = when.due && when.due - warning <= clock->now};
    g_strlcpy(todo.text, text, sizeof todo.text);
    g_array_append_val(list->todos, todo);
    return todo_find(list, todo.id);
}

bool todo_is_done(const Todo *todo, const Clock *clock) {
    return todo->is_daily ? todo->done_on == clock_today(clock) : todo->is_done;
}

bool todo_awaits_answer(const Todo *todo) {
    return todo->has_rung && !todo->is_done && !todo->snoozed_until;
}

/* Leaving any snooze aside. */
static Instant planned_for(const Todo *todo, const Clock *clock) {
    return todo->is_daily ? clock_instant(clock, todo->day, todo->minute)
           : todo->due && !todo->has_rung && !todo->is_done ? todo->due
                                                            : TODO_NEVER;
}

Instant todo_rings_at(const Todo *todo, const Clock *clock) {
    bool is_snoozed = todo->snoozed_until && !todo->is_done;
    return MIN(planned_for(todo, clock), is_snoozed ? todo->snoozed_until : TODO_NEVER);
}

static Instant warns_at(const Todo *todo, const Clock *clock, int warning) {
    Instant planned = planned_for(todo, clock);
    return planned == TODO_NEVER || todo->has_warned ? TODO_NEVER : planned - warning;
}

static void move_on_to(Todo *todo, Day day) {
    if (todo->is_daily && day > todo->day) {
        todo->day = day;
        todo->has_warned = false;
    }
}

void todo_finish(Todo *todo, const Clock *clock, bool answers) {
    todo->snoozed_until = 0;
    if (!todo->is_daily) {
        todo->is_done = true;
        return;
    }
    Instant since = clock->now - clock_instant(clock, todo->day - 1, todo->minute);
    bool is_for_last = todo->has_rung && (answers || since < RECENTLY);
    todo->done_on = is_for_last ? todo->day - 1 : clock_today(clock);
    todo->has_rung = false;
    move_on_to(todo, todo->done_on + 1);
}

void todo_reopen(Todo *todo, const Clock *clock) {
    if (todo->is_daily && todo_is_done(todo, clock)) {
        todo->day = MIN(todo->day, clock_next_day_at(clock, todo->minute));
    }
    todo->is_done = false;
    todo->done_on = 0;
}

void todo_snooze(Todo *todo, const Clock *clock, int seconds) {
    Instant from = todo->snoozed_until;
    if (!todo->has_rung && planned_for(todo, clock) != TODO_NEVER) {
        from = planned_for(todo, clock);
        move_on_to(todo, todo->day + 1);
    }
    todo->has_rung = true;
    todo->snoozed_until = MAX(from, clock->now) + seconds;
}

static void ring(Todo *todo, const Clock *clock, TodoNews *news) {
    Instant latest = todo->snoozed_until <= clock->now ? todo->snoozed_until : 0;
    if (planned_for(todo, clock) <= clock->now) {
        /* Of several days that went by, only the last counts. */
        move_on_to(todo, MAX(todo->day + 1, clock_next_day_at(clock, todo->minute)));
        Instant planned =
            todo->is_daily ? clock_instant(clock, todo->day - 1, todo->minute) : todo->due;
        latest = MAX(latest, planned);
    }
    todo->has_rung = true;
    todo->snoozed_until = 0;
    g_array_append_vals(clock->now - latest > TODO_GRACE ? news->missed : news->due, todo, 1);
}

TodoNews todo_take_news(TodoList *list, const Clock *clock, int warning) {
    TodoNews news = {todos_new(), todos_new(), todos_new(),
                     list->focus_ends && list->focus_ends <= clock->now};
    list->focus_ends = news.has_focus_ended ? 0 : list->focus_ends;
    FOR_EACH_TODO (todo, list->todos) {
        if (todo_rings_at(todo, clock) <= clock->now) {
            ring(todo, clock, &news);
        }
        if (warns_at(todo, clock, warning) <= clock->now) {
            todo->has_warned = true;
            g_array_append_vals(news.soon, todo, 1);
        }
    }
    return news;
}

void todo_news_clear(TodoNews *news) {
    g_clear_pointer(&news->soon, g_array_unref);
    g_clear_pointer(&news->due, g_array_unref);
    g_clear_pointer(&news->missed, g_array_unref);
}

Instant todo_next_news(const TodoList *list, const Clock *clock, int warning) {
    Instant next = list->focus_ends ? list->focus_ends : TODO_NEVER;
    FOR_EACH_TODO (todo, list->todos) {
        Instant first = MIN(todo_rings_at(todo, clock), warns_at(todo, clock, warning));
        next = MIN(next, first);
    }
    return next;
}
