#include "chat/notes.h"

#include <glib/gi18n.h>
#include <string.h>

#include "chat/chat_file.h"
#include "ipc/fields.h"
#include "store/document.h"
#include "store/file_table.h"

const char *note_in_message(const char *text) {
    /* Both languages work in either, so that a script does not depend on the locale. */
    static const char *const OPENINGS[] = {"remember:", "remember：", "记住：", "记住:"};
    text += strspn(text, " \t\r\n");
    for (size_t i = 0; i < G_N_ELEMENTS(OPENINGS); i++) {
        if (g_ascii_strncasecmp(text, OPENINGS[i], strlen(OPENINGS[i])) == 0) {
            return text + strlen(OPENINGS[i]);
        }
    }
    return NULL;
}

char *notes_path(void) {
    return file_path_of(FILE_NOTES);
}

json_object *notes_load(GError **error) {
    g_autofree char *path = notes_path();
    g_autoptr(json_object) root = chat_file_load((ChatFile){path, "notes"}, error);
    return json_object_get(peek(root, "notes"));
}

static bool append(json_object *root, void *text, GError **error) {
    json_object *notes = peek(root, "notes");
    int last_id = peek_int(root, "last_id");
    for (size_t i = 0; i < peek_length(notes); i++) {
        json_object *note = json_object_array_get_idx(notes, i);
        if (g_str_equal(peek_text(note, "text"), text)) {
            return true;
        }
        last_id = MAX(last_id, peek_int(note, "id"));
    }
    if (peek_length(notes) >= NOTES_MAX) {
        g_set_error(error, STORE_ERROR, 0, _("There are %d notes already. Delete one first."),
                    NOTES_MAX);
        return false;
    }
    json_object *note = append_object(notes);
    put_int(root, "last_id", (int64_t)last_id + 1);
    put_int(note, "id", (int64_t)last_id + 1);
    put_text(note, "text", text);
    put_int(note, "time", g_get_real_time() / G_USEC_PER_SEC);
    return true;
}

bool notes_add(const char *text, GError **error) {
    g_autofree char *path = notes_path();
    g_autofree char *trimmed = g_strstrip(g_utf8_make_valid(text, -1));
    if (!*trimmed || g_utf8_strlen(trimmed, -1) > NOTE_MAX_CHARACTERS) {
        g_set_error(error, STORE_ERROR, 0, _("A note has 1 to %d characters."),
                    NOTE_MAX_CHARACTERS);
        return false;
    }
    return chat_file_edit((ChatFile){path, "notes"}, append, trimmed, error);
}

static bool strike(json_object *root, void *id, GError **error) {
    json_object *notes = peek(root, "notes");
    for (size_t i = 0; i < peek_length(notes); i++) {
        if (peek_int(json_object_array_get_idx(notes, i), "id") == *(int *)id) {
            json_object_array_del_idx(notes, i, 1);
            return true;
        }
    }
    g_set_error(error, STORE_ERROR, 0, _("There is no note %d."), *(int *)id);
    return false;
}

bool notes_remove(int id, GError **error) {
    g_autofree char *path = notes_path();
    return chat_file_edit((ChatFile){path, "notes"}, strike, &id, error);
}
