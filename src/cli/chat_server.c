/* perch chat: the server, its key, and what it can be asked. */
#include <signal.h>
#include <stdio.h>
#include <termios.h>
#include <unistd.h>

#include "chat/server.h"
#include "cli/chat.h"
#include "cli/tools.h"
#include "ipc/client.h"
#include "ipc/fields.h"
#include "store/config.h"

#define KEY_ROOM 8192

static struct termios terminal;

static const char *purpose_of(const ChatCall *call) {
    return call->is_for_vision ? "vision" : "chat";
}

/* All four change together, so that a key never goes to the server that was chosen after it. */
int chat_use(const ChatCall *call) {
    static const char *const NAMES[] = {"provider", "address", "model", "key_variable"};
    const char *values[] = {call->operands[0], call->address, call->model, call->key_variable};
    const char *keys[G_N_ELEMENTS(NAMES) + 1] = {0};
    GlobalSettings settings;
    config_peek_global(&settings);
    for (size_t i = 0; i < G_N_ELEMENTS(NAMES); i++) {
        g_autofree char *key = g_strjoin(".", purpose_of(call), NAMES[i], NULL);
        const Setting *setting = setting_find(key);
        keys[i] = setting->key;
        if (!setting_parse(setting, values[i] ? values[i] : "", &settings)) {
            g_autofree char *range = setting_describe_range(setting);
            return cli_wrong_usage(_("%s must be %s"), key, range);
        }
    }
    ChatServer server = chat_server(&settings, call->is_for_vision ? PURPOSE_VISION : PURPOSE_CHAT);
    if (!*server.origin) {
        return cli_wrong_usage(_("--address must be one such as http://localhost:8080/v1"));
    }
    g_autoptr(GError) error = NULL;
    if (!config_set_several(keys, &settings, &error)) {
        return cli_fail("%s", error->message);
    }
    tools_reload_pet(NULL);
    cli_print(_("Messages will go to %s."), server.destination);
    return CLI_DONE;
}

/* Takes the request. */
static int ask(const ChatCall *call, json_object *request, void (*print)(json_object *result)) {
    put_text(request, "purpose", purpose_of(call));
    g_autoptr(json_object) result = chat_run(request, NULL);
    if (peek(result, "error")) {
        return cli_fail("%s", peek_text(result, "error"));
    }
    if (call->prints_json) {
        cli_print_json(result);
    } else if (print) {
        print(result);
    }
    return CLI_DONE;
}

static void print_text(json_object *result) {
    cli_print("%s", peek_text(result, "text"));
}

static void print_source(json_object *result) {
    cli_print("%s", peek_text(result, "source"));
}

static void print_models(json_object *result) {
    json_object *models = peek(result, "models");
    for (size_t i = 0; i < peek_length(models); i++) {
        cli_print("%s", json_object_get_string(json_object_array_get_idx(models, i)));
    }
}

static void restore_terminal_and_die(int number) {
    tcsetattr(STDIN_FILENO, TCSANOW, &terminal);
    signal(number, SIG_DFL);
    raise(number);
}

static void put_typed_key(json_object *request) {
    bool is_typed = tcgetattr(STDIN_FILENO, &terminal) == 0;
    if (is_typed) {
        struct termios silent = terminal;
        silent.c_lflag = (silent.c_lflag & ~ECHO) | ECHONL;
        signal(SIGINT, restore_terminal_and_die);
        tcsetattr(STDIN_FILENO, TCSANOW, &silent);
        fputs(_("Key (it will not show): "), stderr);
    }
    char line[KEY_ROOM] = "";
    g_autofree char *key = g_utf8_make_valid(fgets(line, sizeof line, stdin) ? line : "", -1);
    put_text(request, "key", key);
    if (is_typed) {
        tcsetattr(STDIN_FILENO, TCSANOW, &terminal);
    }
}

int chat_key(const ChatCall *call) {
    const char *what = call->operands[0];
    /* The word is not repeated, since it may be the key. */
    if (call->operands[1] ||
        !g_strv_contains((const char *[]){"set", "clear", "status", NULL}, what)) {
        return cli_wrong_usage(
            _("key takes set, clear or status; the key itself is read from standard input"));
    }
    g_autofree char *action = g_strconcat("key_", what, NULL);
    json_object *request = errand_request(action);
    if (g_str_equal(what, "set")) {
        put_typed_key(request);
    }
    return ask(call, request, g_str_equal(what, "status") ? print_source : NULL);
}

int chat_models(const ChatCall *call) {
    return ask(call, errand_request("models"), print_models);
}

int chat_test(const ChatCall *call) {
    return ask(call, errand_request("test"), print_text);
}

int chat_balance(const ChatCall *call) {
    return ask(call, errand_request("balance"), print_text);
}
