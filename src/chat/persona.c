#include "chat/persona.h"

#include <glib/gi18n.h>

#include "chat/chat_file.h"
#include "ipc/fields.h"
#include "pack/shelf.h"
#include "store/document.h"
#include "store/file_table.h"

typedef struct Change {
    const char *character;
    const char *text;
} Change;

static int index_of(json_object *personas, const char *character) {
    for (size_t i = 0; i < peek_length(personas); i++) {
        if (g_str_equal(peek_text(json_object_array_get_idx(personas, i), "character"),
                        character)) {
            return (int)i;
        }
    }
    return -1;
}

static char *within_limit(const char *text) {
    return g_utf8_substring(text, 0, MIN(g_utf8_strlen(text, -1), PERSONA_MAX_CHARACTERS));
}

/* Packs of other formats have only a description, which is the next best thing. */
static char *persona_of_pack(const char *character) {
    g_autofree char *folder = shelf_find(character, NULL);
    g_autofree char *path = folder ? g_build_filename(folder, PACK_MANIFEST, NULL) : NULL;
    g_autoptr(json_object) manifest = path ? pack_read_manifest(path, NULL) : NULL;
    if (*peek_text(manifest, "persona")) {
        return within_limit(peek_text(manifest, "persona"));
    }
    if (!*peek_text(manifest, "description")) {
        return NULL;
    }
    g_autofree char *text = g_strdup_printf(_("You play %s: %s"), peek_text(manifest, "name"),
                                            peek_text(manifest, "description"));
    return within_limit(text);
}

char *persona_load(const char *character, PersonaSource *source, GError **error) {
    g_autofree char *path = file_path_of(FILE_PERSONAS);
    g_autoptr(json_object) root = chat_file_load((ChatFile){path, "personas"}, error);
    if (!root) {
        return NULL;
    }
    json_object *personas = peek(root, "personas");
    int index = index_of(personas, character);
    const char *own =
        index < 0 ? "" : peek_text(json_object_array_get_idx(personas, index), "text");
    char *text = *own ? within_limit(own) : persona_of_pack(character);
    if (source) {
        *source = *own ? PERSONA_OF_USER : text ? PERSONA_OF_PACK : PERSONA_DEFAULT;
    }
    return text ? text
                : g_strdup(_("You are warm, curious and a little playful, and you know your way "
                             "around code. You get to the point, and never flatter."));
}

static bool make_change(json_object *root, void *data, GError **error) {
    (void)error;
    const Change *change = data;
    json_object *personas = peek(root, "personas");
    int index = index_of(personas, change->character);
    if (*change->text) {
        json_object *persona =
            index < 0 ? append_object(personas) : json_object_array_get_idx(personas, index);
        put_text(persona, "character", change->character);
        put_text(persona, "text", change->text);
    } else if (index >= 0) {
        json_object_array_del_idx(personas, index, 1);
    }
    return true;
}

bool persona_save(const char *character, const char *text, GError **error) {
    g_autofree char *path = file_path_of(FILE_PERSONAS);
    g_autofree char *trimmed = g_strstrip(g_utf8_make_valid(text, -1));
    if (g_utf8_strlen(trimmed, -1) > PERSONA_MAX_CHARACTERS) {
        g_set_error(error, STORE_ERROR, 0, _("A persona has at most %d characters."),
                    PERSONA_MAX_CHARACTERS);
        return false;
    }
    return chat_file_edit((ChatFile){path, "personas"}, make_change, &(Change){character, trimmed},
                          error);
}
