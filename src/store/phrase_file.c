#include "store/phrase_file.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <string.h>
#include <sys/stat.h>

#include "store/stored_file.h"

#define MAX_PROBLEMS 5
#define NAME_LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_ "
#define WHOLE_KEY (-1)

typedef struct Reader {
    const char *path;
    const Document *document;
    GPtrArray *problems;
    int problem_count;
} Reader;

static void complain(Reader *reader, const char *key, int item, const char *fault) {
    if (reader->problem_count++ < MAX_PROBLEMS) {
        g_ptr_array_add(reader->problems,
                        g_strdup_printf(_("%s, line %d: \"%.40s\" %s"), reader->path,
                                        document_line_of(reader->document, key, item), key, fault));
    }
}

static char *check_placeholders(const char *line, Topic topic) {
    unsigned allowed = TOPICS[topic].facts | FACT_BIT(FACT_NAME);
    for (const char *brace = strchr(line, '{'); brace; brace = strchr(brace + 1, '{')) {
        int length = (int)strspn(brace + 1, NAME_LETTERS);
        if (length > 0 && brace[length + 1] == '}' &&
            !(allowed & FACT_BIT(phrase_fact_at(brace)))) {
            g_autoptr(GString) known = g_string_new(NULL);
            for (Fact fact = 0; fact < FACT_COUNT; fact++) {
                if (allowed & FACT_BIT(fact)) {
                    g_string_append_printf(known, "%s%s", known->len ? " " : "",
                                           PLACEHOLDERS[fact]);
                }
            }
            return g_strdup_printf(_("has no %.*s; it has %s"), length + 2, brace, known->str);
        }
    }
    return NULL;
}

char *phrase_file_check_line(json_object *item, Topic topic) {
    if (!json_object_is_type(item, json_type_string)) {
        return g_strdup(_("takes only lines of text, in quotes"));
    }
    const char *line = json_object_get_string(item);
    if (!g_utf8_validate(line, json_object_get_string_len(item), NULL)) {
        return g_strdup(_("has a line that is not UTF-8 text; save the file as UTF-8"));
    }
    if (!line[strspn(line, " \t\r\n")] || g_utf8_strlen(line, -1) > PHRASE_MAX_CHARACTERS) {
        return g_strdup_printf(_("takes lines of 1 to %d characters"), PHRASE_MAX_CHARACTERS);
    }
    return check_placeholders(line, topic);
}

/* One line may stand without a list. */
static void read_topic(Reader *reader, Phrasebook *book, Topic topic, json_object *value) {
    const char *key = TOPICS[topic].key;
    bool is_list = json_object_is_type(value, json_type_array);
    int count = is_list ? (int)json_object_array_length(value) : 1;
    if (count > PHRASES_MAX_LINES) {
        g_autofree char *fault =
            g_strdup_printf(_("has more than %d lines; the rest are left out"), PHRASES_MAX_LINES);
        complain(reader, key, PHRASES_MAX_LINES, fault);
        count = PHRASES_MAX_LINES;
    }
    g_auto(GStrv) lines = g_new0(char *, count + 1);
    int kept = 0;
    for (int i = 0; i < count; i++) {
        json_object *item = is_list ? json_object_array_get_idx(value, i) : value;
        g_autofree char *fault = phrase_file_check_line(item, topic);
        if (fault) {
            complain(reader, key, is_list ? i : WHOLE_KEY, fault);
        } else {
            lines[kept++] = g_strdup(json_object_get_string(item));
        }
    }
    if (kept > 0 || count == 0) {
        g_strfreev(book->lines[topic]);
        book->lines[topic] = g_steal_pointer(&lines);
    }
}

static void read_topics(Reader *reader, Phrasebook *book) {
    json_object *root = document_get_all(reader->document);
    json_object_object_foreach(root, key, value) {
        Topic topic = 0;
        while (topic < TOPIC_COUNT && strcmp(key, TOPICS[topic].key) != 0) {
            topic++;
        }
        if (topic < TOPIC_COUNT) {
            read_topic(reader, book, topic, value);
        } else if (strcmp(key, "version") != 0) {
            complain(reader, key, WHOLE_KEY, _("is not a key; see docs/voice.md"));
        }
    }
    json_object_put(root);
    int more = reader->problem_count - MAX_PROBLEMS;
    if (more > 0) {
        g_ptr_array_add(reader->problems, g_strdup_printf(ngettext("%s has %d more problem",
                                                                   "%s has %d more problems", more),
                                                          reader->path, more));
    }
}

/* NULL without an error for a file with nothing in it. */
static Document *read_document(const char *path, const struct stat *file, GError **error) {
    g_autofree char *bytes = NULL;
    size_t length = 0;
    if (!S_ISREG(file->st_mode) || file->st_size > (off_t)PHRASE_FILE_MAX_KIB * 1024) {
        g_set_error(error, STORE_ERROR, 0, _("it must be a plain file of up to %d KiB"),
                    PHRASE_FILE_MAX_KIB);
        return NULL;
    }
    return g_file_get_contents(path, &bytes, &length, error) && strspn(bytes, " \t\r\n") < length
               ? document_parse(bytes, length, error)
               : NULL;
}

bool phrase_file_merge(Phrasebook *book, const char *path, GPtrArray *problems) {
    struct stat file;
    g_autoptr(GError) error = NULL;
    if (stat(path, &file) != 0) {
        if (errno == ENOENT || errno == ENOTDIR) {
            return false;
        }
        g_set_error_literal(&error, STORE_ERROR, 0, g_strerror(errno));
    }
    g_autoptr(Document) document = error ? NULL : read_document(path, &file, &error);
    if (document) {
        stored_file_note_newer(document, path, problems);
        read_topics(&(Reader){path, document, problems}, book);
    } else if (error) {
        g_ptr_array_add(problems,
                        g_strdup_printf(_("cannot read %s (%s); its lines are not used until you "
                                          "mend it"),
                                        path, error->message));
    }
    return true;
}

void phrasebook_clear(Phrasebook *book) {
    for (Topic topic = 0; topic < TOPIC_COUNT; topic++) {
        g_clear_pointer(&book->lines[topic], g_strfreev);
    }
}
