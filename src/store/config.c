#include "store/config.h"

#include <glib/gi18n.h>
#include <string.h>

#include "store/autostart.h"
#include "store/file_table.h"
#include "store/place_json.h"
#include "store/stored_file.h"
#include "store/typos.h"

#define PROFILE_PREFIX "config-slot-"

char *config_folder(void) {
    return g_build_filename(g_get_user_config_dir(), "perch", NULL);
}

char *config_path(SettingScope scope, int slot) {
    g_autofree char *number = g_strdup_printf("%d", slot);
    return file_path_with(scope == SETTING_GLOBAL ? FILE_SETTINGS : FILE_PROFILE, number);
}

int config_slot_of_file(const char *name) {
    char *rest = NULL;
    gint64 slot = g_str_has_prefix(name, PROFILE_PREFIX)
                      ? g_ascii_strtoll(name + strlen(PROFILE_PREFIX), &rest, 10)
                      : -1;
    return slot >= 0 && slot <= CONFIG_LAST_SLOT && strcmp(rest, ".json") == 0 ? (int)slot : -1;
}

static void read_settings(const Document *document, const char *path, SettingScope scope, int slot,
                          void *values, GPtrArray *problems) {
    g_autoptr(Document) mended = NULL;
    if (document && typos_report(document, path, problems)) {
        g_autofree char *copy = stored_file_good_copy(path);
        g_autoptr(Document) earlier = stored_file_read(copy, NULL);
        mended = typos_mend(document, earlier);
        document = mended;
    }
    for (const Setting *setting = SETTINGS; setting < SETTINGS + SETTING_COUNT; setting++) {
        if (setting->scope == scope &&
            !(document && typos_read_setting(document, setting, values))) {
            setting_parse(setting, setting_initial(setting, slot), values);
        }
    }
}

static Document *load(SettingScope scope, int slot, void *values, GPtrArray *problems) {
    g_autofree char *path = config_path(scope, slot);
    Document *document = stored_file_load_if_sound(path, problems);
    read_settings(document, path, scope, slot, values, problems);
    for (size_t i = 0; i < SETTING_COUNT; i++) {
        if (SETTINGS[i].scope == scope) {
            continue;
        }
        json_object *stray = document ? document_get(document, SETTINGS[i].key) : NULL;
        if (stray && problems) {
            g_autofree char *right_path = config_path(SETTINGS[i].scope, slot);
            g_ptr_array_add(problems,
                            g_strdup_printf(_("%s: %s belongs in %s, and is ignored here"), path,
                                            SETTINGS[i].key, strrchr(right_path, '/') + 1));
        }
        json_object_put(stray);
    }
    return document;
}

bool config_load_global(GlobalSettings *settings, GPtrArray *problems) {
    g_autoptr(Document) document = load(SETTING_GLOBAL, 0, settings, problems);
    return document != NULL;
}

void config_peek_global(GlobalSettings *settings) {
    g_autofree char *path = config_path(SETTING_GLOBAL, 0);
    g_autoptr(Document) document = stored_file_peek(path);
    read_settings(document, path, SETTING_GLOBAL, 0, settings, NULL);
}

static int generation_of(const Document *document) {
    json_object *generation = document_get(document, "generation");
    int number = json_object_get_int(generation);
    json_object_put(generation);
    return number;
}

bool config_load_pet(int slot, PetFile *file, GPtrArray *problems) {
    g_autoptr(Document) document = load(SETTING_PET, slot, &file->settings, problems);
    file->place = document ? place_read(document) : (Place){0};
    file->generation = document ? generation_of(document) : 0;
    return document != NULL;
}

static void write_place(Document *document, const void *data) {
    const PetFile *file = data;
    if (generation_of(document) == file->generation) {
        place_write(document, &file->place);
    }
}

bool config_save_place(int slot, int generation, const Place *place, GError **error) {
    g_autofree char *path = config_path(SETTING_PET, slot);
    PetFile file = {.place = *place, generation};
    return stored_file_edit(path, write_place, &file, error);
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

/* Here, so that it holds for every program that changes settings, with or without a pet. */
static bool take_effect(const Setting *setting, GError **error) {
    return strcmp(setting->key, "autostart_wanted") != 0 || autostart_follow_setting(true, error);
}

bool config_set(const Setting *setting, int slot, const char *text, GError **error) {
    AnySettings values;
    if (!setting_parse(setting, text, &values)) {
        g_autofree char *range = setting_describe_range(setting);
        g_set_error(error, STORE_ERROR, 0, _("%s must be %s, not \"%.80s\""), setting->key, range,
                    text);
        return false;
    }
    g_autofree char *path = config_path(setting->scope, slot);
    g_autofree char *json = setting_to_json(setting, &values);
    return stored_file_edit(path, make_change, &(Change){setting->key, json}, error) &&
           take_effect(setting, error);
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
    return stored_file_edit(path, make_change, &(Change){setting->key}, error) &&
           take_effect(setting, error);
}

static void remove_settings(Document *document, const void *scope) {
    for (size_t i = 0; i < SETTING_COUNT; i++) {
        if (SETTINGS[i].scope == *(const SettingScope *)scope) {
            document_remove(document, SETTINGS[i].key);
        }
    }
}

static void forget_pet(Document *document, const void *data) {
    (void)data;
    g_autofree char *next = g_strdup_printf("%d", generation_of(document) % G_MAXINT + 1);
    remove_settings(document, &(SettingScope){SETTING_PET});
    place_remove(document);
    document_set(document, "generation", next);
}

bool config_reset_pet(int slot, GError **error) {
    g_autofree char *path = config_path(SETTING_PET, slot);
    return stored_file_edit(path, forget_pet, NULL, error);
}

bool config_reset_everything(GError **error) {
    g_autofree char *global = config_path(SETTING_GLOBAL, 0);
    bool is_done =
        stored_file_edit(global, remove_settings, &(SettingScope){SETTING_GLOBAL}, error) &&
        autostart_follow_setting(false, error);
    for (int slot = 0; slot < CONFIG_SLOT_COUNT; slot++) {
        g_autofree char *path = config_path(SETTING_PET, slot);
        if (stored_file_exists(path)) {
            is_done &= config_reset_pet(slot, is_done ? error : NULL);
        }
    }
    return is_done;
}
