/* News is saved as told before it is told, so that no restart tells it again. */
#include "modules/todo/todo.h"

#include <glib/gi18n.h>

#include "store/stored_file.h"
#include "store/todo_file.h"
#include "store/todo_report.h"

typedef struct Round {
    Todos *todos;
    TodoSettings settings;
    Clock clock;
    bool has_order;
    TodoOrder order;
    IpcRequest *request;

    json_object *answer;
    GError *refusal;
    TodoList *list;
    json_object *report;
    GPtrArray *problems;
    TodoNews news;
    GArray *minutes;
    Instant next_news;
    bool is_unsaved;
} Round;

static int warning_of(const Round *round) {
    return round->settings.warning_minutes * MINUTE_SECONDS;
}

static bool take_news(TodoList *list, void *data, GError **error G_GNUC_UNUSED) {
    Round *round = data;
    Clock then = {round->todos->told_unsaved, round->clock.zone};
    if (then.now) {
        TodoNews told = todo_take_news(list, &then, warning_of(round));
        todo_news_clear(&told);
    }
    todo_news_clear(&round->news);
    round->news = todo_take_news(list, &round->clock, warning_of(round));
    return true;
}

static void save_news(Round *round) {
    g_autoptr(GError) error = NULL;
    todo_file_edit(&round->clock, take_news, round, &error);
    g_clear_pointer(&round->list, todo_list_free);
    round->list = todo_file_load(&round->clock, NULL);
    if (error) {
        take_news(round->list, round, NULL);
        g_ptr_array_add(round->problems,
                        g_strdup_printf(_("to-dos are not saved: %s"), error->message));
    }
    round->is_unsaved = error != NULL;
    round->todos->told_unsaved = error ? round->clock.now : 0;
}

static void work(void *job) {
    Round *round = job;
    const Clock *clock = &round->clock;
    round->clock = clock_local(clock->now);
    if (round->has_order) {
        round->answer = todo_carry_out(&round->order, &round->settings, clock, &round->refusal);
    }
    round->list = todo_file_load(clock, round->problems);
    if (todo_next_news(round->list, clock, warning_of(round)) <= clock->now) {
        save_news(round);
    } else {
        round->news = todo_take_news(round->list, clock, warning_of(round));
    }
    FOR_EACH_TODO (todo, round->news.soon) {
        Instant left = todo_rings_at(todo, clock) - clock->now;
        int minutes = (int)MAX(1, (left + MINUTE_SECONDS / 2) / MINUTE_SECONDS);
        g_array_append_val(round->minutes, minutes);
    }
    round->next_news = todo_next_news(round->list, clock, warning_of(round));
    if (round->is_unsaved) {
        round->next_news = MIN(round->next_news, clock->now + STORED_FILE_RETRY_SECONDS);
    }
    round->report = todo_report_list(round->list, clock);
    clock_clear(&round->clock);
}

/* What the user has not heard of yet, or NULL. */
static const char *find_trouble(const Round *round) {
    if (round->refusal && !round->request) {
        return round->refusal->message;
    }
    for (guint i = round->problems->len; i-- > 0;) {
        const char *problem = round->problems->pdata[i];
        if (!g_ptr_array_find_with_equal_func(round->todos->problems, problem, g_str_equal, NULL)) {
            return problem;
        }
    }
    return NULL;
}

static void finish(void *job) {
    g_autofree Round *round = job;
    Todos *todos = round->todos;
    const char *trouble = find_trouble(round);
    todo_list_free(todos->list);
    json_object_put(todos->report);
    g_ptr_array_unref(todos->problems);
    todos->list = round->list;
    todos->report = round->report;
    todos->problems = round->problems;
    todos->next_news = round->next_news;
    todos->rounds_out--;
    herald_follow_list(todos);
    herald_tell(todos, &round->news, round->minutes, trouble);
    if (round->request && round->answer) {
        ipc_request_reply(round->request, g_steal_pointer(&round->answer));
    } else if (round->request) {
        ipc_request_fail(round->request, "%s", round->refusal->message);
    }
    json_object_put(round->answer);
    g_clear_error(&round->refusal);
    g_array_unref(round->minutes);
    todo_news_clear(&round->news);
    todos->host->redraw(todos->host);
}

void round_begin(Todos *todos, const TodoOrder *order, IpcRequest *request) {
    ModuleHost *host = todos->host;
    Round round = {
        todos,
        host->settings->todo,
        {host->wall_clock(host) / SECONDS(1)},
        order != NULL,
        order ? *order : (TodoOrder){0},
        request,
        .problems = g_ptr_array_new_with_free_func(g_free),
        .minutes = g_array_new(false, false, sizeof(int)),
    };
    todos->is_stale = false;
    todos->settings_serial = host->settings_serial;
    todos->rounds_out++;
    host->run_job(host, work, finish, g_memdup2(&round, sizeof round));
}
