/* perch doctor: follows a real event from each agent's files to the pet. */
#include <string.h>
#include <unistd.h>

#include "cli/cli.h"
#include "connect/wiring.h"
#include "ipc/client.h"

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
        return g_strdup_printf("it has no hook; run `perch connect %s`", client->id);
    }
    bool is_path = words[0][0] == '/';
    if (is_path && !g_file_test(words[0], G_FILE_TEST_EXISTS)) {
        return g_strdup_printf("its hook runs %s, which is not there; run `perch connect %s`",
                               words[0], client->id);
    }
    if (is_path && !g_file_test(words[0], G_FILE_TEST_IS_EXECUTABLE)) {
        return g_strdup_printf("its hook runs %s, which is not executable; chmod +x it", words[0]);
    }
    if (!pet_runs) {
        return g_strdup("its hook is in place, but there is no pet to tell");
    }
    return delivers(client, command) ? NULL
                                     : g_strdup_printf("an event did not get through: %s", command);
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
    cli_print("%s %s: %s", fault ? "FAIL" : "ok  ", client->title,
              fault ? fault : "an event reached the pet");
    if (command && missing > 0) {
        cli_print("note %s: %d of its hooks are not there; disconnect and connect to add them",
                  client->title, missing);
    }
    return !fault;
}

static void list_abilities(json_object *status) {
    static const char *const ABILITIES[][3] = {
        {"windows", "it can stand on windows", "it cannot see windows, and keeps to the floor"},
        {"pointer", "it can follow the pointer", "it cannot see the pointer"},
        {"typing", "it can tell that you type", "it cannot tell that you type"},
        {"blending", "it has soft edges and a shadow", "with no compositor, its edges are hard"},
        {"hotkeys", "hotkeys can answer requests",
         "it has no hotkeys without the GlobalShortcuts portal and your consent"},
    };
    json_object *abilities = peek(status, "abilities");
    const char *provider = peek_text(abilities, "provider");
    const char *fault = peek_text(abilities, "window_fault");
    for (size_t i = 0; i < G_N_ELEMENTS(ABILITIES); i++) {
        bool can = json_object_get_boolean(peek(abilities, ABILITIES[i][0]));
        /* In its window it stands on no other, and hard edges may be meant. */
        bool is_moot = peek(status, "stream") && (strcmp(ABILITIES[i][0], "windows") == 0 ||
                                                  strcmp(ABILITIES[i][0], "blending") == 0);
        if (!is_moot) {
            cli_print("%s Desktop: %s", can ? "ok  " : "note", ABILITIES[i][can ? 1 : 2]);
        }
    }
    cli_print_stream(status, "ok   ", "note ");
    if (*fault) {
        cli_print("note Windows%s%s: %s", *provider ? " from " : "", provider, fault);
    } else if (*provider) {
        cli_print("ok   Windows come from %s", provider);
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
        cli_print("FAIL %s", error->message);
    } else {
        cli_print("ok   Perch %s runs on %s", peek_text(status, "version"),
                  peek_text(status, "backend"));
        list_abilities(status);
    }
    for (size_t i = 0; i < peek_length(problems); i++) {
        cli_print("FAIL %s", json_object_get_string(json_object_array_get_idx(problems, i)));
    }
    for (const Client *client = CLIENTS; client->id; client++) {
        faults += !check_client(client, status != NULL);
    }
    return faults == 0
               ? CLI_DONE
               : cli_fail("%d of the checks failed; each FAIL line says what to do", faults);
}
