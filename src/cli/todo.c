/* perch todo. A pet that has the module is asked, so that it knows at once; else it edits the file.
 */
#include <string.h>

#include "cli/cli.h"
#include "ipc/client.h"
#include "ipc/fields.h"
#include "store/activation.h"
#include "store/config.h"
#include "store/todo_order.h"

static const struct {
    int least;
    int most;
    const char *outcome;
} FORMS[TODO_ACTION_COUNT] = {
    [TODO_LIST] = {0, 0},
    [TODO_ADD] = {1, G_MAXINT, N_("Added")},
    [TODO_DONE] = {1, 1, N_("Done")},
    [TODO_REOPEN] = {1, 1, N_("Reopened")},
    [TODO_REMOVE] = {1, 1, N_("Removed")},
    [TODO_SNOOZE] = {1, 2, N_("Snoozed")},
    [TODO_FOCUS] = {0, 1},
};

static bool read_operands(TodoOrder *order, char **operands) {
    if (order->action == TODO_FOCUS && g_strcmp0(operands[0], "off") == 0) {
        order->minutes = 0;
        return true;
    }
    if (order->action == TODO_ADD || !operands[0]) {
        return true;
    }
    bool has_id = order->action != TODO_FOCUS;
    return (!has_id || cli_parse_int("ID", operands[0], 1, G_MAXINT, &order->id)) &&
           cli_parse_int("MINUTES", operands[has_id], 1, TODO_MOST_MINUTES, &order->minutes);
}

static json_object *ask_pet(const TodoOrder *order, GError **error) {
    json_object *request = ipc_command_new("todo");
    put_text(request, "action", TODO_ACTION_NAMES[order->action]);
    put_text(request, "text", order->text);
    put_text(request, "at", order->at);
    put_bool(request, "daily", order->is_daily);
    put_int(request, "todo", order->id);
    if (order->minutes != TODO_USUAL_MINUTES) {
        put_int(request, "minutes", order->minutes);
    }
    return ipc_call(request, CLI_TIMEOUT_MS, error);
}

static json_object *edit_file(const TodoOrder *order, GError **error) {
    GlobalSettings settings;
    config_load_global(&settings, NULL);
    g_auto(Clock) clock = clock_local(g_get_real_time() / G_USEC_PER_SEC);
    return todo_carry_out(order, &settings.todo, &clock, error);
}

static void print_todo(const char *lead, json_object *todo, const char *if_timeless) {
    const char *when = peek(todo, "due") ? peek_text(todo, "when") : if_timeless;
    cli_print("%s %3d  %s%s%s%s", lead, peek_int(todo, "id"), peek_text(todo, "text"),
              *when ? "  (" : "", when, *when ? ")" : "");
}

static void print_answer(TodoAction action, json_object *answer) {
    json_object *todos = peek(answer, "todos");
    json_object *focus = peek(answer, "focus");
    if (FORMS[action].outcome) {
        /* Whoever typed a time that was not understood must not wait for a reminder. */
        print_todo(_(FORMS[action].outcome), peek(answer, "todo"),
                   action == TODO_ADD ? _("no reminder") : "");
        return;
    }
    for (size_t i = 0; action == TODO_LIST && i < peek_length(todos); i++) {
        json_object *todo = json_object_array_get_idx(todos, i);
        print_todo(json_object_get_boolean(peek(todo, "done")) ? "[x]" : "[ ]", todo, "");
    }
    if (action == TODO_LIST && peek_length(todos) == 0) {
        cli_print("%s", _("Nothing to do. Try `perch todo add call Sam 3pm`."));
    }
    if (focus) {
        cli_print(_("Focusing until %s"), peek_text(focus, "when"));
    } else if (action == TODO_FOCUS) {
        cli_print("%s", _("The focus timer is off"));
    }
}

static void warn_that_nothing_reminds(void) {
    g_auto(GStrv) enabled = activation_load(NULL);
    cli_warn("%s", activation_allows(MODULES, enabled, "todo")
                       ? _("saved, but only a running pet reminds you; start it with `perch`")
                       : _("saved, but nothing reminds you until `perch module enable todo`"));
}

static int carry_out(const TodoOrder *order, bool prints_json) {
    g_autoptr(GError) error = NULL;
    g_autoptr(json_object) status = ipc_call(ipc_command_new("status"), CLI_TIMEOUT_MS, NULL);
    bool has_pet = peek(status, "todo") != NULL;
    g_autoptr(json_object) answer = (has_pet ? ask_pet : edit_file)(order, &error);
    if (!answer) {
        return cli_fail("%s", error->message);
    }
    json_object *problems = peek(answer, "problems");
    for (size_t i = 0; i < peek_length(problems); i++) {
        cli_warn("%s", json_object_get_string(json_object_array_get_idx(problems, i)));
    }
    if (prints_json) {
        cli_print_json(answer);
    } else {
        print_answer(order->action, answer);
    }
    if (!has_pet && ((order->action == TODO_ADD && peek(peek(answer, "todo"), "due")) ||
                     (order->action == TODO_FOCUS && order->minutes != 0))) {
        warn_that_nothing_reminds();
    }
    return CLI_DONE;
}

int command_todo(int argc, char **argv) {
    TodoOrder order = {.minutes = TODO_USUAL_MINUTES};
    bool prints_json = false;
    const CliOption options[] = {{"--at", &order.at},
                                 {"--daily", .flag = &order.is_daily},
                                 {"--json", .flag = &prints_json},
                                 {0}};
    if (!cli_parse(&argc, argv, options, 0, G_MAXINT) ||
        !cli_check_choice("ACTION", argv[1], TODO_ACTION_NAMES)) {
        return CLI_WRONG_USAGE;
    }
    while (argv[1] && strcmp(argv[1], TODO_ACTION_NAMES[order.action]) != 0) {
        order.action++;
    }
    char **operands = argv + MIN(argc, 2);
    int count = (int)g_strv_length(operands);
    if (count < FORMS[order.action].least || count > FORMS[order.action].most) {
        return cli_wrong_usage(_("wrong number of arguments after %s"), argv[1]);
    }
    if (order.action != TODO_ADD && (order.at || order.is_daily)) {
        return cli_wrong_usage(_("--at and --daily are only for add"));
    }
    g_autofree char *text = order.action == TODO_ADD ? g_strjoinv(" ", operands) : NULL;
    order.text = text;
    return read_operands(&order, operands) ? carry_out(&order, prints_json) : CLI_WRONG_USAGE;
}
