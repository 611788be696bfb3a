/* perch hatch. With no pet running it edits the files itself. */
#include "cli/cli.h"
#include "ipc/client.h"
#include "ipc/fields.h"
#include "store/config.h"
#include "store/growth_file.h"

static int hatch_in_files(const char *name) {
    g_autoptr(GError) error = NULL;
    Growth growth;
    growth_file_load(&growth, NULL);
    if ((!name || config_set(setting_find("pet.name"), 0, name, &error)) && growth.is_egg) {
        growth.is_egg = false;
        growth_file_save(&growth, &error);
    }
    return error ? cli_fail("%s", error->message) : CLI_DONE;
}

int command_hatch(int argc, char **argv) {
    if (!cli_parse(&argc, argv, NULL, 0, 1)) {
        return CLI_WRONG_USAGE;
    }
    const char *name = argv[1];
    if (name && !g_utf8_validate(name, -1, NULL)) {
        return cli_fail(_("the name is not valid UTF-8; convert it with iconv"));
    }
    json_object *request = ipc_command_new("hatch");
    if (name) {
        put_text(request, "name", name);
    }
    g_autoptr(GError) error = NULL;
    g_autoptr(json_object) data = ipc_call(request, CLI_TIMEOUT_MS, &error);
    if (g_error_matches(error, IPC_ERROR, IPC_ERROR_NOT_RUNNING)) {
        return hatch_in_files(name);
    }
    return data ? CLI_DONE : cli_fail("%s", error->message);
}
