/* Changes a text a value at a time. Changing bytes alone would seldom get past the JSON parser. */
#include <string.h>

#include "fuzz.h"

#define LONGEST_REPEAT 700

typedef struct Span {
    size_t start;
    size_t length;
} Span;

static const char *const NUMBERS[] = {
    "0",    "1",     "-1",         "2",           "0.5",        "1e-30",
    "1e30", "1e999", "NaN",        "24",          "60",         "129",
    "8192", "9999",  "2147483647", "-2147483648", "4294967296", "9223372036854775807",
};
static const char *const SHAPES[] = {"null", "true", "false", "[]", "{}", "[null]", "[{}]", "\"\""};
static const char *const PIECES[] = {"a",       "鸟",      "🐦",       "\xff", "\xe9\xb8",
                                     " ",       "%s",      "/",       "..",   "\\n",
                                     "\\u0000", "\\ud83d", "\\u202e", "\\\\", "9"};

#define PICK(chance, list) (list)[g_rand_int_range(chance, 0, G_N_ELEMENTS(list))]

/* From the dictionary that $PERCH_FUZZ_WORDS names: a quoted word on each line. */
static const char *pick_word(GRand *chance) {
    static char **words;
    static int count;
    if (!words) {
        const char *path = g_getenv("PERCH_FUZZ_WORDS");
        g_autofree char *text = NULL;
        bool is_read = path && g_file_get_contents(path, &text, NULL, NULL);
        words = g_strsplit(is_read ? g_strchomp(text) : "\"name\"", "\n", -1);
        count = (int)g_strv_length(words);
    }
    return words[g_rand_int_range(chance, 0, count)];
}

static size_t end_of_value(const GString *text, size_t at) {
    int depth = 0;
    bool in_string = false;
    if (g_ascii_isalnum(text->str[at])) {
        while (g_ascii_isalnum(text->str[at])) {
            at++;
        }
        return at;
    }
    do {
        char byte = text->str[at];
        at += in_string && byte == '\\' ? 2 : 1;
        in_string ^= byte == '"';
        depth += in_string ? 0 : (byte == '{' || byte == '[') - (byte == '}' || byte == ']');
    } while (at < text->len && (in_string || depth > 0));
    return MIN(at, text->len);
}

/* A string, a word, a number, a list or an object. */
static Span pick_value(const GString *text, GRand *chance) {
    Span picked = {0};
    int count = 0;
    for (size_t at = 0; at < text->len;) {
        bool opens = text->str[at] == '{' || text->str[at] == '[';
        bool is_simple = text->str[at] == '"' || g_ascii_isalnum(text->str[at]);
        if ((opens || is_simple) && g_rand_int_range(chance, 0, ++count) == 0) {
            picked = (Span){at, end_of_value(text, at) - at};
        }
        at = is_simple ? end_of_value(text, at) : at + 1;
    }
    return picked;
}

static char *make_value(const GString *text, GRand *chance) {
    switch (g_rand_int_range(chance, 0, 5)) {
    case 0:
        return g_strdup(PICK(chance, NUMBERS));
    case 1:
        return g_strdup(PICK(chance, SHAPES));
    case 2:
        return g_strdup(pick_word(chance));
    case 3: {
        Span other = pick_value(text, chance);
        return g_strndup(text->str + other.start, other.length);
    }
    default: {
        GString *run = g_string_new(g_rand_boolean(chance) ? "\"" : "\"a");
        const char *piece = PICK(chance, PIECES);
        for (int i = g_rand_int_range(chance, -LONGEST_REPEAT, LONGEST_REPEAT); i > 0; i--) {
            g_string_append(run, piece);
        }
        return g_string_free(g_string_append_c(g_string_append(run, piece), '"'), false);
    }
    }
}

static void change_value(GString *text, GRand *chance) {
    Span span = pick_value(text, chance);
    g_autofree char *value = make_value(text, chance);
    char first = text->str[span.start];
    if ((first == '{' || first == '[') && g_rand_int_range(chance, 0, 4) > 0) {
        g_autofree char *added = first == '{'
                                     ? g_strconcat(pick_word(chance), ":", value, ",", NULL)
                                     : g_strconcat(value, ",", NULL);
        g_string_insert(text, (gssize)span.start + 1, added);
    } else {
        g_string_erase(text, (gssize)span.start, (gssize)span.length);
        g_string_insert(text, (gssize)span.start, value);
    }
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed) {
    if (seed % 3 == 0 || size == 0 || memchr(data, '\0', size)) {
        return LLVMFuzzerMutate(data, size, max_size);
    }
    g_autoptr(GRand) chance = g_rand_new_with_seed(seed);
    g_autoptr(GString) text = g_string_new_len((const char *)data, (gssize)size);
    change_value(text, chance);
    size = MIN(text->len, max_size);
    memcpy(data, text->str, size);
    return size;
}
