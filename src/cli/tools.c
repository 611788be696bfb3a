#include "cli/tools.h"

#include "cli/cli.h"
#include "ipc/client.h"
#include "ipc/fields.h"
#include "store/activation.h"

bool tools_check_module(const char *id) {
    g_auto(GStrv) enabled = activation_load(NULL);
    bool is_on = activation_allows(MODULES, enabled, id);
    if (!is_on) {
        cli_fail(_("that module is off; run `perch module enable %s`"), id);
    }
    return is_on;
}

void tools_tell_pet(const char *id, const char *action, const char *name) {
    json_object *request = ipc_command_new(id);
    put_text(request, "action", action);
    put_text(request, "name", name);
    json_object_put(ipc_call(request, CLI_TIMEOUT_MS, NULL));
}

void tools_reload_pet(GError **error) {
    json_object_put(ipc_call(ipc_command_new("reload"), CLI_TIMEOUT_MS, error));
}
