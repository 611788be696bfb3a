#include "chat/chat_file.h"

#include <glib/gi18n.h>
#include <string.h>
#include <unistd.h>

#include "ipc/fields.h"
#include "store/stored_file.h"

#define VERSION 1

static bool is_list_of_objects(json_object *list) {
    bool is_sound = json_object_is_type(list, json_type_array);
    for (size_t i = 0; i < peek_length(list); i++) {
        is_sound &= json_object_is_type(json_object_array_get_idx(list, i), json_type_object);
    }
    return is_sound;
}

json_object *chat_file_load(ChatFile file, GError **error) {
    g_autoptr(GError) damage = NULL;
    g_autoptr(Document) document = stored_file_read_within(file.path, CHAT_FILE_MAX_BYTES, &damage);
    g_autoptr(json_object) root = document ? document_get_all(document) : json_object_new_object();
    if (peek_int(root, "version") > VERSION) {
        g_set_error(error, STORE_ERROR, 0, _("%s is from a newer Perch, so it is left as it is."),
                    file.path);
        return NULL;
    }
    put_int(root, "version", VERSION);
    if (!peek(root, file.list)) {
        put_array(root, file.list);
    }
    if (!damage && !is_list_of_objects(peek(root, file.list))) {
        g_set_error(&damage, STORE_ERROR, 0, _("\"%s\" must be a list of objects"), file.list);
    }
    if (damage) {
        g_set_error(error, STORE_ERROR, 0, _("Cannot read %s (%s). Mend or remove it."), file.path,
                    damage->message);
        return NULL;
    }
    return g_steal_pointer(&root);
}

static bool edit_locked(ChatFile file, ChatFileEdit edit, void *data, GError **error) {
    g_autoptr(json_object) root = chat_file_load(file, error);
    if (!root || !edit(root, data, error)) {
        return false;
    }
    const char *text = json_object_to_json_string_ext(
        root, JSON_C_TO_STRING_PRETTY | JSON_C_TO_STRING_SPACED | JSON_C_TO_STRING_NOSLASHESCAPE);
    if (strlen(text) > CHAT_FILE_MAX_BYTES) {
        g_set_error(error, STORE_ERROR, 0,
                    _("This conversation would be over 32 MiB. Begin a new one."));
        return false;
    }
    return file_replace(file.path, text, error);
}

bool chat_file_edit(ChatFile file, ChatFileEdit edit, void *data, GError **error) {
    int lock = stored_file_lock(file.path, error);
    if (lock < 0) {
        return false;
    }
    bool is_saved = edit_locked(file, edit, data, error);
    close(lock);
    return is_saved;
}
