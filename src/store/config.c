#include "store/config.h"

#include <math.h>
#include <string.h>

#include "store/stored_file.h"

typedef union AnySettings {
    GlobalSettings global;
    PetSettings pet;
} AnySettings;

char *config_folder(void) {
    return g_build_filename(g_get_user_config_dir(), "perch", NULL);
}

char *config_path(SettingScope scope, int slot) {
    g_autofree char *folder = config_folder();
    return scope == SETTING_GLOBAL ? g_strdup_printf("%s/config.json", folder)
                                   : g_strdup_printf("%s/config-slot-%d.json", folder, slot);
}

static void read_setting(const Document *document, const char *path, const Setting *setting,
                         void *values, GPtrArray *problems) {
    setting_parse(setting, setting->initial, values);
    json_object *value = document_get(document, setting->key);
    if (!value) {
        return;
    }
    const char *text = json_object_get_string(value);
    bool is_whole = !json_object_is_type(value, json_type_string) ||
                    strlen(text) == (size_t)json_object_get_string_len(value);
    bool is_plain = !json_object_is_type(value, json_type_object) &&
                    !json_object_is_type(value, json_type_array);
    if (!(is_whole && is_plain && setting_parse(setting, text, values)) && problems) {
        g_autofree char *range = setting_describe_range(setting);
        g_autofree char *start = g_strndup(json_object_to_json_string(value), 60);
        g_autofree char *shown = g_utf8_make_valid(start, -1);
        g_ptr_array_add(problems, g_strdup_printf("%s: %s must be %s, not %s; using %s", path,
                                                  setting->key, range, shown, setting->initial));
    }
    json_object_put(value);
}

static Document *load(SettingScope scope, int slot, void *values, GPtrArray *problems) {
    g_autofree char *path = config_path(scope, slot);
    Document *document = stored_file_load(path, problems);
    for (size_t i = 0; i < SETTING_COUNT; i++) {
        if (SETTINGS[i].scope == scope) {
            read_setting(document, path, &SETTINGS[i], values, problems);
            continue;
        }
        json_object *stray = document_get(document, SETTINGS[i].key);
        if (stray && problems) {
            g_autofree char *right_path = config_path(SETTINGS[i].scope, slot);
            g_ptr_array_add(problems,
                            g_strdup_printf("%s: %s belongs in %s, and is ignored here", path,
                                            SETTINGS[i].key, strrchr(right_path, '/') + 1));
        }
        json_object_put(stray);
    }
    return document;
}

void config_load_global(GlobalSettings *settings, GPtrArray *problems) {
    document_free(load(SETTING_GLOBAL, 0, settings, problems));
}

void config_peek_global(GlobalSettings *settings) {
    g_autofree char *path = config_path(SETTING_GLOBAL, 0);
    g_autoptr(Document) document = stored_file_peek(path);
    for (size_t i = 0; i < SETTING_COUNT; i++) {
        if (SETTINGS[i].scope == SETTING_GLOBAL) {
            read_setting(document, path, &SETTINGS[i], settings, NULL);
        }
    }
}

static SavedSpot read_spot(json_object *object) {
    json_object *x = json_object_object_get(object, "x");
    json_object *y = json_object_object_get(object, "y");
    const char *screen = json_object_get_string(json_object_object_get(object, "screen"));
    SavedSpot spot = {.x = json_object_get_double(x), .y = json_object_get_double(y)};
    spot.known = x && y && isfinite(spot.x) && isfinite(spot.y);
    spot.x = CLAMP(spot.x, 0, 1);
    spot.y = CLAMP(spot.y, 0, 1);
    g_strlcpy(spot.screen, screen ? screen : "", sizeof spot.screen);
    return spot;
}

