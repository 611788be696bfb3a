/* perch system_tools. */
#include <string.h>

#include "cli/cli.h"
#include "cli/tools.h"
#include "ipc/fields.h"
#include "ipc/text.h"
#include "modules/system_tools/heaviest.h"
#include "modules/system_tools/service.h"
#include "store/config.h"

#define ID "system_tools"

static void print_list(const char *heading, const Consumer *list) {
    cli_print_marked(MARK_BOLD, heading, "%s", "");
    for (const Consumer *consumer = list; consumer->pid; consumer++) {
        g_autofree char *size = g_format_size(consumer->bytes);
        cli_print("%8d  %-16s %4.0f%%  %s", consumer->pid, consumer->name, consumer->cpu, size);
    }
    if (!list->pid) {
        cli_print("  %s", _("Nothing is busy."));
    }
}

static void put_list(json_object *data, const char *name, const Consumer *list) {
    json_object *array = put_array(data, name);
    for (const Consumer *consumer = list; consumer->pid; consumer++) {
        json_object *item = append_object(array);
        put_int(item, "pid", consumer->pid);
        put_text(item, "name", consumer->name);
        put_int(item, "bytes", (int64_t)consumer->bytes);
        put_number(item, "cpu", consumer->cpu);
    }
}

static int top(bool wants_json) {
    Census before = census_take();
    g_usleep((gulong)HEAVIEST_SPAN_MS * 1000);
    Heaviest heaviest = heaviest_since(before);
    if (wants_json) {
        g_autoptr(json_object) data = json_object_new_object();
        put_list(data, "memory", heaviest.by_memory);
        put_list(data, "cpu", heaviest.by_cpu);
        cli_print_json(data);
    } else {
        print_list(_("By Memory"), heaviest.by_memory);
        print_list(_("By CPU"), heaviest.by_cpu);
    }
    return CLI_DONE;
}

static int show_service(bool wants_json) {
    Service service = service_find();
    if (wants_json) {
        g_autoptr(json_object) data = json_object_new_object();
        json_object_object_add(data, "service_pid",
                               service.pid ? json_object_new_int(service.pid) : NULL);
        cli_print_json(data);
    } else if (service.pid) {
        cli_print(_("The service is running, as process %d."), service.pid);
    } else {
        cli_print(_("The service is not running."));
    }
    return CLI_DONE;
}

static int switch_service(bool starts, bool is_confirmed, bool wants_json) {
    g_autoptr(GError) error = NULL;
    GlobalSettings settings;
    config_load_global(&settings, NULL);
    Service service = service_find();
    if (starts == (service.pid != 0)) {
        return cli_fail(starts ? _("the service is running already")
                               : _("no service that Perch started is running"));
    }
    if (starts && !service_check_command(settings.tools.service, &error)) {
        return cli_fail("%s", error->message);
    }
    g_autofree char *command = text_make_visible(settings.tools.service);
    g_autofree char *question =
        starts ? g_strdup_printf(_("Start `%s`? [y/N] "), command)
               : g_strdup_printf(_("Stop the service, process %d? [y/N] "), service.pid);
    if (!is_confirmed && !cli_ask(question)) {
        return cli_fail(_("nothing was done; answer y, or give --yes"));
    }
    bool is_done = starts ? service_start(settings.tools.service, &error)
                          : service_stop(CLI_TIMEOUT_MS, &error);
    tools_tell_pet(ID, "refresh", NULL);
    return is_done ? show_service(wants_json) : cli_fail("%s", error->message);
}

int command_system_tools(int argc, char **argv) {
    bool is_confirmed = false;
    bool wants_json = false;
    const CliOption options[] = {
        {"--yes", .flag = &is_confirmed}, {"--json", .flag = &wants_json}, {0}};
    if (!cli_parse(&argc, argv, options, 1, 1) ||
        !cli_check_choice("ACTION", argv[1],
                          (const char *[]){"top", "start", "stop", "status", NULL})) {
        return CLI_WRONG_USAGE;
    }
    if (!tools_check_module(ID)) {
        return CLI_FAILED;
    }
    return strcmp(argv[1], "top") == 0 ? top(wants_json)
           : strcmp(argv[1], "status") == 0
               ? show_service(wants_json)
               : switch_service(strcmp(argv[1], "start") == 0, is_confirmed, wants_json);
}
