/* perch vision. */
#include "cli/cli.h"
#include "cli/tools.h"
#include "ipc/client.h"
#include "ipc/fields.h"

#define ID "vision"

int command_vision(int argc, char **argv) {
    bool is_confirmed = false;
    const CliOption options[] = {{"--yes", .flag = &is_confirmed}, {0}};
    if (!cli_parse(&argc, argv, options, 1, G_MAXINT) ||
        !cli_check_choice("ACTION", argv[1], (const char *[]){"look", "region", NULL})) {
        return CLI_WRONG_USAGE;
    }
    bool is_region = g_str_equal(argv[1], "region");
    if (is_region && (argv[2] || is_confirmed)) {
        return cli_wrong_usage(_("a region’s question is asked in its window"));
    }
    if (!tools_check_module(ID)) {
        return CLI_FAILED;
    }
    json_object *request = ipc_command_new(ID);
    put_text(request, "action", argv[1]);
    if (is_region) {
        return cli_send(request);
    }
    g_autofree char *question = g_strjoinv(" ", argv + 2);
    put_text(request, "question", g_strstrip(question));
    put_bool(request, "confirmed", is_confirmed);
    /* The card, the portal and the server each have a patience of their own. */
    g_autoptr(GError) error = NULL;
    g_autoptr(json_object) answer = ipc_call(request, G_MAXINT, &error);
    if (!answer) {
        return cli_fail("%s", error->message);
    }
    g_auto(GStrv) lines = g_strsplit(peek_text(answer, "text"), "\n", -1);
    for (char **line = lines; *line; line++) {
        cli_print("%s", *line);
    }
    return CLI_DONE;
}
