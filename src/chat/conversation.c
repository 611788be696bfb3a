#include "chat/conversation.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <string.h>
#include <unistd.h>

#include "chat/chat_file.h"
#include "ipc/fields.h"
#include "store/file_table.h"
#include "store/stored_file.h"

#define ID_CHARACTERS G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "-_"
#define MAX_ID_LENGTH 64

typedef struct Change {
    const char *character;
    const char *id;
    bool creates;
    ConversationEdit edit;
    void *data;
} Change;

char *conversation_folder(const char *character) {
    /* Whatever a profile says, it stays one visible folder. */
    g_autofree char *name = g_strdelimit(g_strdup(*character ? character : "_"), "/", '_');
    name[0] = name[0] == '.' ? '_' : name[0];
    return file_path_with(FILE_CHATS, name);
}

char *conversation_path(const char *character, const char *id) {
    g_autofree char *folder = conversation_folder(character);
    return g_strdup_printf("%s/%s.json", folder, id);
}

char *conversation_new_id(void) {
    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    g_autofree char *day = g_date_time_format(now, "%Y%m%d");
    return g_strdup_printf("%s-%08x", day, g_random_int());
}

bool conversation_is_id(const char *id) {
    return *id && strlen(id) <= MAX_ID_LENGTH && !id[strspn(id, ID_CHARACTERS)];
}

static bool check(const char *character, const char *id, bool may_be_new, GError **error) {
    g_autofree char *path = conversation_path(character, id);
    if (may_be_new && !conversation_is_id(id)) {
        g_set_error(error, STORE_ERROR, 0,
                    _("A conversation’s id has 1 to %d of the letters, digits and signs "
                      "a-z, A-Z, 0-9, - and _."),
                    MAX_ID_LENGTH);
        return false;
    }
    if (!conversation_is_id(id) || (!may_be_new && !g_file_test(path, G_FILE_TEST_EXISTS))) {
        g_set_error(error, STORE_ERROR, 0, _("There is no conversation \"%s\"."), id);
        return false;
    }
    return true;
}

json_object *conversation_load(const char *character, const char *id, GError **error) {
    g_autofree char *path = conversation_path(character, id);
    return check(character, id, false, error) ? chat_file_load((ChatFile){path, "messages"}, error)
                                              : NULL;
}

/* It may have been deleted while the lock was awaited. */
static bool make_change(json_object *conversation, void *data, GError **error) {
    const Change *change = data;
    if (!check(change->character, change->id, change->creates, error)) {
        return false;
    }
    change->edit(conversation, change->data);
    return true;
}

bool conversation_edit(const char *character, const char *id, bool creates, ConversationEdit edit,
                       void *data, GError **error) {
    g_autofree char *path = conversation_path(character, id);
    return check(character, id, creates, error) &&
           chat_file_edit((ChatFile){path, "messages"}, make_change,
                          &(Change){character, id, creates, edit, data}, error);
}

static void set_title(json_object *conversation, void *title) {
    put_text(conversation, "title", title);
}

bool conversation_rename(const char *character, const char *id, const char *title, GError **error) {
    g_autofree char *trimmed =
        g_strstrip(g_strdelimit(g_utf8_make_valid(title, -1), "\r\n\t", ' '));
    if (!*trimmed || g_utf8_strlen(trimmed, -1) > CONVERSATION_MAX_TITLE_CHARACTERS) {
        g_set_error(error, STORE_ERROR, 0, _("A title has 1 to %d characters."),
                    CONVERSATION_MAX_TITLE_CHARACTERS);
        return false;
    }
    return conversation_edit(character, id, false, set_title, trimmed, error);
}

static void set_pinned(json_object *conversation, void *pins) {
    put_bool(conversation, "pinned", *(bool *)pins);
}

bool conversation_pin(const char *character, const char *id, bool pins, GError **error) {
    return conversation_edit(character, id, false, set_pinned, &pins, error);
}

bool conversation_delete(const char *character, const char *id, GError **error) {
    g_autofree char *path = conversation_path(character, id);
    int lock = check(character, id, false, error) ? stored_file_lock(path, error) : -1;
    if (lock < 0) {
        return false;
    }
    /* A save that was killed may have left its text there. */
    file_sweep_beside(path);
    bool is_gone = unlink(path) == 0;
    if (!is_gone) {
        g_set_error(error, STORE_ERROR, 0, _("Cannot delete %s: %s."), path, g_strerror(errno));
    }
    close(lock);
    return is_gone;
}

static void append_message(GString *text, json_object *message) {
    bool is_users = g_str_equal(peek_text(message, "role"), "user");
    const char *model = peek_text(message, "model");
    g_autoptr(GDateTime) time =
        g_date_time_new_from_unix_local(json_object_get_int64(peek(message, "time")));
    g_autofree char *when = time ? g_date_time_format(time, " · %F %R") : NULL;
    g_string_append_printf(text, "\n## %s%s\n\n",
                           is_users ? _("You")
                           : *model ? model
                                    : _("Pet"),
                           when ? when : "");
    json_object *attachments = peek(message, "attachments");
    for (size_t i = 0; i < peek_length(attachments); i++) {
        g_string_append_printf(text, _("Attached: %s"),
                               peek_text(json_object_array_get_idx(attachments, i), "name"));
        g_string_append(text, "\n\n");
    }
    g_string_append_printf(text, "%s\n", peek_text(message, "text"));
    if (*peek_text(message, "error")) {
        g_string_append_printf(text, "\n> %s\n", peek_text(message, "error"));
    }
}

char *conversation_to_markdown(json_object *conversation) {
    GString *text = g_string_new(NULL);
    g_string_printf(text, "# %s\n", peek_text(conversation, "title"));
    json_object *messages = peek(conversation, "messages");
    for (size_t i = 0; i < peek_length(messages); i++) {
        append_message(text, json_object_array_get_idx(messages, i));
    }
    return g_string_free(text, false);
}
