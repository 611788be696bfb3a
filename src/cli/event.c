/* perch event and perch hook: the ways in for agents. */
#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "agents/adapter.h"
#include "agents/event_json.h"
#include "agents/permission.h"
#include "agents/programs.h"
#include "cli/cli.h"
#include "ipc/client.h"
#include "ipc/fields.h"
#include "store/config.h"

/* The agent waits for its hook. This leaves room for the process within 200 ms. */
#define HOOK_TIMEOUT_MS 150
/* After this, an agent whose dialog a waiting hook hides gets to show it. */
#define LONGEST_HOLD_MS 30000

const char *const EVENT_KINDS[] = {"working", "needs-you", "finished", "applied",
                                   "error",   "idle",      "ended",    NULL};

int command_event(int argc, char **argv) {
    const char *values[5] = {0};
    bool verified = false;
    CliOption options[] = {
        {"--agent", &values[0]},
        {"--session", &values[1]},
        {"--turn", &values[2]},
        {"--project", &values[3]},
        {"--text", &values[4]},
        {"--verified", NULL, &verified},
        {0},
    };
    if (!cli_parse(&argc, argv, options, 1, 1) ||
        !cli_check_choice("KIND", g_strdelimit(argv[1], "_", '-'), EVENT_KINDS)) {
        return CLI_WRONG_USAGE;
    }
    json_object *request = ipc_command_new("event");
    put_text(request, "kind", argv[1]);
    put_bool(request, "verified", verified);
    for (size_t i = 0; i < G_N_ELEMENTS(values); i++) {
        g_autofree char *valid = values[i] ? g_utf8_make_valid(values[i], -1) : NULL;
        put_text(request, options[i].name + 2, valid);
    }
    agent_event_put_own_terminal(request);
    return cli_send(request);
}

/* Reads to the end even past the limit, so that the agent's write never fails. */
static GString *read_payload(void) {
    GString *payload = g_string_new(NULL);
    char chunk[65536];
    for (;;) {
        ssize_t count = read(STDIN_FILENO, chunk, sizeof chunk);
        if (count == 0 || (count < 0 && errno != EINTR && errno != EAGAIN)) {
            return payload;
        }
        if (count < 0) {
            g_poll(&(GPollFD){STDIN_FILENO, G_IO_IN}, 1, -1);
        } else if (payload->len <= ADAPTER_MAX_PAYLOAD_BYTES) {
            g_string_append_len(payload, chunk, count);
        }
    }
}

static void leave_quietly(int signal_number) {
    (void)signal_number;
    _exit(CLI_DONE);
}

/* NULL unless the user has decided. The caller puts it. */
static json_object *await_answer(json_object *event, json_object *fields, gint64 deadline,
                                 GError **error) {
    g_autofree char *path = ipc_socket_path(error);
    g_autoptr(IpcClient) client =
        path ? ipc_client_connect(path, ipc_deadline(HOOK_TIMEOUT_MS), error) : NULL;
    put_text(event, "command", "ask");
    json_object_object_foreach(fields, name, value) {
        json_object_object_add(event, name, json_object_get(value));
    }
    g_autoptr(json_object) answer =
        client ? ipc_client_call(client, json_object_get(event), deadline, error) : NULL;
    bool is_decided = g_strv_contains((const char *[]){"allow", "always", "deny", NULL},
                                      peek_text(answer, "decision"));
    return is_decided ? g_steal_pointer(&answer) : NULL;
}

/* Anything but an answer to every ask leaves the matter to the agent's own dialog. */
static void hold_dialog(const char *agent, json_object *payload, json_object *event, Dialog dialog,
                        GError **error) {
    g_autoptr(json_object) answers = json_object_new_array();
    gint64 deadline = dialog.hides_own ? ipc_deadline(LONGEST_HOLD_MS) : IPC_NO_DEADLINE;
    for (size_t i = 0; i < peek_length(dialog.asks); i++) {
        json_object *answer =
            await_answer(event, json_object_array_get_idx(dialog.asks, i), deadline, error);
        if (!answer) {
            return;
        }
        json_object_array_add(answers, answer);
    }
    g_autoptr(json_object) reply = permission_reply(agent, payload, answers);
    signal(SIGPIPE, leave_quietly);
    cli_print_json(reply);
    fflush(stdout);
    clearerr(stdout);
}

static void deliver(const char *agent, const char *hook, const GString *text, GError **error) {
    AgentEvent event;
    GlobalSettings settings;
    config_peek_global(&settings);
    programs_add_checks(settings.check_commands);
    g_autoptr(json_object) payload = adapter_parse(text->str, text->len, error);
    if (!payload || !adapter_read(agent, hook, payload, &event, error)) {
        return;
    }
    g_autoptr(json_object) request = agent_event_to_request(&event);
    bool only_asks = strcmp(hook, HOOK_THAT_ONLY_ASKS) == 0;
    g_autoptr(json_object) data =
        only_asks ? NULL : ipc_call(json_object_get(request), HOOK_TIMEOUT_MS, error);
    if (only_asks || json_object_get_boolean(peek(data, "takes_asks"))) {
        Dialog dialog = permission_read(agent, hook, payload);
        if (dialog.asks && (!dialog.hides_own || settings.link.holds_dialogs)) {
            hold_dialog(agent, payload, request, dialog, error);
        }
        json_object_put(dialog.asks);
    }
}

/* What a hook prints can reach the model, and its exit status can block the user's work. */
int command_hook(int argc, char **argv) {
    signal(SIGTERM, leave_quietly);
    if (isatty(STDIN_FILENO)) {
        cli_warn("a hook takes an agent's payload on standard input; see `perch hook --help`");
        return CLI_DONE;
    }
    g_autoptr(GString) payload = read_payload();
    g_autoptr(GError) error = NULL;
    if (payload->len > ADAPTER_MAX_PAYLOAD_BYTES) {
        g_set_error(&error, IPC_ERROR, IPC_ERROR_FAILED, "the payload is over 64 MiB");
    } else {
        deliver(argc > 1 ? argv[1] : "", argc > 2 ? argv[2] : "", payload, &error);
    }
    if (error && g_getenv("PERCH_DEBUG")) {
        cli_warn("%s", error->message);
    }
    return CLI_DONE;
}
