/* perch connect and perch disconnect. */
#include <stdio.h>

#include "cli/cli.h"
#include "connect/gnome_extension.h"
#include "connect/wiring.h"
#include "platform/session.h"
#include "platform/system/self.h"

#define GNOME "gnome"
#define GNOME_TITLE "GNOME Shell"

static void show(const Wiring *wiring) {
    for (guint i = 0; i < wiring->changes->len; i++) {
        const Change *change = wiring->changes->pdata[i];
        bool is_plugin = i == 0 && !wiring->client->hooks;
        g_autofree char *difference =
            is_plugin ? g_strdup(_("+ Perch's plugin")) : change_describe(change);
        g_auto(GStrv) lines = g_strsplit(g_strdelimit(difference, "\t", ' '), "\n", -1);
        if (!change_is_needed(change)) {
            continue;
        }
        cli_print("%s: %s", wiring->client->title, change->path);
        for (char **line = lines; *line; line++) {
            g_autofree char *indented = g_strconcat("  ", *line, NULL);
            cli_print_marked(**line == '-' ? MARK_BAD : MARK_GOOD, indented, "%s", "");
        }
    }
}

static bool user_agrees(const char *title) {
    g_autofree char *question = g_strdup_printf(_("Connect %s? [y/N] "), title);
    return cli_ask(question);
}

static void tell_connected(const char *title, bool is_news, const char *next_step) {
    g_autofree char *line =
        g_strdup_printf(is_news ? _("%s is connected.") : _("%s is already connected."), title);
    cli_print("%s%s%s", line, next_step ? " " : "", next_step ? next_step : "");
}

static Wiring *plan_connect(const Client *client, GError **error) {
    g_autofree char *program = self_path(error);
    g_autofree char *name = g_strconcat(client->id, "-plugin.js", NULL);
    g_autofree char *path = program && !client->hooks ? cli_find_file(name, "data", error) : NULL;
    g_autofree char *plugin = NULL;
    if (!program ||
        (!client->hooks && (!path || !g_file_get_contents(path, &plugin, NULL, error)))) {
        return NULL;
    }
    return wiring_plan_connect(client, program, plugin, error);
}

static int connect_one(const Client *client, bool is_agreed) {
    g_autoptr(GError) error = NULL;
    g_autoptr(Wiring) wiring = plan_connect(client, &error);
    if (error) {
        return cli_fail("%s", error->message);
    }
    bool is_needed = wiring_is_needed(wiring);
    show(wiring);
    if (is_needed && !is_agreed && !user_agrees(client->title)) {
        return cli_fail(_("%s is not connected; answer y, or give --yes"), client->title);
    }
    if (!wiring_apply(wiring, &error)) {
        return cli_fail("%s", error->message);
    }
    tell_connected(client->title, is_needed,
                   is_needed && client->next_step ? _(client->next_step) : NULL);
    return CLI_DONE;
}

static GnomeExtension *plan_gnome(GError **error) {
    int version = gnome_shell_version(error);
    g_autofree char *path =
        version ? cli_find_file(gnome_extension_form(version), "data", error) : NULL;
    g_autofree char *script = NULL;
    return path && g_file_get_contents(path, &script, NULL, error)
               ? gnome_extension_plan_install(version, script, error)
               : NULL;
}

