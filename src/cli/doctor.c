/* perch doctor: follows a real event from each agent's files to the pet. */
#include <string.h>
#include <unistd.h>

#include "cli/cli.h"
#include "connect/wiring.h"
#include "ipc/client.h"
#include "store/autostart.h"

/* These stay as they are in every language, for scripts. */
#define print_ok(...) cli_print_marked(MARK_GOOD, "ok   ", __VA_ARGS__)
#define print_note(...) cli_print_marked(MARK_DOUBTFUL, "note ", __VA_ARGS__)
#define print_failure(...) cli_print_marked(MARK_BAD, "FAIL ", __VA_ARGS__)

static bool shows_session(const Client *client, const char *id) {
    g_autoptr(json_object) status = ipc_call(ipc_command_new("status"), CLI_TIMEOUT_MS, NULL);
    json_object *sessions = peek(status, "sessions");
    for (size_t i = 0; i < peek_length(sessions); i++) {
        json_object *session = json_object_array_get_idx(sessions, i);
        if (has_text(session, "id", id) && has_text(session, "agent", client->id)) {
            return true;
        }
    }
    return false;
}

/* Runs the command as the agent would, with a session that it then takes back. */
static bool delivers(const Client *client, const char *command) {
    g_autofree char *id = g_strdup_printf("perch-doctor-%d", (int)getpid());
    g_autoptr(GString) payload = g_string_new(client->probe);
    g_string_replace(payload, "SESSION", id, 1);
    const char *argv[] = {"/bin/sh", "-c",         "printf %s \"$1\" | timeout 5 sh -c \"$2\"",
                          "sh",      payload->str, command,
                          NULL};
    g_spawn_sync(NULL, (char **)argv, NULL, G_SPAWN_STDOUT_TO_DEV_NULL | G_SPAWN_STDERR_TO_DEV_NULL,
                 NULL, NULL, NULL, NULL, NULL, NULL);
    bool has_arrived = shows_session(client, id);

    AgentEvent end = {.kind = EVENT_ENDED};
    g_strlcpy(end.agent, client->id, sizeof end.agent);
    agent_event_set_id(end.session, id);
    json_object_put(ipc_call(agent_event_to_request(&end), CLI_TIMEOUT_MS, NULL));
    return has_arrived;
}

/* The first link that is broken, or NULL. The caller frees it. */
static char *find_fault(const Client *client, const char *command, bool pet_runs) {
    g_auto(GStrv) words = NULL;
    if (!command || !g_shell_parse_argv(command, NULL, &words, NULL)) {
        return g_strdup_printf(_("it has no hook; run `perch connect %s`"), client->id);
    }
    bool is_path = words[0][0] == '/';
    if (is_path && !g_file_test(words[0], G_FILE_TEST_EXISTS)) {
        return g_strdup_printf(_("its hook runs %s, which is not there; run `perch connect %s`"),
                               words[0], client->id);
    }
    if (is_path && !g_file_test(words[0], G_FILE_TEST_IS_EXECUTABLE)) {
        return g_strdup_printf(_("its hook runs %s, which is not executable; chmod +x it"),
                               words[0]);
    }
    if (!pet_runs) {
        return g_strdup(_("its hook is in place, but there is no pet to tell"));
    }
    return delivers(client, command)
               ? NULL
               : g_strdup_printf(_("an event did not get through: %s"), command);
}

static bool check_client(const Client *client, bool pet_runs) {
    g_autoptr(GError) error = NULL;
    int missing = 0;
    g_autofree char *command = wiring_find_command(client, &missing, &error);
    if (!command && !error && !client_is_installed(client)) {
        return true;
    }
    g_autofree char *fault =
        error ? g_strdup(error->message) : find_fault(client, command, pet_runs);
    if (fault) {
        print_failure("%s: %s", client->title, fault);
    } else {
        print_ok("%s: %s", client->title, _("an event reached the pet"));
    }
    if (command && missing > 0) {
        print_note(_("%s: %d of its hooks are not there; disconnect and connect to add them"),
                   client->title, missing);
    }
    return !fault;
}

static void list_abilities(json_object *status) {
    static const char *const ABILITIES[][3] = {
        {"windows", N_("it can stand on windows"),
         N_("it cannot see windows, and keeps to the floor")},
        {"pointer", N_("it can follow the pointer"), N_("it cannot see the pointer")},
        {"typing", N_("it can tell that you type"), N_("it cannot tell that you type")},
        {"blending", N_("it has soft edges and a shadow"),
         N_("with no compositor, its edges are hard")},
        {"hotkeys", N_("hotkeys can answer requests"),
         N_("it has no hotkeys without the GlobalShortcuts portal and your consent")},
    };
    json_object *abilities = peek(status, "abilities");
    const char *provider = peek_text(abilities, "provider");
    const char *fault = peek_text(abilities, "window_fault");
    for (size_t i = 0; i < G_N_ELEMENTS(ABILITIES); i++) {
        bool can = json_object_get_boolean(peek(abilities, ABILITIES[i][0]));
        /* In its window it stands on no other, and hard edges may be meant. */
        bool is_moot = peek(status, "stream") && (strcmp(ABILITIES[i][0], "windows") == 0 ||
                                                  strcmp(ABILITIES[i][0], "blending") == 0);
        if (!is_moot && can) {
            print_ok(_("Desktop: %s"), _(ABILITIES[i][1]));
        } else if (!is_moot) {
            print_note(_("Desktop: %s"), _(ABILITIES[i][2]));
        }
    }
    cli_print_stream(status, "ok   ", "note ");
    if (*fault && *provider) {
        print_note(_("Windows from %s: %s"), provider, fault);
    } else if (*fault) {
        print_note(_("Windows: %s"), fault);
    } else if (*provider) {
        print_ok(_("Windows come from %s"), provider);
    }
}

int command_doctor(int argc, char **argv) {
    if (!cli_parse(&argc, argv, NULL, 0, 0)) {
        return CLI_WRONG_USAGE;
    }
    g_autoptr(GError) error = NULL;
    g_autoptr(json_object) status = ipc_call(ipc_command_new("status"), CLI_TIMEOUT_MS, &error);
    json_object *problems = peek(status, "problems");
    int faults = (int)peek_length(problems) + (error != NULL);
    if (error) {
        print_failure("%s", error->message);
    } else {
        print_ok(_("Perch %s runs on %s"), peek_text(status, "version"),
                 peek_text(status, "backend"));
        list_abilities(status);
    }
    for (size_t i = 0; i < peek_length(problems); i++) {
        print_failure("%s", json_object_get_string(json_object_array_get_idx(problems, i)));
    }
    /* A pet that runs has it among its problems. */
    g_autofree char *no_autostart = status ? NULL : autostart_find_problem();
    if (no_autostart) {
        print_failure("%s", no_autostart);
        faults++;
    }
    for (const Client *client = CLIENTS; client->id; client++) {
        faults += !check_client(client, status != NULL);
    }
    return faults == 0
               ? CLI_DONE
               : cli_fail(_("%d of the checks failed; each FAIL line says what to do"), faults);
}
