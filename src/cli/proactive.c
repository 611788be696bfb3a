/* perch proactive. */
#include "cli/cli.h"
#include "cli/tools.h"
#include "ipc/client.h"
#include "ipc/fields.h"
#include "modules/proactive/allow_list.h"
#include "store/activation.h"
#include "store/config.h"

#define ID "proactive"

typedef enum Action {
    STATUS,
    ALLOW,
    FORBID,
    DRY_RUN,
    AGREE,
    PAUSE,
    RESUME
} Action;

static const char *const ACTIONS[] = {"status", "allow", "forbid", "dry-run",
                                      "agree",  "pause", "resume", NULL};

static ChatServer find_server(GlobalSettings *settings) {
    g_auto(GStrv) enabled = activation_load(NULL);
    config_load_global(settings, NULL);
    return chat_server(settings, remarks_purpose(enabled));
}

static bool change(Action action, const char *operand, GError **error) {
    GlobalSettings settings;
    ChatServer server = find_server(&settings);
    switch (action) {
    case ALLOW:
        return allow_list_add(operand, server.origin, error);
    case FORBID:
        return allow_list_remove(operand, error);
    case AGREE:
        return allow_list_agree(server.origin, error);
    case DRY_RUN:
        return config_set(setting_find(ID ".dry_run"), 0,
                          g_str_equal(operand, "on") ? "true" : "false", error);
    default:
        return config_set(setting_find(ID ".paused"), 0, action == PAUSE ? "true" : "false", error);
    }
}

static void print_status(json_object *data) {
    json_object *names = peek(data, "applications");
    const char *destination = peek_text(data, "destination");
    if (peek_length(names) > 0) {
        cli_print(!peek_int(data, "agreed")
                      ? _("Pictures of these would go to %s. Run `perch proactive agree` to allow "
                          "that:")
                  : peek_int(data, "dry_run")
                      ? _("This is a dry run. Without it, pictures of these would go to %s:")
                      : _("Pictures of these go to %s:"),
                  destination);
    }
    for (size_t i = 0; i < peek_length(names); i++) {
        cli_print("  %s", json_object_get_string(json_object_array_get_idx(names, i)));
    }
    if (peek(data, "state")) {
        cli_print(_("Sent today: %d of %d"), peek_int(data, "count"), peek_int(data, "cap"));
        cli_print("%s", peek_text(data, "note"));
    } else if (peek_length(names) == 0) {
        cli_print(_("No application is allowed, so the pet never looks."));
    }
    if (peek(data, "cause")) {
        cli_print(_("The last look failed. %s"), peek_text(data, "cause"));
    }
}

/* What the files say, and what a running pet adds. */
static int show_status(bool wants_json) {
    g_autoptr(GError) error = NULL;
    g_autofree AllowList *list = g_new(AllowList, 1);
    if (!allow_list_load(list, &error)) {
        return cli_fail("%s", error->message);
    }
    GlobalSettings settings;
    ChatServer server = find_server(&settings);
    g_autoptr(json_object) status = ipc_call(ipc_command_new("status"), CLI_TIMEOUT_MS, NULL);
    g_autoptr(json_object) data =
        peek(status, ID) ? json_object_get(peek(status, ID)) : json_object_new_object();
    json_object *names = put_array(data, "applications");
    for (int i = 0; i < list->count; i++) {
        json_object_array_add(names, json_object_new_string(list->items[i].name));
    }
    put_text(data, "destination", server.destination);
    put_bool(data, "agreed", allow_list_is_for(list, &server));
    put_bool(data, "dry_run", settings.proactive.is_dry_run);
    if (wants_json) {
        cli_print_json(data);
    } else {
        print_status(data);
    }
    return CLI_DONE;
}

int command_proactive(int argc, char **argv) {
    bool wants_json = false;
    const CliOption options[] = {{"--json", .flag = &wants_json}, {0}};
    if (!cli_parse(&argc, argv, options, 0, 2) || !cli_check_choice("ACTION", argv[1], ACTIONS)) {
        return CLI_WRONG_USAGE;
    }
    Action action = STATUS;
    while (argc > 1 && action < RESUME && !g_str_equal(argv[1], ACTIONS[action])) {
        action++;
    }
    bool takes_operand = action >= ALLOW && action <= DRY_RUN;
    if (takes_operand != (argc == 3)) {
        return cli_wrong_usage(_("wrong number of arguments after %s"), ACTIONS[action]);
    }
    if (action == DRY_RUN &&
        !cli_check_choice("dry-run", argv[2], (const char *[]){"on", "off", NULL})) {
        return CLI_WRONG_USAGE;
    }
    if (!tools_check_module(ID)) {
        return CLI_FAILED;
    }
    if (action != STATUS) {
        g_autoptr(GError) error = NULL;
        if (!change(action, argv[2], &error)) {
            return cli_fail("%s", error->message);
        }
        tools_reload_pet(NULL);
        tools_tell_pet(ID, "refresh", NULL);
    }
    return show_status(wants_json);
}
