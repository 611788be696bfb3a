/* perch quick_launch. */
#include <string.h>

#include "cli/action.h"
#include "cli/cli.h"
#include "cli/tools.h"
#include "ipc/fields.h"
#include "ipc/text.h"
#include "store/launch_list.h"

#define ID "quick_launch"
/* GLib would take the host in "localhost:3000" for a scheme. */
#define HOST_AND_PORT "^(localhost|[\\w-]+(\\.[\\w-]+)+):[0-9]+([/?#]|$)"

typedef struct Call {
    LaunchList list;
    char **operands;
    const char *name;
    bool wants_json;
} Call;

/* NULL after it has printed the failure. */
static json_object *ask_launcher(const char *action, const char *target) {
    g_autoptr(GError) error = NULL;
    g_autofree char *program = cli_find_program("perch-launch", &error);
    g_autofree char *output = NULL;
    const char *argv[] = {program, action, target, NULL};
    if (!program || !g_spawn_sync(NULL, (char **)argv, NULL, G_SPAWN_DEFAULT, NULL, NULL, &output,
                                  NULL, NULL, &error)) {
        cli_fail("%s", error->message);
        return NULL;
    }
    g_autoptr(json_object) answer = ipc_parse(output, strlen(output), G_MAXSIZE, NULL);
    if (!answer || peek(answer, "error")) {
        cli_fail("%s", answer ? peek_text(answer, "error") : _("perch-launch gave no answer"));
        return NULL;
    }
    return g_steal_pointer(&answer);
}

/* A word that is neither a file nor a link is an application's id. */
static char *target_of(const char *given) {
    bool is_file = g_file_test(given, G_FILE_TEST_EXISTS);
    if (!is_file && g_regex_match_simple(HOST_AND_PORT, given, 0, 0)) {
        return g_strconcat("http://", given, NULL);
    }
    if (!is_file && launch_kind_of(given) == LAUNCH_LINK) {
        return g_strdup(given);
    }
    return is_file || strchr(given, '/')
               ? g_canonicalize_filename(given, NULL)
               : g_strconcat(given, g_str_has_suffix(given, ".desktop") ? "" : ".desktop", NULL);
}

/* By its number or its name. NULL after it has printed the failure. */
static const LaunchItem *find_item(const Call *call) {
    const char *given = call->operands[0];
    guint64 number = 0;
    if (call->list.count > 0 &&
        g_ascii_string_to_unsigned(given, 10, 1, call->list.count, &number, NULL)) {
        return &call->list.items[number - 1];
    }
    const LaunchItem *found = NULL;
    int count = 0;
    for (int i = 0; i < call->list.count; i++) {
        if (g_ascii_strcasecmp(call->list.items[i].name, given) == 0) {
            found = &call->list.items[i];
            count++;
        }
    }
    if (count != 1) {
        cli_fail(count ? _("several things are called \"%s\"; give its number from the list")
                       : _("\"%s\" is not on the list; `perch quick_launch list` shows it"),
                 given);
    }
    return count == 1 ? found : NULL;
}

static int finish(const GError *error) {
    tools_tell_pet(ID, "reload", NULL);
    return error ? cli_fail("%s", error->message) : CLI_DONE;
}

static int add(const Call *call) {
    g_autoptr(GError) error = NULL;
    g_autofree char *target = target_of(call->operands[0]);
    g_autoptr(json_object) answer = ask_launcher("name", target);
    if (!answer) {
        return CLI_FAILED;
    }
    char name[LAUNCH_NAME_BYTES];
    text_fit(name, sizeof name, peek_text(answer, "name"));
    launch_list_add(call->name ? call->name : name, target, &error);
    return finish(error);
}

static int list(const Call *call) {
    g_autoptr(json_object) items = json_object_new_array();
    for (int i = 0; i < call->list.count; i++) {
        const LaunchItem *item = &call->list.items[i];
        json_object *object = append_object(items);
        put_text(object, "name", item->name);
        put_text(object, "kind", LAUNCH_KIND_NAMES[launch_kind_of(item->target)]);
        put_text(object, "target", item->target);
        if (!call->wants_json) {
            cli_print("%2d  %s · %s", i + 1, item->name, item->target);
        }
    }
    if (call->wants_json) {
        cli_print_json(items);
    } else if (call->list.count == 0) {
        cli_print(_("The list is empty. `perch quick_launch add` takes an application, a file or "
                    "a link."));
    }
    return finish(NULL);
}

static int remove_item(const Call *call) {
    g_autoptr(GError) error = NULL;
    const LaunchItem *item = find_item(call);
    if (!item) {
        return CLI_FAILED;
    }
    launch_list_remove(item->target, &error);
    return finish(error);
}

static int move(const Call *call) {
    g_autoptr(GError) error = NULL;
    const LaunchItem *item = find_item(call);
    int place = 0;
    if (!item) {
        return CLI_FAILED;
    }
    if (!cli_parse_int("PLACE", call->operands[1], 1, call->list.count, &place)) {
        return CLI_WRONG_USAGE;
    }
    launch_list_move(item->target, place - 1, &error);
    return finish(error);
}

static int run(const Call *call) {
    const LaunchItem *item = find_item(call);
    g_autoptr(json_object) answer = item ? ask_launcher("open", item->target) : NULL;
    if (!answer) {
        return CLI_FAILED;
    }
    tools_tell_pet(ID, "opened", item->name);
    return CLI_DONE;
}

int command_quick_launch(int argc, char **argv) {
    static const struct {
        ActionForm form;
        int (*run)(const Call *call);
    } ACTIONS[] = {
        {{"add", 1, 1}, add},   {{"list", 0, 0}, list}, {{"remove", 1, 1}, remove_item},
        {{"move", 2, 2}, move}, {{"run", 1, 1}, run},
    };
    Call call = {.operands = argv + 2};
    const CliOption options[] = {{"--name", &call.name}, {"--json", .flag = &call.wants_json}, {0}};
    if (!cli_parse(&argc, argv, options, 1, 3)) {
        return CLI_WRONG_USAGE;
    }
    int action = ACTION_CHOOSE(ACTIONS, argv + 1);
    if (action < 0) {
        return CLI_WRONG_USAGE;
    }
    if (!tools_check_module(ID)) {
        return CLI_FAILED;
    }
    g_autoptr(GPtrArray) problems = g_ptr_array_new_with_free_func(g_free);
    launch_list_load(&call.list, problems);
    for (guint i = 0; i < problems->len; i++) {
        cli_warn("%s", (const char *)problems->pdata[i]);
    }
    return ACTIONS[action].run(&call);
}
