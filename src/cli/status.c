/* perch status and perch watch. */
#include <stdio.h>
#include <string.h>

#include "cli/cli.h"
#include "cli/status_words.h"
#include "ipc/client.h"
#include "ipc/fields.h"

static const char *word_for(json_object *object, const char *name) {
    g_autofree char *spaced = g_strdelimit(g_strdup(peek_text(object, name)), "_", ' ');
    for (size_t i = 0; i < G_N_ELEMENTS(STATUS_WORDS); i++) {
        if (strcmp(spaced, STATUS_WORDS[i]) == 0) {
            return g_dpgettext2(NULL, "status", STATUS_WORDS[i]);
        }
    }
    return peek_text(object, name);
}

static void print_pet(json_object *pet) {
    const struct {
        bool holds;
        const char *words;
    } notes[] = {
        {peek(pet, "session") != NULL, _("borrowed")},
        {!json_object_get_boolean(peek(pet, "visible")), _("hidden")},
        {peek(pet, "peeking") != NULL, _("peeking")},
        {json_object_get_boolean(peek(pet, "locked")), _("locked")},
        {json_object_get_boolean(peek(pet, "click_through")),
         _("click-through, until `perch recall`")},
    };
    g_autoptr(GString) line = g_string_new(NULL);
    g_string_printf(line, _("%s (slot %d): %s, %s at %d, %d on %s"), peek_text(pet, "name"),
                    peek_int(pet, "slot"), word_for(pet, "mood"), word_for(pet, "motion"),
                    peek_int(pet, "x"), peek_int(pet, "y"), peek_text(pet, "screen"));
    for (size_t i = 0; i < G_N_ELEMENTS(notes); i++) {
        if (notes[i].holds) {
            g_string_append_printf(line, " (%s)", notes[i].words);
        }
    }
    cli_print("%s", line->str);
}

static void print_session(json_object *session) {
    g_autoptr(GString) details = g_string_new(word_for(session, "state"));
    json_object *plan = peek(session, "plan");
    if (peek(session, "result")) {
        g_string_append_printf(details, ", %s", word_for(session, "result"));
    }
    if (plan) {
        g_string_append_printf(details, _(", plan %d/%d"), peek_int(plan, "done"),
                               peek_int(plan, "total"));
    }
    if (peek_int(session, "helpers") > 0) {
        g_string_append_printf(details, _(", helpers: %d"), peek_int(session, "helpers"));
    }
    const char *project = peek_text(session, "project");
    g_autofree char *who =
        g_strdup_printf("%s %.12s", peek_text(session, "agent"), peek_text(session, "id"));
    if (*project) {
        cli_print(_("  %s in %s: %s"), who, project, details->str);
    } else {
        cli_print("  %s: %s", who, details->str);
    }
}

/* The default goes without saying. */
static void print_renderer(json_object *status) {
    const char *name = peek_text(status, "renderer");
    const char *note = peek_text(status, "renderer_note");
    if (*note || strcmp(name, "cpu") != 0) {
        cli_print(_("Renderer: %s (%s)"), name,
                  *note ? note : peek_text(status, "renderer_device"));
    }
}

static void print_problem(json_object *problem) {
    cli_print_marked(MARK_BAD, _("Problem:"), " %s", json_object_get_string(problem));
}

static void print_each(json_object *array, void (*print)(json_object *item)) {
    for (size_t i = 0; i < peek_length(array); i++) {
        print(json_object_array_get_idx(array, i));
    }
}

int command_status(int argc, char **argv) {
    bool as_json = false;
    bool for_bar = false;
    const CliOption options[] = {{"--json", NULL, &as_json}, {"--waybar", NULL, &for_bar}, {0}};
    if (!cli_parse(&argc, argv, options, 0, 0)) {
        return CLI_WRONG_USAGE;
    }
    if (for_bar) {
        return waybar_stream();
    }
    g_autoptr(GError) error = NULL;
    g_autoptr(json_object) data = ipc_call(ipc_command_new("status"), CLI_TIMEOUT_MS, &error);
    if (!data) {
        return cli_fail("%s", error->message);
    }
    if (as_json) {
        cli_print_json(data);
        return CLI_DONE;
    }
    print_each(peek(data, "pets"), print_pet);
    if (peek_length(peek(data, "pets")) == 0) {
        cli_print(_("No pet is out; `perch spawn` adds one"));
    } else if (strcmp(peek_text(peek(data, "growth"), "stage"), "egg") == 0) {
        cli_print(_("It is still an egg; click it, or run `perch hatch`"));
    }
    cli_print("%s", peek_text(peek(data, "status"), "line"));
    json_object *quiet = peek(data, "quiet");
    if (quiet) {
        cli_print(_("Quiet for %d min, notices held: %d"), peek_int(quiet, "minutes_left"),
                  peek_int(quiet, "held"));
    }
    print_each(peek(data, "sessions"), print_session);
    print_renderer(data);
    cli_print_stream(data, "", "");
    print_each(peek(data, "problems"), print_problem);
    return CLI_DONE;
}

/* Prints until the pet hangs up. Returns whether it said that it would be back. */
static bool follow(GError **error) {
    gint64 deadline = ipc_deadline(CLI_TIMEOUT_MS);
    g_autofree char *path = ipc_socket_path(error);
    g_autoptr(IpcClient) client = path ? ipc_client_connect(path, deadline, error) : NULL;
    json_object *data =
        client ? ipc_client_call(client, ipc_command_new("watch"), deadline, error) : NULL;
    while (data) {
        cli_print_json(data);
        g_clear_pointer(&data, json_object_put);
        if (fflush(stdout) != 0) {
            break;
        }
        g_autoptr(json_object) line = ipc_client_read(client, IPC_NO_DEADLINE, error);
        if (strcmp(peek_text(line, "event"), "stopping") == 0) {
            json_object_put(ipc_client_read(client, IPC_NO_DEADLINE, NULL));
            return json_object_get_boolean(peek(peek(line, "data"), "restarting"));
        }
        data = json_object_get(peek(line, "data"));
    }
    return false;
}

int command_watch(int argc, char **argv) {
    if (!cli_parse(&argc, argv, NULL, 0, 0)) {
        return CLI_WRONG_USAGE;
    }
    g_autoptr(GError) error = NULL;
    while (!error && follow(&error)) {
        json_object_put(ipc_call_when_up(ipc_command_new("status"), CLI_TIMEOUT_MS, &error));
    }
    return error ? cli_fail("%s", error->message) : CLI_DONE;
}
