/* perch update. */
#include "cli/cli.h"
#include "ipc/client.h"
#include "ipc/fields.h"

/* Longer than the pet waits for the server. */
#define TIMEOUT_MS 15000

int command_update(int argc, char **argv) {
    if (!cli_parse(&argc, argv, NULL, 0, 0)) {
        return CLI_WRONG_USAGE;
    }
    g_autoptr(GError) error = NULL;
    g_autoptr(json_object) data = ipc_call(ipc_command_new("update"), TIMEOUT_MS, &error);
    if (!data) {
        return cli_fail("%s", error->message);
    }
    cli_print("%s", peek_text(data, "text"));
    if (json_object_get_boolean(peek(data, "newer")) && *peek_text(data, "url")) {
        cli_print("%s", peek_text(data, "url"));
    }
    return CLI_DONE;
}
