#include "store/document.h"

#include <glib/gi18n.h>
#include <string.h>

#define MAX_DEPTH 64
#define BOM "\xef\xbb\xbf"
#define SPACE " \t\r\n"

G_DEFINE_QUARK(perch_store_error, store_error)

struct Document {
    GString *text;
    char *bare; /* The text with BOM and comments as spaces, so that offsets agree. */
};

/* Offsets of one "key": value. */
typedef struct Member {
    size_t start;
    size_t key_length;
    size_t value;
    size_t end;
} Member;

static size_t skip_space(const char *text, size_t at) {
    return at + strspn(text + at, SPACE);
}

static bool is_quote(char c) {
    return c == '"' || c == '\'';
}

static size_t skip_string(const char *text, size_t at) {
    char quote = text[at++];
    while (text[at] && text[at] != quote) {
        at += text[at] == '\\' && text[at + 1] ? 2 : 1;
    }
    return text[at] ? at + 1 : at;
}

static size_t skip_value(const char *text, size_t at) {
    int depth = 0;
    while (text[at] && (depth > 0 || !strchr(",}]" SPACE, text[at]))) {
        depth += (text[at] == '{' || text[at] == '[') - (text[at] == '}' || text[at] == ']');
        at = is_quote(text[at]) ? skip_string(text, at) : at + 1;
    }
    return at;
}

static void blank_comments(Document *document) {
    g_free(document->bare);
    char *bare = document->bare = g_strdup(document->text->str);
    if (g_str_has_prefix(bare, BOM)) {
        memset(bare, ' ', strlen(BOM));
    }
    size_t at = 0;
    while (bare[at]) {
        size_t end = at;
        if (bare[at] == '#' || strncmp(bare + at, "//", 2) == 0) {
            end += strcspn(bare + at, "\r\n");
        } else if (strncmp(bare + at, "/*", 2) == 0) {
            const char *close = strstr(bare + at + 2, "*/");
            end = close ? (size_t)(close + 2 - bare) : strlen(bare);
        } else {
            at = is_quote(bare[at]) ? skip_string(bare, at) : at + 1;
        }
        for (; at < end; at++) {
            bare[at] = bare[at] == '\n' ? '\n' : ' ';
        }
    }
}

static json_object *parse_span(const char *text, size_t length, const char **fault, size_t *end) {
    json_tokener *tokener = json_tokener_new_ex(MAX_DEPTH + 1);
    g_autofree char *ended = g_strndup(text, length);
    json_object *value = json_tokener_parse_ex(tokener, ended, (int)length + 1);
    enum json_tokener_error code = json_tokener_get_error(tokener);
    *fault = code == json_tokener_success ? NULL : json_tokener_error_desc(code);
    *end = MIN(json_tokener_get_parse_end(tokener), length);
    json_tokener_free(tokener);
    return value;
}

static int line_at(const char *text, size_t at) {
    int line = 1;
    for (size_t i = 0; i < at; i++) {
        line += text[i] == '\n';
    }
    return line;
}

static bool check(const Document *document, GError **error) {
    const char *bare = document->bare;
    const char *fault = NULL;
    size_t end = 0;
    json_object *root = parse_span(bare, strlen(bare), &fault, &end);
    if (!fault && !json_object_is_type(root, json_type_object)) {
        fault = _("it must be one JSON object");
    } else if (!fault && bare[skip_space(bare, end)]) {
        fault = _("there is text after the closing brace");
    }
    json_object_put(root);
    if (fault) {
        g_set_error(error, STORE_ERROR, 0, _("line %d: %s"), line_at(bare, end), fault);
    }
    return !fault;
}

Document *document_parse(const char *bytes, size_t length, GError **error) {
    g_autofree char *converted = NULL;
    if (length >= 2 && (memcmp(bytes, "\xff\xfe", 2) == 0 || memcmp(bytes, "\xfe\xff", 2) == 0)) {
        converted = g_convert(bytes, (gssize)length, "UTF-8", "UTF-16", NULL, &length, error);
        if (!converted) {
            return NULL;
        }
        bytes = converted;
    }
    if (memchr(bytes, '\0', length)) {
        g_set_error(error, STORE_ERROR, 0, _("it holds zero bytes, not text"));
        return NULL;
    }
    g_autoptr(Document) document = g_new0(Document, 1);
    document->text = g_string_new_len(bytes, (gssize)length);
    blank_comments(document);
    return check(document, error) ? g_steal_pointer(&document) : NULL;
}

