/* perch music. */
#include <string.h>

#include "cli/cli.h"
#include "ipc/client.h"
#include "ipc/fields.h"

static void print_track(json_object *music) {
    const char *player = peek_text(music, "player");
    const char *playback = peek_text(music, "playback");
    int position = peek_int(music, "position_ms") / 1000;
    if (strcmp(playback, "stopped") == 0) {
        cli_print(_("%s is stopped."), player);
        return;
    }
    const char *title = *peek_text(music, "title") ? peek_text(music, "title") : _("Untitled");
    const char *artist = peek_text(music, "artist");
    cli_print_marked(MARK_BOLD, title, "%s%s", *artist ? " · " : "", artist);
    cli_print(strcmp(playback, "playing") == 0 ? _("Playing in %s, at %d:%02d.")
                                               : _("Paused in %s, at %d:%02d."),
              player, position / 60, position % 60);
}

static void print_status(json_object *music) {
    static const char *const SENTENCES[] = {"note", "problem"};
    if (*peek_text(music, "player")) {
        print_track(music);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(SENTENCES); i++) {
        if (*peek_text(music, SENTENCES[i])) {
            cli_print("%s", peek_text(music, SENTENCES[i]));
        }
    }
    if (*peek_text(music, "line")) {
        cli_print("♪ %s", peek_text(music, "line"));
    }
}

int command_music(int argc, char **argv) {
    static const char *const ACTIONS[] = {"status", "play",     "pause",  "toggle",
                                          "next",   "previous", "offset", NULL};
    bool as_json = false;
    if (!cli_parse(&argc, argv, (CliOption[]){{"--json", .flag = &as_json}, {0}}, 0, 2) ||
        !cli_check_choice("ACTION", argv[1], ACTIONS)) {
        return CLI_WRONG_USAGE;
    }
    const char *action = argv[1] ? argv[1] : "status";
    bool shifts = strcmp(action, "offset") == 0;
    if (shifts != (argc == 3)) {
        return cli_wrong_usage(_("wrong number of arguments after %s"), action);
    }
    if (shifts) {
        return command_config(4, (char *[]){"config", "set", "music.offset_ms", argv[2], NULL});
    }
    json_object *request = ipc_command_new("music");
    put_text(request, "action", action);
    if (strcmp(action, "status") != 0) {
        return cli_send(request);
    }
    g_autoptr(GError) error = NULL;
    g_autoptr(json_object) music = ipc_call(request, CLI_TIMEOUT_MS, &error);
    if (!music) {
        return cli_fail("%s", error->message);
    }
    if (as_json) {
        cli_print_json(music);
    } else {
        print_status(music);
    }
    return CLI_DONE;
}
