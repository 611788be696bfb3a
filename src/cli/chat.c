/* perch chat: its actions, and those that tend conversations and notes. */
#include "cli/chat.h"

#include "chat/conversation.h"
#include "chat/notes.h"
#include "cli/action.h"
#include "ipc/fields.h"
#include "store/config.h"

static int outcome(bool is_done, GError **error) {
    int status = is_done ? CLI_DONE : cli_fail("%s", (*error)->message);
    g_clear_error(error);
    return status;
}

static int open_window(const ChatCall *call) {
    return cli_open_window((const char *[]){"chat", call->character, call->operands[0], NULL});
}

static int list(const ChatCall *call) {
    g_autofree char *query = g_strjoinv(" ", call->operands);
    g_autoptr(json_object) items = conversation_list(call->character, query);
    for (size_t i = 0; !call->prints_json && i < peek_length(items); i++) {
        json_object *item = json_object_array_get_idx(items, i);
        cli_print("%-18s %s %s", peek_text(item, "id"),
                  json_object_get_boolean(peek(item, "pinned")) ? "*" : " ",
                  peek_text(item, peek(item, "problem") ? "problem" : "title"));
    }
    if (call->prints_json) {
        cli_print_json(items);
    }
    return CLI_DONE;
}

static int export(const ChatCall *call) {
    GError *error = NULL;
    g_autoptr(json_object) conversation =
        conversation_load(call->character, call->operands[0], &error);
    if (conversation && call->prints_json) {
        cli_print_json(conversation);
    } else if (conversation) {
        g_autofree char *markdown = conversation_to_markdown(conversation);
        chat_print(markdown);
    }
    return outcome(conversation, &error);
}

static int retitle(const ChatCall *call) {
    GError *error = NULL;
    g_autofree char *title = g_strjoinv(" ", call->operands + 1);
    return outcome(conversation_rename(call->character, call->operands[0], title, &error), &error);
}

static int pin(const ChatCall *call) {
    GError *error = NULL;
    return outcome(conversation_pin(call->character, call->operands[0], true, &error), &error);
}

static int unpin(const ChatCall *call) {
    GError *error = NULL;
    return outcome(conversation_pin(call->character, call->operands[0], false, &error), &error);
}

static int discard(const ChatCall *call) {
    GError *error = NULL;
    return outcome(conversation_delete(call->character, call->operands[0], &error), &error);
}

static int show_notes(const ChatCall *call) {
    GError *error = NULL;
    g_autoptr(json_object) notes = notes_load(&error);
    for (size_t i = 0; !call->prints_json && i < peek_length(notes); i++) {
        json_object *note = json_object_array_get_idx(notes, i);
        cli_print("%3d  %s", peek_int(note, "id"), peek_text(note, "text"));
    }
    if (notes && call->prints_json) {
        cli_print_json(notes);
    }
    return outcome(notes, &error);
}

static int forget(const ChatCall *call) {
    GError *error = NULL;
    int id = 0;
    return cli_parse_int("N", call->operands[0], 1, G_MAXINT, &id)
               ? outcome(notes_remove(id, &error), &error)
               : CLI_WRONG_USAGE;
}

static const struct {
    ActionForm form;
    int (*run)(const ChatCall *call);
} ACTIONS[] = {
    {{"open", 0, 1}, open_window},      {{"use", 1, 1}, chat_use},
    {{"key", 1, G_MAXINT}, chat_key},   {{"models", 0, 0}, chat_models},
    {{"test", 0, 0}, chat_test},        {{"balance", 0, 0}, chat_balance},
    {{"list", 0, G_MAXINT}, list},      {{"export", 1, 1}, export},
    {{"rename", 2, G_MAXINT}, retitle}, {{"pin", 1, 1}, pin},
    {{"unpin", 1, 1}, unpin},           {{"delete", 1, 1}, discard},
    {{"notes", 0, 0}, show_notes},      {{"forget", 1, 1}, forget},
};

int command_chat(int argc, char **argv) {
    ChatCall call = {0};
    const char *slot_text = NULL;
    int slot = 0;
    const CliOption options[] = {{"--address", &call.address},
                                 {"--model", &call.model},
                                 {"--key-variable", &call.key_variable},
                                 {"--vision", .flag = &call.is_for_vision},
                                 {"--slot", &slot_text},
                                 {"--json", .flag = &call.prints_json},
                                 {0}};
    if (!cli_parse(&argc, argv, options, 0, G_MAXINT) || !cli_parse_slot(slot_text, &slot)) {
        return CLI_WRONG_USAGE;
    }
    int action = ACTION_CHOOSE(ACTIONS, argv + 1);
    if (action < 0) {
        return CLI_WRONG_USAGE;
    }
    call.operands = argv + MIN(argc, 2);
    if (ACTIONS[action].run != chat_use && (call.address || call.model || call.key_variable)) {
        return cli_wrong_usage(_("--address, --model and --key-variable are only for use"));
    }
    PetFile pet;
    config_load_pet(slot, &pet, NULL);
    call.character = pet.settings.character;
    return ACTIONS[action].run(&call);
}