void document_free(Document *document) {
    g_string_free(document->text, true);
    g_free(document->bare);
    g_free(document);
}

const char *document_text(const Document *document) {
    return document->text->str;
}

/* Reads the member after `member->end`, which for the first is just past the brace. */
static bool next_member(const char *bare, Member *member) {
    size_t start = member->end + strspn(bare + member->end, "," SPACE);
    if (!is_quote(bare[start])) {
        return false;
    }
    size_t key_end = skip_string(bare, start);
    size_t value = key_end + strspn(bare + key_end, ":" SPACE);
    *member = (Member){start, key_end - start - 2, value, skip_value(bare, value)};
    return true;
}

/* Of several, the last one counts, as in JSON. */
static bool find_in(const char *bare, size_t brace, const char *key, Member *found) {
    bool is_found = false;
    Member member = {.end = brace + 1};
    while (next_member(bare, &member)) {
        size_t length = member.key_length;
        if (strncmp(key, bare + member.start + 1, length) != 0) {
            continue;
        }
        if (key[length] == '\0') {
            *found = member;
            is_found = true;
        } else if (key[length] == '.' && bare[member.value] == '{') {
            is_found |= find_in(bare, member.value, key + length + 1, found);
        }
    }
    return is_found;
}

static bool find(const Document *document, const char *key, Member *found) {
    return find_in(document->bare, skip_space(document->bare, 0), key, found);
}

json_object *document_get(const Document *document, const char *key) {
    Member member;
    const char *fault = NULL;
    size_t end = 0;
    return find(document, key, &member)
               ? parse_span(document->bare + member.value, member.end - member.value, &fault, &end)
               : NULL;
}

json_object *document_get_all(const Document *document) {
    const char *fault = NULL;
    size_t end = 0;
    return parse_span(document->bare, strlen(document->bare), &fault, &end);
}

int document_line_of(const Document *document, const char *key, int item) {
    const char *bare = document->bare;
    Member member = {0};
    size_t at = find(document, key, &member) && item >= 0 ? member.value : member.start;
    for (int i = 0; i <= item && bare[at]; i++) {
        at = i == 0 ? at + 1 : skip_value(bare, at);
        at += strspn(bare + at, "," SPACE);
    }
    return line_at(bare, at);
}

static void replace(Document *document, size_t from, size_t to, const char *text) {
    g_string_erase(document->text, (gssize)from, (gssize)(to - from));
    g_string_insert(document->text, (gssize)from, text);
    blank_comments(document);
}

/* Where the run of `bytes` that ends at `at` begins. */
static size_t back_over(const char *text, size_t at, const char *bytes) {
    while (at > 0 && strchr(bytes, text[at - 1])) {
        at--;
    }
    return at;
}

/* The white space that begins the line that `at` is on. The caller frees it. */
static char *indent_at(const char *text, size_t at) {
    const char *newline = memrchr(text, '\n', at);
    const char *line = newline ? newline + 1 : text;
    return g_strndup(line, strspn(line, " \t"));
}

/* Adds a last line to the object or list that opens at `open`, in the style of its first. */
static void append_line(Document *document, size_t open, const char *content) {
    const char *bare = document->bare;
    const char *text = document->text->str;
    size_t close = skip_value(bare, open) - 1;
    size_t last = back_over(bare, close, SPACE);
    bool needs_comma = bare[last - 1] != ',' && last - 1 != open;

    size_t first = skip_space(bare, open + 1);
    bool has_lines = first < close && memchr(text + open, '\n', first - open);
    g_autofree char *outer = indent_at(text, open);
    g_autofree char *inner = has_lines ? indent_at(text, first) : g_strconcat(outer, "  ", NULL);
    const char *newline = strstr(text, "\r\n") ? "\r\n" : "\n";
    g_autofree char *line = g_strconcat(newline, inner, content, newline, outer, NULL);

    replace(document, back_over(text, close, SPACE), close, line);
    replace(document, last, last, needs_comma ? "," : "");
}

static void append_member(Document *document, size_t open, const char *key, const char *json) {
    g_autofree char *member = g_strdup_printf("\"%s\": %s", key, json);
    append_line(document, open, member);
}

void document_set(Document *document, const char *key, const char *json) {
    Member member;
    if (find(document, key, &member)) {
        replace(document, member.value, member.end, json);
    } else {
        append_member(document, skip_space(document->bare, 0), key, json);
    }
}

