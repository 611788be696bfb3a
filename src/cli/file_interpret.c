/* perch file_interpret. It only puts the question: the answer is given on the pet's card. */
#include <errno.h>
#include <unistd.h>

#include "cli/cli.h"
#include "ipc/client.h"
#include "ipc/fields.h"

int command_file_interpret(int argc, char **argv) {
    bool stops = false;
    const CliOption options[] = {{"--stop", .flag = &stops}, {0}};
    if (!cli_parse(&argc, argv, options, 0, G_MAXINT)) {
        return CLI_WRONG_USAGE;
    }
    if (stops == (argv[1] != NULL)) {
        return cli_wrong_usage(_("give either files or --stop"));
    }
    for (char **file = argv + 1; *file; file++) {
        if (access(*file, R_OK) != 0) {
            return cli_fail(_("cannot read %s: %s"), *file, g_strerror(errno));
        }
    }
    json_object *request = ipc_command_new("file_interpret");
    put_text(request, "action", stops ? "stop" : "offer");
    json_object *uris = put_array(request, "uris");
    for (char **file = argv + 1; *file; file++) {
        g_autofree char *folder = g_get_current_dir();
        g_autofree char *path =
            g_path_is_absolute(*file) ? g_strdup(*file) : g_build_filename(folder, *file, NULL);
        g_autofree char *uri = g_filename_to_uri(path, NULL, NULL);
        json_object_array_add(uris, json_object_new_string(uri));
    }
    return cli_send(request);
}
