#include "store/launch_list.h"

#include <glib/gi18n.h>
#include <string.h>

#include "store/file_table.h"
#include "store/stored_file.h"

#define KEY "items"
#define NOWHERE (-1)

const char *const LAUNCH_KIND_NAMES[LAUNCH_KIND_COUNT] = {"application", "file", "link"};

typedef struct Change {
    const char *target;
    const char *name; /* NULL unless the item is new. */
    int place;
    GError **refusal;
} Change;

LaunchKind launch_kind_of(const char *target) {
    return g_uri_peek_scheme(target)              ? LAUNCH_LINK
           : g_str_has_suffix(target, ".desktop") ? LAUNCH_APPLICATION
                                                  : LAUNCH_FILE;
}

static const char *text_at(json_object *items, size_t index, const char *key) {
    return peek_text(json_object_array_get_idx(items, index), key);
}

static bool is_sound(const char *name, const char *target) {
    return *name && *target && strlen(name) < LAUNCH_NAME_BYTES &&
           strlen(target) < LAUNCH_TARGET_BYTES && g_utf8_validate(name, -1, NULL) &&
           g_utf8_validate(target, -1, NULL);
}

void launch_list_load(LaunchList *list, GPtrArray *problems) {
    g_autofree char *path = file_path_of(FILE_LAUNCH_LIST);
    g_autoptr(Document) document = stored_file_load(path, problems);
    json_object *items = document_get(document, KEY);
    bool is_list = json_object_is_type(items, json_type_array);
    size_t length = is_list ? json_object_array_length(items) : 0;
    memset(list, 0, sizeof *list);
    for (size_t i = 0; i < length && list->count < LAUNCH_MOST_ITEMS; i++) {
        if (is_sound(text_at(items, i, "name"), text_at(items, i, "target"))) {
            LaunchItem *item = &list->items[list->count++];
            g_strlcpy(item->name, text_at(items, i, "name"), sizeof item->name);
            g_strlcpy(item->target, text_at(items, i, "target"), sizeof item->target);
        }
    }
    if (problems && items && (!is_list || (size_t)list->count < length)) {
        g_ptr_array_add(problems, g_strdup_printf(_("%s: \"items\" must list at most %d things, "
                                                    "each with a \"name\" and a \"target\""),
                                                  path, LAUNCH_MOST_ITEMS));
    }
    json_object_put(items);
}

static int index_of(json_object *items, const char *target) {
    for (size_t i = 0; i < json_object_array_length(items); i++) {
        if (strcmp(text_at(items, i, "target"), target) == 0) {
            return (int)i;
        }
    }
    return NOWHERE;
}

static void append(json_object *items, const Change *change) {
    if (index_of(items, change->target) != NOWHERE) {
        g_set_error(change->refusal, STORE_ERROR, 0, _("%s is on the list already"),
                    change->target);
    } else if (json_object_array_length(items) >= LAUNCH_MOST_ITEMS) {
        g_set_error(change->refusal, STORE_ERROR, 0,
                    _("the list holds at most %d things; remove one first"), LAUNCH_MOST_ITEMS);
    } else {
        json_object *item = json_object_new_object();
        put_text(item, "name", change->name);
        put_text(item, "target", change->target);
        json_object_array_add(items, item);
    }
}

static void relocate(json_object *items, const Change *change) {
    int from = index_of(items, change->target);
    if (from == NOWHERE) {
        return;
    }
    json_object *item = json_object_get(json_object_array_get_idx(items, from));
    json_object_array_del_idx(items, from, 1);
    if (change->place != NOWHERE) {
        int at = (int)json_object_array_length(items);
        for (; at > change->place; at--) {
            json_object_array_put_idx(items, at,
                                      json_object_get(json_object_array_get_idx(items, at - 1)));
        }
        json_object_array_put_idx(items, at, json_object_get(item));
    }
    json_object_put(item);
}

static void make_change(Document *document, const void *data) {
    const Change *change = data;
    json_object *items = document_get(document, KEY);
    items = items ? items : json_object_new_array();
    if (json_object_is_type(items, json_type_array)) {
        (change->name ? append : relocate)(items, change);
    } else {
        g_set_error(change->refusal, STORE_ERROR, 0,
                    _("\"items\" in quick_launch.json is not a list; mend it"));
    }
    if (!*change->refusal) {
        document_set(document, KEY, format_pretty(items));
    }
    json_object_put(items);
}

static bool save(Change change, GError **error) {
    g_autofree char *path = file_path_of(FILE_LAUNCH_LIST);
    g_autoptr(GError) refusal = NULL;
    change.refusal = &refusal;
    if (!stored_file_edit(path, make_change, &change, error)) {
        return false;
    }
    if (refusal) {
        g_propagate_error(error, g_steal_pointer(&refusal));
        return false;
    }
    return true;
}

bool launch_list_add(const char *name, const char *target, GError **error) {
    if (!is_sound(name, target)) {
        g_set_error(error, STORE_ERROR, 0,
                    _("a name must be 1 to %d bytes of UTF-8, and a path or link at most %d"),
                    LAUNCH_NAME_BYTES - 1, LAUNCH_TARGET_BYTES - 1);
        return false;
    }
    return save((Change){target, name}, error);
}

bool launch_list_move(const char *target, int place, GError **error) {
    return save((Change){target, .place = place}, error);
}

bool launch_list_remove(const char *target, GError **error) {
    return launch_list_move(target, NOWHERE, error);
}
