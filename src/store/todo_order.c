#include "store/todo_order.h"

#include <glib/gi18n.h>

#include "store/document.h"
#include "store/todo_file.h"
#include "store/todo_report.h"

const char *const TODO_ACTION_NAMES[TODO_ACTION_COUNT + 1] = {"list",   "add",    "done", "reopen",
                                                              "remove", "snooze", "focus"};

typedef struct Errand {
    const TodoOrder *order;
    const TodoSettings *settings;
    const Clock *clock;
    Todo subject; /* As it is afterwards. */
} Errand;

static bool refuse(const char *reason, GError **error) {
    g_set_error_literal(error, STORE_ERROR, 0, reason);
    return false;
}

static bool add(TodoList *list, Errand *errand, GError **error) {
    const TodoOrder *order = errand->order;
    if (!g_utf8_validate(order->text, -1, NULL) ||
        (order->at && !g_utf8_validate(order->at, -1, NULL))) {
        return refuse(_("a to-do must be UTF-8 text"), error);
    }
    g_autofree char *line = g_strstrip(g_strdelimit(g_strdup(order->text), "\t\r\n", ' '));
    if (g_utf8_strlen(line, -1) > TODO_TEXT_CHARACTERS ||
        (order->at && g_utf8_strlen(order->at, -1) > TODO_TEXT_CHARACTERS)) {
        g_set_error(error, STORE_ERROR, 0, _("a to-do may have at most %d characters"),
                    TODO_TEXT_CHARACTERS);
        return false;
    }
    When when = {.is_daily = order->is_daily};
    g_autofree char *text =
        order->at ? g_strdup(line) : when_take(line, errand->clock, &when, error);
    if (!text || (order->at && !when_parse(order->at, errand->clock, &when, error))) {
        return false;
    }
    if (!*g_strstrip(text)) {
        return refuse(_("say what there is to do, as in \"call Sam 3pm\""), error);
    }
    if (when.is_daily && !when.due) {
        return refuse(_("a daily to-do needs a local time of day, such as 9:00"), error);
    }
    if (list->todos->len >= TODO_MOST) {
        g_set_error(error, STORE_ERROR, 0, _("the list holds at most %d to-dos; remove some"),
                    TODO_MOST);
        return false;
    }
    errand->subject = *todo_add(list, text, when, errand->clock,
                                errand->settings->warning_minutes * MINUTE_SECONDS);
    return true;
}

static int seconds_of(const TodoOrder *order, int usual_minutes) {
    return (order->minutes == TODO_USUAL_MINUTES ? usual_minutes : order->minutes) * MINUTE_SECONDS;
}

static bool change(TodoList *list, Errand *errand, GError **error) {
    const TodoOrder *order = errand->order;
    Todo *todo = todo_find(list, order->id);
    if (!todo) {
        g_set_error(error, STORE_ERROR, 0,
                    _("there is no to-do %d; `perch todo list` shows their numbers"), order->id);
        return false;
    }
    if (order->action == TODO_SNOOZE && todo->is_done) {
        return refuse(_("that to-do is done; reopen it first"), error);
    }
    if (order->action == TODO_DONE) {
        todo_finish(todo, errand->clock, order->answers);
    } else if (order->action == TODO_REOPEN) {
        todo_reopen(todo, errand->clock);
    } else if (order->action == TODO_SNOOZE) {
        todo_snooze(todo, errand->clock, seconds_of(order, errand->settings->snooze_minutes));
    }
    errand->subject = *todo;
    if (order->action == TODO_REMOVE) {
        g_array_remove_index(list->todos, todo - (Todo *)list->todos->data);
    }
    return true;
}

static bool edit(TodoList *list, void *data, GError **error) {
    Errand *errand = data;
    if (errand->order->action == TODO_FOCUS) {
        int seconds = seconds_of(errand->order, errand->settings->focus_minutes);
        list->focus_ends = seconds ? errand->clock->now + seconds : 0;
        return true;
    }
    return (errand->order->action == TODO_ADD ? add : change)(list, errand, error);
}

json_object *todo_carry_out(const TodoOrder *order, const TodoSettings *settings,
                            const Clock *clock, GError **error) {
    Errand errand = {order, settings, clock};
    if (order->action != TODO_LIST && !todo_file_edit(clock, edit, &errand, error)) {
        return NULL;
    }
    g_autoptr(GPtrArray) problems = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(TodoList) list = todo_file_load(clock, problems);
    json_object *answer = todo_report_list(list, clock);
    json_object *lines = json_object_new_array();
    for (guint i = 0; i < problems->len; i++) {
        json_object_array_add(lines, json_object_new_string(problems->pdata[i]));
    }
    json_object_object_add(answer, "problems", lines);
    if (errand.subject.id) {
        json_object_object_add(answer, "todo", todo_report(&errand.subject, clock));
    }
    return answer;
}
