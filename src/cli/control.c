/* Commands that start, move and stop the pet. */
#include <math.h>
#include <string.h>

#include "cli/cli.h"
#include "core/meal.h"
#include "core/unlocks.h"
#include "ipc/client.h"
#include "ipc/fields.h"
#include "store/config.h"

bool cli_check_backend(const char *text) {
    return cli_check_choice("--backend", text,
                            (const char *[]){"x11", "wayland", "headless", NULL});
}

int command_start(int argc, char **argv) {
    const char *backend = NULL;
    const char *slot_text = NULL;
    bool fake_clock = false;
    int slot = 0;
    CliOption options[] = {
        {"--backend", &backend}, {"--slot", &slot_text}, {"--fake-clock", NULL, &fake_clock}, {0}};
    if (!cli_parse(&argc, argv, options, 0, 0) || !cli_parse_slot(slot_text, &slot) ||
        !cli_check_backend(backend)) {
        return CLI_WRONG_USAGE;
    }
    if (fake_clock && g_strcmp0(backend, "headless") != 0) {
        return cli_wrong_usage(_("--fake-clock needs --backend headless"));
    }
    return cli_become((const char *[]){"perch-desktop", backend ? backend : "auto",
                                       slot_text ? slot_text : "any",
                                       fake_clock ? "fake-clock" : "real-clock", NULL});
}

int command_plain(int argc, char **argv) {
    return cli_parse(&argc, argv, NULL, 0, 0) ? cli_send(ipc_command_new(argv[0]))
                                              : CLI_WRONG_USAGE;
}

/* The pet hangs up last of all, when it has saved and given up its lock. */
static int send_and_see_it_go(json_object *taken) {
    g_autoptr(json_object) request = taken;
    g_autoptr(GError) error = NULL;
    gint64 deadline = ipc_deadline(3 * CLI_TIMEOUT_MS);
    g_autofree char *path = ipc_socket_path(&error);
    g_autoptr(IpcClient) client = path ? ipc_client_connect(path, deadline, &error) : NULL;
    g_autoptr(json_object) data = client ? ipc_client_call(client, g_steal_pointer(&request),
                                                           ipc_deadline(CLI_TIMEOUT_MS), &error)
                                         : NULL;
    while (!error) {
        json_object_put(ipc_client_read(client, deadline, &error));
    }
    return data && error->code == IPC_ERROR_CLOSED ? CLI_DONE : cli_fail("%s", error->message);
}

int command_quit(int argc, char **argv) {
    return cli_parse(&argc, argv, NULL, 0, 0) ? send_and_see_it_go(ipc_command_new("quit"))
                                              : CLI_WRONG_USAGE;
}

int cli_restart_with(json_object *request, json_object **status) {
    if (send_and_see_it_go(request) != CLI_DONE) {
        return CLI_FAILED;
    }
    g_autoptr(GError) error = NULL;
    *status = ipc_call_when_up(ipc_command_new("status"), 2 * CLI_TIMEOUT_MS, &error);
    return *status ? CLI_DONE : cli_fail(_("the restart failed: %s"), error->message);
}

int command_restart(int argc, char **argv) {
    g_autoptr(json_object) status = NULL;
    return cli_parse(&argc, argv, NULL, 0, 0)
               ? cli_restart_with(ipc_command_new("restart"), &status)
               : CLI_WRONG_USAGE;
}

int command_say(int argc, char **argv) {
    if (!cli_parse(&argc, argv, NULL, 1, G_MAXINT)) {
        return CLI_WRONG_USAGE;
    }
    g_autofree char *text = g_strjoinv(" ", argv + 1);
    if (!g_utf8_validate(text, -1, NULL)) {
        return cli_fail(_("the text is not valid UTF-8; convert it with iconv"));
    }
    json_object *request = ipc_command_new("say");
    put_text(request, "text", text);
    return cli_send(request);
}

/* Takes the request. */
static int send_to_slot(json_object *request, const char *slot_text) {
    int slot = 0;
    if (!cli_parse_slot(slot_text, &slot)) {
        json_object_put(request);
        return CLI_WRONG_USAGE;
    }
    if (slot_text) {
        put_int(request, "slot", slot);
    }
    return cli_send(request);
}

int command_for_pet(int argc, char **argv) {
    const char *slot = NULL;
    return cli_parse(&argc, argv, (CliOption[]){{"--slot", &slot}, {0}}, 0, 0)
               ? send_to_slot(ipc_command_new(argv[0]), slot)
               : CLI_WRONG_USAGE;
}

int command_spawn(int argc, char **argv) {
    if (!cli_parse(&argc, argv, NULL, 0, 0)) {
        return CLI_WRONG_USAGE;
    }
    g_autoptr(GError) error = NULL;
    g_autoptr(json_object) data = ipc_call(ipc_command_new("spawn"), 3 * CLI_TIMEOUT_MS, &error);
    if (!data) {
        return cli_fail("%s", error->message);
    }
    cli_print(_("%s is in slot %d"), peek_text(data, "name"), peek_int(data, "slot"));
    return CLI_DONE;
}

int command_close(int argc, char **argv) {
    int slot = 0;
    return cli_parse(&argc, argv, NULL, 1, 1) &&
                   cli_parse_int("N", argv[1], 0, CONFIG_LAST_SLOT, &slot)
               ? send_to_slot(ipc_command_new("close"), argv[1])
               : CLI_WRONG_USAGE;
}

static int send_choice(int argc, char **argv, const char *const *names, int count) {
    const char *slot = NULL;
    g_autofree const char **choices = g_new0(const char *, count + 1);
    memcpy(choices, names, sizeof *names * count);
    if (!cli_parse(&argc, argv, (CliOption[]){{"--slot", &slot}, {0}}, 0, 1) ||
        !cli_check_choice("NAME", argv[1], choices)) {
        return CLI_WRONG_USAGE;
    }
    json_object *request = ipc_command_new(argv[0]);
    put_text(request, "name", argv[1]);
    return send_to_slot(request, slot);
}

int command_feed(int argc, char **argv) {
    return send_choice(argc, argv, FOOD_NAMES, FOOD_COUNT);
}

int command_trick(int argc, char **argv) {
    return send_choice(argc, argv, TRICK_NAMES, TRICK_COUNT);
}

int command_place(int argc, char **argv) {
    const char *slot = NULL;
    if (!cli_parse(&argc, argv, (CliOption[]){{"--slot", &slot}, {0}}, 2, 2)) {
        return CLI_WRONG_USAGE;
    }
    g_autoptr(json_object) request = ipc_command_new("place");
    for (int i = 0; i < 2; i++) {
        char *end = NULL;
        double value = g_ascii_strtod(argv[i + 1], &end);
        if (end == argv[i + 1] || *end || !isfinite(value)) {
            return cli_wrong_usage(_("\"%.80s\" is not a number"), argv[i + 1]);
        }
        json_object_object_add(request, i == 0 ? "x" : "y", json_object_new_double(value));
    }
    return send_to_slot(g_steal_pointer(&request), slot);
}
