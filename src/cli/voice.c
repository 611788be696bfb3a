/* perch voice. */
#include <string.h>

#include "cli/cli.h"
#include "ipc/client.h"
#include "ipc/fields.h"

/* Longer than the pet waits for Speech Dispatcher, which may have to start. */
#define TIMEOUT_MS 30000

int command_voice(int argc, char **argv) {
    if (!cli_parse(&argc, argv, NULL, 1, G_MAXINT) ||
        !cli_check_choice("ACTION", argv[1], (const char *[]){"say", "voices", "stop", NULL})) {
        return CLI_WRONG_USAGE;
    }
    if ((strcmp(argv[1], "say") == 0) != (argc > 2)) {
        return cli_wrong_usage(_("wrong number of arguments after %s"), argv[1]);
    }
    g_autofree char *text = g_strjoinv(" ", argv + 2);
    json_object *request = ipc_command_new("voice");
    put_text(request, "action", argv[1]);
    put_text(request, "text", text);
    g_autoptr(GError) error = NULL;
    g_autoptr(json_object) reply = ipc_call(request, TIMEOUT_MS, &error);
    if (!reply) {
        return cli_fail("%s", error->message);
    }
    json_object *voices = peek(reply, "voices");
    for (size_t i = 0; i < peek_length(voices); i++) {
        json_object *voice = json_object_array_get_idx(voices, i);
        cli_print("%-16s %s", peek_text(voice, "language"), peek_text(voice, "name"));
    }
    return CLI_DONE;
}
