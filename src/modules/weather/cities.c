#include "modules/weather/cities.h"

#include <glib/gi18n.h>

#include "ipc/fields.h"
#include "ipc/text.h"
#include "store/file_table.h"
#include "store/stored_file.h"

typedef struct Change {
    CityChange kind;
    const City *city;
    bool *was_full;
} Change;

bool city_read(json_object *object, City *city) {
    *city = (City){peek_int(object, "id")};
    text_fit(city->name, sizeof city->name, peek_text(object, "name"));
    text_fit(city->region, sizeof city->region, peek_text(object, "admin1"));
    text_fit(city->country, sizeof city->country, peek_text(object, "country"));
    return city->id > 0 && *city->name &&
           ipc_field_number(object, "latitude", IPC_REQUIRED, -90, 90, &city->latitude, NULL) &&
           ipc_field_number(object, "longitude", IPC_REQUIRED, -180, 180, &city->longitude, NULL);
}

void city_put(json_object *object, const City *city) {
    put_int(object, "id", city->id);
    put_text(object, "name", city->name);
    put_text(object, "admin1", city->region);
    put_text(object, "country", city->country);
    put_number(object, "latitude", city->latitude);
    put_number(object, "longitude", city->longitude);
}

char *city_label(const City *city) {
    GString *label = g_string_new(city->name);
    if (*city->region && !g_str_equal(city->region, city->name)) {
        g_string_append_printf(label, ", %s", city->region);
    }
    if (*city->country) {
        g_string_append_printf(label, ", %s", city->country);
    }
    return g_string_free(label, false);
}

static bool is_same_name(const char *one, const char *other) {
    g_autofree char *folded_one = g_utf8_casefold(one, -1);
    g_autofree char *folded_other = g_utf8_casefold(other, -1);
    return g_str_equal(g_strstrip(folded_one), g_strstrip(folded_other));
}

bool city_is_called(const City *city, const char *words) {
    g_autofree char *id = g_strdup_printf("%d", city->id);
    g_auto(GStrv) parts = g_strsplit(words, ",", -1);
    bool is_it = parts[0] && is_same_name(parts[0], city->name);
    for (int i = 1; is_it && parts[i]; i++) {
        is_it = is_same_name(parts[i], city->region) || is_same_name(parts[i], city->country);
    }
    return is_it || g_str_equal(words, id);
}

const City *cities_main(const Cities *cities) {
    return cities->count ? &cities->all[cities->main] : NULL;
}

static const City *cities_with_id(const Cities *cities, int id) {
    for (int i = 0; i < cities->count; i++) {
        if (cities->all[i].id == id) {
            return &cities->all[i];
        }
    }
    return NULL;
}

const City *cities_find(const Cities *cities, const char *words, GError **error) {
    g_autoptr(GString) matches = g_string_new(NULL);
    const City *found = NULL;
    int count = 0;
    for (const City *city = cities->all; city < cities->all + cities->count; city++) {
        if (city_is_called(city, words)) {
            g_autofree char *label = city_label(city);
            g_string_append_printf(matches, "%s%d (%s)", count++ ? "; " : "", city->id, label);
            found = city;
        }
    }
    if (count == 0) {
        g_set_error(error, STORE_ERROR, 0,
                    _("\"%s\" is not one of your cities; `perch weather list` shows them"), words);
    } else if (count > 1) {
        g_set_error(error, STORE_ERROR, 0, _("several of your cities match; give a number: %s"),
                    matches->str);
    }
    return count == 1 ? found : NULL;
}

/* Returns how many items it had to leave out. */
static size_t read_cities(const Document *document, Cities *cities) {
    g_autoptr(json_object) all = document_get_all(document);
    json_object *list = peek(all, "cities");
    *cities = (Cities){0};
    for (size_t i = 0; i < peek_length(list) && cities->count < MAX_CITIES; i++) {
        City *city = &cities->all[cities->count];
        if (city_read(json_object_array_get_idx(list, i), city)) {
            cities->main = city->id == peek_int(all, "main") ? cities->count : cities->main;
            cities->count++;
        }
    }
    return peek_length(list) - cities->count;
}

void cities_load(Cities *cities, GPtrArray *problems) {
    g_autofree char *path = file_path_of(FILE_CITIES);
    g_autoptr(Document) document = stored_file_load(path, problems);
    if (read_cities(document, cities) > 0 && problems) {
        g_ptr_array_add(problems,
                        g_strdup_printf(_("%s: only the first %d cities that have an id, a name, a "
                                          "latitude and a longitude are used"),
                                        path, MAX_CITIES));
    }
}

static bool has_id(json_object *item, const void *id) {
    return peek_int(item, "id") == *(const int *)id;
}

static void append(Document *document, const City *city) {
    g_autoptr(json_object) list = document_get(document, "cities");
    if (!json_object_is_type(list, json_type_array)) {
        json_object_put(list);
        list = json_object_new_array();
    }
    city_put(append_object(list), city);
    int style = JSON_C_TO_STRING_PRETTY | JSON_C_TO_STRING_SPACED | JSON_C_TO_STRING_NOSLASHESCAPE;
    document_set(document, "cities", json_object_to_json_string_ext(list, style));
}

static void make_change(Document *document, const void *data) {
    const Change *change = data;
    Cities cities;
    read_cities(document, &cities);
    if (change->kind == CITY_MAKE_MAIN) {
        g_autofree char *id = g_strdup_printf("%d", change->city->id);
        document_set(document, "main", id);
    } else if (change->kind == CITY_REMOVE) {
        document_remove_items(document, "cities", "", has_id, &change->city->id);
        if (cities.count && cities_main(&cities)->id == change->city->id) {
            document_remove(document, "main");
        }
    } else if (!cities_with_id(&cities, change->city->id)) {
        *change->was_full = cities.count == MAX_CITIES;
        if (!*change->was_full) {
            append(document, change->city);
        }
    }
}

bool cities_change(CityChange change, const City *city, GError **error) {
    g_autofree char *path = file_path_of(FILE_CITIES);
    bool was_full = false;
    bool is_saved = stored_file_edit(path, make_change, &(Change){change, city, &was_full}, error);
    if (is_saved && was_full) {
        g_set_error(error, STORE_ERROR, 0, _("there is room for %d cities; remove one first"),
                    MAX_CITIES);
    }
    return is_saved && !was_full;
}
