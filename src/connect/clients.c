#include "connect/clients.h"

#include <glib/gi18n.h>
#include <string.h>

#define GROUP(fields) "{\"hooks\": [{\"type\": \"command\", \"command\": COMMAND, " fields "}]}"
#define SESSION_START "{\"hook_event_name\": \"SessionStart\", \"session_id\": \"SESSION\"}"

const Client CLIENTS[] = {
    {"claude", "Claude Code", "claude", "CLAUDE_CONFIG_DIR", "", ".claude", "settings.json",
     CLAUDE_HOOKS, GROUP("\"timeout\": SECONDS"), .probe = SESSION_START},
    /* Codex's trust in a hook is a hash of it: any change to this entry asks every user again. */
    {"codex", "Codex", "codex", "CODEX_HOME", "", ".codex", "hooks.json", CODEX_HOOKS,
     GROUP("\"timeout\": SECONDS"), .probe = SESSION_START,
     .next_step = N_("Start codex and accept the new hooks; until then it skips them.")},
    {"gemini", "Gemini CLI", "gemini", "GEMINI_CLI_HOME", ".gemini", ".gemini", "settings.json",
     GEMINI_HOOKS, GROUP("\"name\": \"perch\", \"timeout\": 2000"), .probe = SESSION_START,
     .next_step = N_("Hooks run only in folders that you have trusted.")},
    {"opencode", "opencode", "opencode", "XDG_CONFIG_HOME", "opencode", ".config/opencode",
     "plugins/perch.js",
     .probe = "{\"type\": \"session.created\", \"properties\": {\"sessionID\": \"SESSION\"}}",
     .next_step = N_("The plugin loads when opencode next starts.")},
    {"dsh", "DSH", "dsh", "DSH_HOME", "", ".dsh", "perch.mjs", .plugin_list = "cordis.patch.yml",
     .probe = "{\"type\": \"session/created\", \"session\": {\"id\": \"SESSION\"}}",
     .next_step = N_("The plugin loads when DSH next starts.")},
    {"copilot", "Copilot CLI", "copilot", "COPILOT_HOME", "", ".copilot", "hooks/perch.json",
     COPILOT_HOOKS, "{\"type\": \"command\", \"bash\": COMMAND, \"timeoutSec\": 5}", true, true,
     .probe = "{\"sessionId\": \"SESSION\"}"},
    {"cursor", "Cursor", "cursor", NULL, NULL, ".cursor", "hooks.json", CURSOR_HOOKS,
     "{\"command\": COMMAND, \"timeout\": 5}", true,
     .probe = "{\"hook_event_name\": \"sessionStart\", \"conversation_id\": \"SESSION\"}"},
    {0},
};

const Client *client_find(const char *id) {
    const Client *client = CLIENTS;
    while (client->id && strcmp(client->id, id) != 0) {
        client++;
    }
    return client->id ? client : NULL;
}

char *client_path(const Client *client, const char *name) {
    const char *chosen = client->variable ? g_getenv(client->variable) : NULL;
    return chosen && *chosen ? g_build_filename(chosen, client->under_variable, name, NULL)
                             : g_build_filename(g_get_home_dir(), client->under_home, name, NULL);
}

bool client_is_installed(const Client *client) {
    g_autofree char *folder = client_path(client, "");
    g_autofree char *program = g_find_program_in_path(client->program);
    return program || g_file_test(folder, G_FILE_TEST_IS_DIR);
}
