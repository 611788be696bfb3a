/* perch festival. */
#include <string.h>

#include "cli/cli.h"
#include "ipc/client.h"
#include "ipc/fields.h"

static void print_day(json_object *day) {
    const char *name = peek_text(day, "name");
    const char *date = peek_text(day, "date");
    g_autofree char *line = !*date ? g_strdup(name)
                            : json_object_get_boolean(peek(day, "lunar"))
                                ? g_strdup_printf(_("%s (yours, lunar %s)"), name, date)
                                : g_strdup_printf(_("%s (yours)"), name);
    cli_print("%s  %s", peek_text(day, "day"), line);
}

int command_festival(int argc, char **argv) {
    bool is_lunar = false;
    bool wants_json = false;
    const CliOption options[] = {
        {"--lunar", .flag = &is_lunar}, {"--json", .flag = &wants_json}, {0}};
    if (!cli_parse(&argc, argv, options, 0, 3) ||
        !cli_check_choice("ACTION", argv[1], (const char *[]){"list", "add", "remove", NULL})) {
        return CLI_WRONG_USAGE;
    }
    const char *action = argc > 1 ? argv[1] : "list";
    int operands = strcmp(action, "add") == 0 ? 2 : strcmp(action, "remove") == 0;
    if (argc > 1 && argc != 2 + operands) {
        return cli_wrong_usage(_("wrong number of arguments after %s"), action);
    }
    json_object *request = ipc_command_new("festival");
    put_text(request, "action", action);
    put_text(request, "name", operands > 0 ? argv[argc - 1] : NULL);
    put_text(request, "date", operands > 1 ? argv[2] : NULL);
    put_bool(request, "lunar", is_lunar);
    g_autoptr(GError) error = NULL;
    g_autoptr(json_object) reply = ipc_call(request, CLI_TIMEOUT_MS, &error);
    if (!reply) {
        return cli_fail("%s", error->message);
    }
    json_object *days = peek(reply, "days");
    if (wants_json) {
        cli_print_json(days);
    }
    for (size_t i = 0; !wants_json && i < peek_length(days); i++) {
        print_day(json_object_array_get_idx(days, i));
    }
    return CLI_DONE;
}
