#include "store/typos.h"

#include <glib/gi18n.h>
#include <string.h>

#include "store/spelling.h"

#define MOST_KEYS 500

typedef struct Typo {
    const Setting *setting;
    char *key; /* As it is written. */
} Typo;

static bool parse_value(const Setting *setting, json_object *value, void *values) {
    const char *text = json_object_get_string(value);
    bool is_whole = !json_object_is_type(value, json_type_string) ||
                    strlen(text) == (size_t)json_object_get_string_len(value);
    bool is_plain = !json_object_is_type(value, json_type_object) &&
                    !json_object_is_type(value, json_type_array);
    return is_whole && is_plain && setting_parse(setting, text, values);
}

bool typos_read_setting(const Document *document, const Setting *setting, void *values) {
    json_object *value = document_get(document, setting->key);
    bool is_read = value && parse_value(setting, value, values);
    json_object_put(value);
    return is_read;
}

/* An unknown key may be a later Perch's, so it is a typo only beside a setting that is absent. */
static const Setting *setting_meant_by(const Document *document, const char *key) {
    Guess guess = {key};
    for (const Setting *setting = SETTINGS; setting < SETTINGS + SETTING_COUNT; setting++) {
        guess_try(&guess, setting->key);
    }
    g_autofree char *of_pet = g_strconcat("pet.", key, NULL);
    guess.word = !guess.word && setting_find(of_pet) ? of_pet : guess.word;
    json_object *proper = guess.word ? document_get(document, guess.word) : NULL;
    json_object_put(proper);
    return guess.word && !proper ? setting_find(guess.word) : NULL;
}

static void check_members(const Document *document, json_object *object, const char *parent,
                          GArray *typos) {
    int count = 0;
    json_object_object_foreach(object, name, value) {
        if (++count > MOST_KEYS) {
            return;
        }
        g_autofree char *key = parent ? g_strconcat(parent, ".", name, NULL) : g_strdup(name);
        const Setting *named = setting_find(key);
        const Setting *meant = named ? named : setting_meant_by(document, key);
        if (value && meant && !(named && parse_value(named, value, &(AnySettings){0}))) {
            Typo typo = {meant, g_steal_pointer(&key)};
            g_array_append_val(typos, typo);
        } else if (!parent && json_object_is_type(value, json_type_object)) {
            check_members(document, value, name, typos);
        }
    }
}

static void clear_typo(void *typo) {
    g_free(((Typo *)typo)->key);
}

static GArray *find_typos(const Document *document) {
    GArray *typos = g_array_new(false, false, sizeof(Typo));
    json_object *all = document_get_all(document);
    g_array_set_clear_func(typos, clear_typo);
    check_members(document, all, NULL, typos);
    json_object_put(all);
    return typos;
}

static char *describe(const Document *document, const char *path, const Typo *typo) {
    int line = document_line_of(document, typo->key, -1);
    if (strcmp(typo->key, typo->setting->key) != 0) {
        return g_strdup_printf(_("%s, line %d: there is no setting %s; did you mean %s?"), path,
                               line, typo->key, typo->setting->key);
    }
    json_object *value = document_get(document, typo->key);
    g_autofree char *range = setting_describe_range(typo->setting);
    g_autofree char *start = g_strndup(json_object_to_json_string(value), 60);
    g_autofree char *shown = g_utf8_make_valid(start, -1);
    json_object_put(value);
    return g_strdup_printf(_("%s, line %d: %s must be %s, not %s; it stays as it was"), path, line,
                           typo->key, range, shown);
}

bool typos_report(const Document *document, const char *path, GPtrArray *problems) {
    g_autoptr(GArray) typos = find_typos(document);
    for (guint i = 0; problems && i < typos->len; i++) {
        g_ptr_array_add(problems, describe(document, path, &g_array_index(typos, Typo, i)));
    }
    return typos->len > 0;
}

Document *typos_mend(const Document *document, const Document *earlier) {
    const char *text = document_text(document);
    Document *mended = document_parse(text, strlen(text), NULL);
    g_autoptr(GArray) typos = find_typos(document);
    for (guint i = 0; i < typos->len; i++) {
        const Setting *setting = g_array_index(typos, Typo, i).setting;
        AnySettings values;
        if (earlier && typos_read_setting(earlier, setting, &values)) {
            g_autofree char *json = setting_to_json(setting, &values);
            document_set(mended, setting->key, json);
        } else {
            document_remove(mended, setting->key);
        }
    }
    return mended;
}