static int connect_gnome(bool is_agreed) {
    g_autoptr(GError) error = NULL;
    g_autoptr(GnomeExtension) extension = plan_gnome(&error);
    if (error) {
        return cli_fail("%s", error->message);
    }
    bool is_new = gnome_extension_changes_files(extension);
    bool is_needed = gnome_extension_is_needed(extension);
    if (is_new) {
        cli_print(GNOME_TITLE ": %s", extension->folder);
        cli_print(
            _("  + Perch's extension, which tells the pet where windows and the pointer are"));
    }
    for (const ExtensionList *list = extension->lists; list < extension->lists + LIST_COUNT;
         list++) {
        if (list->after) {
            cli_print(_("%s: the setting %s %s"), GNOME_TITLE, GNOME_SCHEMA, list->key);
            cli_print("  %s " GNOME_UUID, list->has_ours ? "-" : "+");
        }
    }
    if (is_needed && !is_agreed && !user_agrees(GNOME_TITLE)) {
        return cli_fail(_("%s is not connected; answer y, or give --yes"), GNOME_TITLE);
    }
    if (!gnome_extension_apply(extension, &error)) {
        return cli_fail("%s", error->message);
    }
    tell_connected(GNOME_TITLE, is_needed,
                   is_new ? _("Log out and in again: only then does it load a new extension.")
                          : NULL);
    if (gnome_extensions_are_off()) {
        cli_print(_("All extensions are switched off; switch them on in the Extensions app."));
    }
    return CLI_DONE;
}

/* True if there was something to remove. */
static bool disconnect_gnome(GError **error) {
    g_autoptr(GnomeExtension) extension = gnome_extension_plan_removal(error);
    bool is_removed = extension && gnome_extension_is_needed(extension) &&
                      gnome_extension_apply(extension, error);
    if (is_removed) {
        cli_print(_("%s is disconnected."), GNOME_TITLE);
    }
    return is_removed;
}

static bool parse_agent(const char *name) {
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (const Client *client = CLIENTS; client->id; client++) {
        g_strv_builder_add(builder, client->id);
    }
    g_strv_builder_add(builder, GNOME);
    g_auto(GStrv) ids = g_strv_builder_end(builder);
    return cli_check_choice("AGENT", name, (const char *const *)ids);
}

int command_connect(int argc, char **argv) {
    bool is_agreed = false;
    if (!cli_parse(&argc, argv, (CliOption[]){{"--yes", NULL, &is_agreed}, {0}}, 0, 1) ||
        !parse_agent(argv[1])) {
        return CLI_WRONG_USAGE;
    }
    int found = 0;
    int connected = 0;
    for (const Client *client = CLIENTS; client->id; client++) {
        if (argv[1] ? client == client_find(argv[1]) : client_is_installed(client)) {
            found++;
            connected += connect_one(client, is_agreed) == CLI_DONE;
        }
    }
    int status =
        connected > 0
            ? cli_switch_modules((const char *[]){"agent_link", "dynamic_island", NULL}, true)
            : CLI_DONE;
    if (argv[1] ? g_str_equal(argv[1], GNOME) : session_is_gnome_on_wayland()) {
        found++;
        connected += connect_gnome(is_agreed) == CLI_DONE;
    }
    if (found == 0) {
        return cli_fail(_("no agent was found; name one, as in `perch connect claude`"));
    }
    return connected < found ? CLI_FAILED : status;
}

int command_disconnect(int argc, char **argv) {
    if (!cli_parse(&argc, argv, NULL, 0, 1) || !parse_agent(argv[1])) {
        return CLI_WRONG_USAGE;
    }
    int status = CLI_DONE;
    bool was_connected = false;
    for (const Client *client = CLIENTS; client->id; client++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(Wiring) wiring = !argv[1] || client == client_find(argv[1])
                                       ? wiring_plan_disconnect(client, &error)
                                       : NULL;
        if (wiring && wiring_apply(wiring, &error) && wiring_is_needed(wiring)) {
            cli_print(_("%s is disconnected."), client->title);
            was_connected = true;
        }
        status = error ? cli_fail("%s", error->message) : status;
    }
    if (argv[1] ? g_str_equal(argv[1], GNOME) : gnome_extension_is_installed()) {
        g_autoptr(GError) error = NULL;
        was_connected |= disconnect_gnome(&error);
        status = error ? cli_fail("%s", error->message) : status;
    }
    if (!was_connected && status == CLI_DONE) {
        cli_print(_("There was nothing to disconnect."));
    }
    return status;
}
