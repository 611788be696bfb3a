#include "store/own_phrases.h"

#include <glib/gi18n.h>

#include "store/file_table.h"
#include "store/stored_file.h"

typedef struct Change {
    const char *key;
    char *const *lines;
} Change;

/* One line may stand without a list. */
static char **lines_in(json_object *value) {
    bool is_list = json_object_is_type(value, json_type_array);
    g_autoptr(GStrvBuilder) lines = g_strv_builder_new();
    for (size_t i = 0; i < (is_list ? json_object_array_length(value) : 1); i++) {
        const char *text =
            json_object_get_string(is_list ? json_object_array_get_idx(value, i) : value);
        g_autofree char *valid = g_utf8_make_valid(text ? text : "null", -1);
        g_strv_builder_add(lines, valid);
    }
    return g_strv_builder_end(lines);
}

void own_phrases_load(Phrasebook *book, GPtrArray *problems) {
    g_autofree char *path = file_path_of(FILE_PHRASES);
    phrase_file_merge(book, path, problems);
    phrasebook_clear(book);
    g_autoptr(Document) document = stored_file_read(path, NULL);
    for (Topic topic = 0; document && topic < TOPIC_COUNT; topic++) {
        json_object *value = document_get(document, TOPICS[topic].key);
        book->lines[topic] = value ? lines_in(value) : NULL;
        json_object_put(value);
    }
}

char *own_phrases_check(Topic topic, char *const *lines) {
    for (int i = 0; lines[i]; i++) {
        if (i == PHRASES_MAX_LINES) {
            return g_strdup_printf(_("a topic takes up to %d lines"), PHRASES_MAX_LINES);
        }
        json_object *item = json_object_new_string(lines[i]);
        g_autofree char *fault = phrase_file_check_line(item, topic);
        json_object_put(item);
        if (fault) {
            return g_strdup_printf(_("line %d: \"%s\" %s"), i + 1, TOPICS[topic].key, fault);
        }
    }
    return NULL;
}

static void make_change(Document *document, const void *data) {
    const Change *change = data;
    if (change->lines) {
        document_set_strings(document, change->key, change->lines);
    } else {
        document_remove(document, change->key);
    }
}

bool own_phrases_set(Topic topic, char *const *lines, GError **error) {
    g_autofree char *path = file_path_of(FILE_PHRASES);
    return stored_file_edit_plain(path, make_change, &(Change){TOPICS[topic].key, lines}, error);
}
