/* perch quiet. */
#include <string.h>

#include "cli/cli.h"
#include "core/quiet.h"
#include "ipc/client.h"
#include "ipc/fields.h"

int command_quiet(int argc, char **argv) {
    int minutes = 0;
    if (!cli_parse(&argc, argv, NULL, 1, 1) ||
        (strcmp(argv[1], "off") != 0 &&
         !cli_parse_int("MINUTES", argv[1], QUIET_LEAST_MINUTES, QUIET_MOST_MINUTES, &minutes))) {
        return CLI_WRONG_USAGE;
    }
    json_object *request = ipc_command_new("quiet");
    put_int(request, "minutes", minutes);
    return cli_send(request);
}
