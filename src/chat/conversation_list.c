/* Listing and searching a character's conversations. */
#include "chat/conversation.h"

#include <string.h>

#include "ipc/fields.h"
#include "ipc/text.h"

#define EXCERPT_BYTES 160
#define CHARACTERS_BEFORE_MATCH 20

static bool has_all(const char *text, char **words) {
    g_autofree char *folded = g_utf8_casefold(text, -1);
    for (; *words; words++) {
        if (!strstr(folded, *words)) {
            return false;
        }
    }
    return true;
}

/* From a little before the word. Folding can change a text's length, but seldom and by little. */
static void put_excerpt(json_object *item, const char *text, const char *word) {
    g_autofree char *folded = word ? g_utf8_casefold(text, -1) : NULL;
    const char *found = word ? strstr(folded, word) : NULL;
    long skipped = found ? g_utf8_pointer_to_offset(folded, found) - CHARACTERS_BEFORE_MATCH : 0;
    skipped = CLAMP(skipped, 0, g_utf8_strlen(text, -1));
    g_autofree char *rest =
        g_strconcat(skipped ? "…" : "", g_utf8_offset_to_pointer(text, skipped), NULL);
    char excerpt[EXCERPT_BYTES];
    text_fit(excerpt, sizeof excerpt, rest);
    put_text(item, "excerpt", excerpt);
}

/* Returns whether the conversation has the words. */
static bool describe(json_object *item, json_object *conversation, char **words) {
    json_object *messages = peek(conversation, "messages");
    size_t count = peek_length(messages);
    json_object *last = count ? json_object_array_get_idx(messages, count - 1) : NULL;
    put_text(item, "title", peek_text(conversation, "title"));
    put_bool(item, "pinned", json_object_get_boolean(peek(conversation, "pinned")));
    put_int(item, "time", json_object_get_int64(peek(last, "time")));
    put_int(item, "count", (int64_t)count);
    put_excerpt(item, peek_text(last, "text"), NULL);
    for (size_t i = count; *words && i-- > 0;) {
        const char *text = peek_text(json_object_array_get_idx(messages, i), "text");
        if (has_all(text, words)) {
            put_excerpt(item, text, words[0]);
            put_int(item, "match", (int64_t)i);
            return true;
        }
    }
    return has_all(peek_text(conversation, "title"), words);
}

static json_object *item_for(const char *character, const char *id, char **words) {
    g_autoptr(GError) error = NULL;
    g_autoptr(json_object) conversation = conversation_load(character, id, &error);
    g_autoptr(json_object) item = json_object_new_object();
    put_text(item, "id", id);
    if (!conversation) {
        put_text(item, "title", id);
        put_text(item, "problem", error->message);
    }
    bool is_wanted = conversation ? describe(item, conversation, words) : !*words;
    return is_wanted ? g_steal_pointer(&item) : NULL;
}

static int compare_items(const void *first, const void *second) {
    static const char *const RANKS[] = {"pinned", "time"};
    json_object *a = *(json_object *const *)first;
    json_object *b = *(json_object *const *)second;
    for (size_t i = 0; i < G_N_ELEMENTS(RANKS); i++) {
        int64_t of_a = json_object_get_int64(peek(a, RANKS[i]));
        int64_t of_b = json_object_get_int64(peek(b, RANKS[i]));
        if (of_a != of_b) {
            return of_a > of_b ? -1 : 1;
        }
    }
    return strcmp(peek_text(a, "id"), peek_text(b, "id"));
}

json_object *conversation_list(const char *character, const char *query) {
    g_autofree char *valid = g_utf8_make_valid(query ? query : "", -1);
    g_autofree char *folded = g_strstrip(g_utf8_casefold(valid, -1));
    g_auto(GStrv) words = g_strsplit(folded, " ", -1);
    g_autofree char *folder = conversation_folder(character);
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    json_object *items = json_object_new_array();
    for (const char *name = NULL; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *id = g_strndup(name, strcspn(name, "."));
        bool is_ours = conversation_is_id(id) && g_str_equal(name + strlen(id), ".json");
        json_object *item = is_ours ? item_for(character, id, words) : NULL;
        if (item) {
            json_object_array_add(items, item);
        }
    }
    json_object_array_sort(items, compare_items);
    return items;
}
