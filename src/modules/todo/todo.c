/* To-dos and the focus timer. The file is the truth, and it sleeps until that has news. */
#include "modules/todo/todo.h"

#include <glib/gi18n.h>
#include <gmodule.h>

#include "ipc/fields.h"

static void on_change(void *state) {
    Todos *todos = state;
    todos->is_stale = true;
    todos->host->redraw(todos->host);
}

static void *start(ModuleHost *host, GError **error G_GNUC_UNUSED) {
    Todos *todos = g_new(Todos, 1);
    *todos = (Todos){
        host,
        watch_new(on_change, todos),
        todo_list_new(),
        .problems = g_ptr_array_new(),
        .next_news = TODO_NEVER,
        .is_stale = true,
        .cards = g_ptr_array_new_with_free_func(g_free),
        .missed = g_array_new(false, false, sizeof(Todo)),
    };
    return todos;
}

static void stop(void *state) {
    g_autofree Todos *todos = state;
    herald_withdraw_all(todos);
    watch_free(todos->watch);
    todo_list_free(todos->list);
    json_object_put(todos->report);
    g_ptr_array_unref(todos->problems);
    g_ptr_array_unref(todos->cards);
    g_array_unref(todos->missed);
}

static Time next_alarm(void *state) {
    const Todos *todos = state;
    return todos->rounds_out > 0 || todos->next_news == TODO_NEVER ? TIME_NEVER
                                                                   : SECONDS(todos->next_news);
}

static void update(void *state) {
    Todos *todos = state;
    ModuleHost *host = todos->host;
    if (todos->rounds_out == 0 &&
        (todos->is_stale || todos->settings_serial != host->settings_serial ||
         host->wall_clock(host) >= next_alarm(todos))) {
        round_begin(todos, NULL, NULL);
    }
}

static bool take_request(void *state, IpcRequest *request, GError **error) {
    json_object *body = ipc_request_body(request);
    int action = TODO_LIST;
    if (!ipc_field_choice(body, "action", IPC_OPTIONAL, TODO_ACTION_NAMES, TODO_ACTION_COUNT,
                          &action, error)) {
        return false;
    }
    TodoOrder order = {action, .minutes = TODO_USUAL_MINUTES};
    bool names_one = action != TODO_LIST && action != TODO_ADD && action != TODO_FOCUS;
    if (!ipc_field_text(body, "text", action == TODO_ADD ? IPC_REQUIRED : IPC_OPTIONAL,
                        TODO_TEXT_CHARACTERS, &order.text, error) ||
        !ipc_field_text(body, "at", IPC_OPTIONAL, TODO_TEXT_CHARACTERS, &order.at, error) ||
        !ipc_field_bool(body, "daily", IPC_OPTIONAL, &order.is_daily, error) ||
        !ipc_field_int(body, "todo", names_one ? IPC_REQUIRED : IPC_OPTIONAL, 0, G_MAXINT,
                       &order.id, error) ||
        !ipc_field_int(body, "minutes", IPC_OPTIONAL, action == TODO_SNOOZE, TODO_MOST_MINUTES,
                       &order.minutes, error)) {
        return false;
    }
    round_begin(state, &order, request);
    return true;
}

static void report(void *state, json_object *status) {
    const Todos *todos = state;
    json_object *all = peek(todos->report, "todos");
    json_object *own = put_object(status, "todo");
    json_object *next = NULL;
    int open = 0;
    for (size_t i = 0; i < peek_length(all); i++) {
        json_object *todo = json_object_array_get_idx(all, i);
        bool is_open = !json_object_get_boolean(peek(todo, "done"));
        open += is_open;
        if (!next && is_open && peek(todo, "due")) {
            next = todo;
        }
    }
    put_int(own, "open", open);
    put_text(own, "next", json_object_get_string(peek(next, "text")));
    put_text(own, "due", json_object_get_string(peek(next, "due")));
    put_text(own, "focus_ends", json_object_get_string(peek(peek(todos->report, "focus"), "ends")));
}

static void list_problems(void *state, GPtrArray *problems) {
    problems_copy(problems, ((Todos *)state)->problems);
}

static void show_list(void *state, int value G_GNUC_UNUSED) {
    ModuleHost *host = ((Todos *)state)->host;
    host->open_settings(host, PAGE_NAMES[PAGE_TODO]);
}

static void set_focus(void *state, int minutes) {
    round_begin(state, &(TodoOrder){TODO_FOCUS, .minutes = minutes}, NULL);
}

static EntryState only_if_a_change(void *state, int minutes) {
    bool is_running = ((Todos *)state)->list->focus_ends != 0;
    return is_running == (minutes == 0) ? ENTRY_READY : ENTRY_ABSENT;
}

static const MenuEntry MENU[] = {
    MENU_EVERYDAY,
    {"todo", "everyday", N_("To-dos"), "todo", 0, show_list},
    {"todo.focus", "everyday", N_("Focus"), "timer", TODO_USUAL_MINUTES, set_focus,
     only_if_a_change},
    {"todo.focus_off", "everyday", N_("End focus"), "timer", 0, set_focus, only_if_a_change},
    {0},
};

G_MODULE_EXPORT const Module PERCH_MODULE = {
    PERCH_VERSION,
    start,
    stop,
    .update = update,
    .next_alarm = next_alarm,
    .request = take_request,
    .report = report,
    .menu = MENU,
    .list_problems = list_problems,
};