/* Removes a member or an item, and the comma that went with it. */
static void remove_span(Document *document, size_t start, size_t end) {
    size_t after = skip_space(document->bare, end);
    size_t before = back_over(document->bare, start, SPACE) - 1;
    bool has_comma_after = document->bare[after] == ',';
    replace(document, after, after + has_comma_after, "");

    /* A line that held nothing else goes too. */
    const char *text = document->text->str;
    size_t from = back_over(text, start, " \t");
    size_t to = end + strspn(text + end, " \t\r");
    bool is_whole_line = text[from - 1] == '\n' && text[to] == '\n';
    replace(document, is_whole_line ? from : start, is_whole_line ? to + 1 : end, "");
    if (!has_comma_after && document->bare[before] == ',') {
        replace(document, before, before + 1, "");
    }
}

void document_remove(Document *document, const char *key) {
    Member member;
    while (find(document, key, &member)) {
        remove_span(document, member.start, member.end);
    }
}

bool document_append_item(Document *document, const char *parent, const char *name,
                          const char *json) {
    Member object;
    Member list;
    if (!find(document, parent, &object)) {
        document_set(document, parent, "{}");
    }
    if (!find(document, parent, &object) || document->bare[object.value] != '{') {
        return false;
    }
    if (!find_in(document->bare, object.value, name, &list)) {
        g_autofree char *alone = g_strconcat("[", json, "]", NULL);
        append_member(document, object.value, name, alone);
        return true;
    }
    if (document->bare[list.value] != '[') {
        return false;
    }
    append_line(document, list.value, json);
    return true;
}

static bool remove_first_item(Document *document, size_t open, const char *group, ItemTest matches,
                              const void *data) {
    const char *bare = document->bare;
    size_t at = skip_space(bare, open + 1);
    while (bare[open] == '[' && bare[at] && !strchr("]}", bare[at])) {
        const char *fault = NULL;
        size_t parsed = 0;
        size_t end = skip_value(bare, at);
        json_object *item = parse_span(bare + at, end - at, &fault, &parsed);
        json_object *members = peek(item, group);
        bool is_match = matches(item, data);
        bool is_shared =
            json_object_is_type(members, json_type_array) && json_object_array_length(members) > 1;
        json_object_put(item);
        Member inner;
        if (is_match && is_shared && find_in(bare, at, group, &inner)) {
            return remove_first_item(document, inner.value, group, matches, data);
        }
        if (is_match) {
            remove_span(document, at, end);
            return true;
        }
        at = end + strspn(bare + end, "," SPACE);
    }
    return false;
}

bool document_remove_items(Document *document, const char *key, const char *group, ItemTest matches,
                           const void *data) {
    bool has_removed = false;
    Member list;
    while (find(document, key, &list) &&
           remove_first_item(document, list.value, group, matches, data)) {
        has_removed = true;
    }
    return has_removed;
}

/* Finds where an item of the list at `key` starts and ends. */
static bool find_item(const Document *document, const char *key, guint index, Member *item) {
    const char *bare = document->bare;
    if (!find(document, key, item)) {
        return false;
    }
    item->end = item->value + 1;
    for (guint i = 0; i <= index; i++) {
        item->start = item->end + strspn(bare + item->end, "," SPACE);
        item->end = skip_value(bare, item->start);
    }
    return item->end > item->start;
}

static bool is_among(const Document *document, Member item, char *const *strings) {
    const char *fault = NULL;
    size_t end = 0;
    json_object *value =
        parse_span(document->bare + item.start, item.end - item.start, &fault, &end);
    bool is_found =
        value && g_strv_contains((const char *const *)strings, json_object_get_string(value));
    json_object_put(value);
    return is_found;
}

void document_set_strings(Document *document, const char *key, char *const *strings) {
    Member list;
    Member item = {0};
    guint count = g_strv_length((char **)strings);
    if (!find(document, key, &list) || document->bare[list.value] != '[') {
        document_set(document, key, "[]");
    }
    /* Those that are gone go first, so that the rest stay beside their comments. */
    for (guint i = 0; find_item(document, key, count, &item);) {
        find_item(document, key, i, &item);
        if (i < count && is_among(document, item, strings)) {
            i++;
        } else {
            remove_span(document, item.start, item.end);
        }
    }
    for (guint i = 0; i < count; i++) {
        json_object *string = json_object_new_string(strings[i]);
        const char *json = json_object_to_json_string_ext(string, JSON_C_TO_STRING_NOSLASHESCAPE);
        if (find_item(document, key, i, &item)) {
            replace(document, item.start, item.end, json);
        } else {
            append_line(document, item.value, json);
        }
        json_object_put(string);
    }
}
