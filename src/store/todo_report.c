#include "store/todo_report.h"

#include <glib/gi18n.h>

/* Such as "tomorrow 09:00". The caller frees this and the next. */
static char *name_instant(Instant instant, const Clock *clock) {
    g_autofree char *time = clock_format(clock, instant, "%H:%M");
    int days = clock_day_of(clock, instant) - clock_today(clock);
    return days == 0    ? g_strdup_printf(_("today %s"), time)
           : days == 1  ? g_strdup_printf(_("tomorrow %s"), time)
           : days == -1 ? g_strdup_printf(_("yesterday %s"), time)
                        : clock_format(clock, instant, "%a %F %H:%M");
}

/* Its next reminder, or else when it was due. */
static Instant due_of(const Todo *todo, const Clock *clock) {
    Instant rings = todo_rings_at(todo, clock);
    return rings == TODO_NEVER ? todo->due : rings;
}

static bool is_overdue(const Todo *todo, const Clock *clock) {
    Instant due = due_of(todo, clock);
    return !todo_is_done(todo, clock) && due && due <= clock->now;
}

static char *describe(const Todo *todo, const Clock *clock) {
    Instant due = due_of(todo, clock);
    g_autofree char *name = due ? name_instant(due, clock) : NULL;
    return !due                         ? NULL
           : is_overdue(todo, clock)    ? g_strdup_printf(_("overdue since %s"), name)
           : due == todo->snoozed_until ? g_strdup_printf(_("snoozed until %s"), name)
           : todo->is_daily             ? g_strdup_printf(_("daily, next %s"), name)
                                        : g_steal_pointer(&name);
}

/* Takes `text`. NULL is null. */
static void add_text(json_object *object, const char *key, char *text) {
    put_text(object, key, text);
    g_free(text);
}

static void add_times(json_object *object, const char *key, Instant instant, char *words,
                      const Clock *clock) {
    add_text(object, key, clock_format(clock, instant, "%FT%T%:z"));
    add_text(object, "when", words);
}

json_object *todo_report(const Todo *todo, const Clock *clock) {
    json_object *report = json_object_new_object();
    put_int(report, "id", todo->id);
    add_text(report, "text", g_strdup(todo->text));
    add_times(report, "due", due_of(todo, clock), describe(todo, clock), clock);
    put_bool(report, "daily", todo->is_daily);
    put_bool(report, "done", todo_is_done(todo, clock));
    put_bool(report, "overdue", is_overdue(todo, clock));
    return report;
}

static Instant rank_of(const Todo *todo, const Clock *clock) {
    Instant due = due_of(todo, clock);
    return todo_is_done(todo, clock) ? TODO_NEVER : due ? due : TODO_NEVER - 1;
}

static int compare(const void *a, const void *b, void *clock) {
    return (rank_of(a, clock) > rank_of(b, clock)) - (rank_of(a, clock) < rank_of(b, clock));
}

json_object *todo_report_list(const TodoList *list, const Clock *clock) {
    json_object *report = json_object_new_object();
    json_object *todos = json_object_new_array();
    json_object *focus = list->focus_ends > clock->now ? json_object_new_object() : NULL;
    g_autoptr(GArray) sorted = g_array_copy(list->todos);
    g_array_sort_with_data(sorted, compare, (void *)clock);
    FOR_EACH_TODO (todo, sorted) {
        json_object_array_add(todos, todo_report(todo, clock));
    }
    if (focus) {
        add_times(focus, "ends", list->focus_ends, name_instant(list->focus_ends, clock), clock);
    }
    json_object_object_add(report, "todos", todos);
    json_object_object_add(report, "focus", focus);
    return report;
}