void config_load_pet(int slot, PetSettings *settings, SavedPlace *place, GPtrArray *problems) {
    g_autoptr(Document) document = load(SETTING_PET, slot, settings, problems);
    if (!place) {
        return;
    }
    json_object *feet = document_get(document, "place");
    json_object *home = document_get(document, "home");
    const char *facing = json_object_get_string(json_object_object_get(feet, "facing"));
    *place = (SavedPlace){
        read_spot(feet), g_strcmp0(facing, "left") == 0, read_spot(home),
        CLAMP(json_object_get_double(json_object_object_get(home, "fondness")), 1, 100)};
    json_object_put(feet);
    json_object_put(home);
}

static json_object *new_share(double share) {
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    return json_object_new_double_s(share, g_ascii_formatd(text, sizeof text, "%.5f", share));
}

/* Takes `value`, one more member. */
static void write_spot(Document *document, const char *key, const SavedSpot *spot, const char *name,
                       json_object *value) {
    if (!spot->known) {
        json_object_put(value);
        return;
    }
    /* Starting from what is there keeps members that a later Perch may add. */
    json_object *object = document_get(document, key);
    if (!json_object_is_type(object, json_type_object)) {
        json_object_put(object);
        object = json_object_new_object();
    }
    json_object_object_add(object, "screen", json_object_new_string(spot->screen));
    json_object_object_add(object, "x", new_share(spot->x));
    json_object_object_add(object, "y", new_share(spot->y));
    json_object_object_add(object, name, value);
    document_set(document, key, json_object_to_json_string(object));
    json_object_put(object);
}

static void write_place(Document *document, const void *data) {
    const SavedPlace *place = data;
    write_spot(document, "place", &place->feet, "facing",
               json_object_new_string(place->faces_left ? "left" : "right"));
    write_spot(document, "home", &place->home, "fondness", new_share(place->fondness));
}

bool config_save_place(int slot, const SavedPlace *place, GError **error) {
    g_autofree char *path = config_path(SETTING_PET, slot);
    return stored_file_edit(path, write_place, place, error);
}

typedef struct Change {
    const char *key;
    const char *json; /* NULL removes the key. */
} Change;

static void make_change(Document *document, const void *data) {
    const Change *change = data;
    if (change->json) {
        document_set(document, change->key, change->json);
    } else {
        document_remove(document, change->key);
    }
}

bool config_set(const Setting *setting, int slot, const char *text, GError **error) {
    AnySettings values;
    if (!setting_parse(setting, text, &values)) {
        g_autofree char *range = setting_describe_range(setting);
        g_set_error(error, STORE_ERROR, 0, "%s must be %s, not \"%.80s\"", setting->key, range,
                    text);
        return false;
    }
    g_autofree char *path = config_path(setting->scope, slot);
    g_autofree char *json = setting_to_json(setting, &values);
    return stored_file_edit(path, make_change, &(Change){setting->key, json}, error);
}

typedef struct Several {
    const char *const *keys;
    const GlobalSettings *values;
} Several;

static void set_several(Document *document, const void *data) {
    const Several *several = data;
    for (const char *const *key = several->keys; *key; key++) {
        g_autofree char *json = setting_to_json(setting_find(*key), several->values);
        document_set(document, *key, json);
    }
}

bool config_set_several(const char *const *keys, const GlobalSettings *values, GError **error) {
    g_autofree char *path = config_path(SETTING_GLOBAL, 0);
    return stored_file_edit(path, set_several, &(Several){keys, values}, error);
}

bool config_reset(const Setting *setting, int slot, GError **error) {
    g_autofree char *path = config_path(setting->scope, slot);
    return stored_file_edit(path, make_change, &(Change){setting->key}, error);
}

static void remove_settings(Document *document, const void *scope) {
    for (size_t i = 0; i < SETTING_COUNT; i++) {
        if (SETTINGS[i].scope == *(const SettingScope *)scope) {
            document_remove(document, SETTINGS[i].key);
        }
    }
}

bool config_reset_all(SettingScope scope, int slot, GError **error) {
    g_autofree char *path = config_path(scope, slot);
    return stored_file_edit(path, remove_settings, &scope, error);
}
