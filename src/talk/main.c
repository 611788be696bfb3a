/* perch-talk: one request to a language model's server, or to the keyring about its key. */
#include <glib/gi18n.h>

#include "chat/errand_program.h"
#include "ipc/fields.h"
#include "store/activation.h"
#include "store/config.h"
#include "talk/talk.h"

static const char *const PURPOSES[] = PURPOSE_NAMES;

static const struct {
    const char *name;
    bool (*run)(Talk *talk, GError **error);
} ACTIONS[] = {
    {"send", talk_send},           {"models", talk_models},         {"test", talk_test},
    {"balance", talk_balance},     {"key_status", talk_key_status}, {"key_set", talk_key_set},
    {"key_clear", talk_key_clear},
};

static Talk talk;

static void on_stop(void) {
    g_cancellable_cancel(talk.stop);
}

static bool choose_server(GError **error) {
    int purpose = PURPOSE_CHAT;
    if (!ipc_field_choice(talk.request, "purpose", IPC_OPTIONAL, PURPOSES, G_N_ELEMENTS(PURPOSES),
                          &purpose, error)) {
        return false;
    }
    g_auto(GStrv) enabled = activation_load(NULL);
    if (!activation_allows(MODULES, enabled, PURPOSES[purpose])) {
        return talk_fail(error, _("That module is off. Run “perch module enable %s”."),
                         purpose == PURPOSE_CHAT ? "chat" : "chat vision");
    }
    config_peek_global(&talk.settings);
    talk.purpose = purpose;
    talk.server = chat_server(&talk.settings, purpose);
    talk.dialect = talk.server.provider == CHAT_ANTHROPIC ? &ANTHROPIC_DIALECT : &OPENAI_DIALECT;
    put_text(talk.result, "destination", talk.server.destination);
    if (!*talk.server.origin) {
        return talk_fail(error, _("Set the server’s address to one such as "
                                  "http://localhost:8080/v1."));
    }
    if (peek(talk.request, "origin") &&
        !g_str_equal(peek_text(talk.request, "origin"), talk.server.origin)) {
        return talk_fail(error, _("The server has been changed to %s, so nothing was sent."),
                         talk.server.destination);
    }
    return true;
}

static bool run(GError **error) {
    const char *action = peek_text(talk.request, "action");
    for (size_t i = 0; i < G_N_ELEMENTS(ACTIONS); i++) {
        if (g_str_equal(action, ACTIONS[i].name)) {
            return choose_server(error) && ACTIONS[i].run(&talk, error);
        }
    }
    return talk_fail(error, _("perch-talk cannot \"%s\". Install Perch again."), action);
}

int main(void) {
    talk.stop = g_cancellable_new();
    talk.request = errand_program_start(on_stop);
    talk.result = json_object_new_object();
    g_autoptr(GError) error = NULL;
    return errand_finish(talk.result, run(&error) ? NULL : error->message);
}
