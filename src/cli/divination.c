/* perch divination. */
#include "cli/cli.h"
#include "ipc/client.h"
#include "ipc/fields.h"

int command_divination(int argc, char **argv) {
    bool wants_json = false;
    if (!cli_parse(&argc, argv, (CliOption[]){{"--json", .flag = &wants_json}, {0}}, 0, 0)) {
        return CLI_WRONG_USAGE;
    }
    g_autoptr(GError) error = NULL;
    g_autoptr(json_object) fortune =
        ipc_call(ipc_command_new("divination"), CLI_TIMEOUT_MS, &error);
    if (!fortune) {
        return cli_fail("%s", error->message);
    }
    if (wants_json) {
        cli_print_json(fortune);
        return CLI_DONE;
    }
    g_auto(GStrv) lines = g_strsplit(peek_text(fortune, "verse"), "\n", -1);
    cli_print_marked(MARK_BOLD, peek_text(fortune, "title"), " · %s",
                     peek_text(fortune, "tier_name"));
    for (char **line = lines; *line; line++) {
        cli_print("    %s", *line);
    }
    cli_print("%s", peek_text(fortune, "reading"));
    return CLI_DONE;
}
