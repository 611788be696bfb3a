#include "modules/proactive/allow_list.h"

#include <glib/gi18n.h>
#include <stdio.h>
#include <string.h>

#include "ipc/fields.h"
#include "ipc/text.h"
#include "layout/layout.h"
#include "platform/stream_window.h"
#include "store/activation.h"
#include "store/config.h"
#include "store/file_table.h"
#include "store/stored_file.h"

#define LIST "applications"
#define SUFFIX ".desktop"

typedef struct Change {
    Allowed item;
    const char *origin;
    GError **error;
} Change;

/* 0 for a name of which a key would keep nothing. */
static uint32_t key_of(const char *name) {
    uint32_t key = desk_program_key(name, strlen(name));
    return key == desk_program_key("", 0) ? 0 : key;
}

static bool has_key(const uint32_t keys[2], uint32_t key) {
    return key && (keys[0] == key || keys[1] == key);
}

static bool is_perch(const uint32_t keys[2]) {
    return has_key(keys, key_of(APP_ID)) || has_key(keys, key_of(STREAM_APP_ID));
}

const Allowed *allow_list_match(const AllowList *list, const DeskWindow *window) {
    for (const Allowed *item = list->items; window && item < list->items + list->count; item++) {
        if (has_key(window->programs, item->keys[0]) || has_key(window->programs, item->keys[1])) {
            return is_perch(window->programs) ? NULL : item;
        }
    }
    return NULL;
}

bool allow_list_is_for(const AllowList *list, const ChatServer *server) {
    return *server->origin && g_str_equal(list->origin, server->origin);
}

ChatPurpose remarks_purpose(char *const *enabled) {
    return activation_allows(MODULES, enabled, "vision") ? PURPOSE_VISION : PURPOSE_CHAT;
}

static Allowed item_of(const char *name, const char *class, const char *other_class) {
    Allowed item = {.keys = {key_of(class), key_of(other_class)}};
    text_fit(item.name, sizeof item.name, *name ? name : class);
    text_fit(item.classes[0], ALLOWED_NAME_BYTES, class);
    text_fit(item.classes[1], ALLOWED_NAME_BYTES, item.keys[0] == item.keys[1] ? "" : other_class);
    return item;
}

static Allowed read_item(json_object *stored) {
    return item_of(peek_text(stored, "name"), peek_text(stored, "class"),
                   peek_text(stored, "other_class"));
}

static void read_list(const Document *document, AllowList *list) {
    g_autoptr(json_object) stored = document_get_all(document);
    json_object *items = peek(stored, LIST);
    g_strlcpy(list->origin, peek_text(stored, "origin"), sizeof list->origin);
    for (size_t i = 0; i < peek_length(items) && list->count < ALLOW_LIST_MAX; i++) {
        list->items[list->count] = read_item(json_object_array_get_idx(items, i));
        list->count += list->items[list->count].keys[0] != 0;
    }
}

/* Never the last good copy, which may allow what the user was just taking out. */
bool allow_list_load(AllowList *list, GError **error) {
    g_autofree char *path = file_path_of(FILE_ALLOW_LIST);
    g_autoptr(GError) damage = NULL;
    g_autoptr(Document) document = stored_file_read(path, &damage);
    memset(list, 0, sizeof *list);
    /* A later format may narrow an entry in a way that this one would miss. */
    if (!stored_file_check_version(document, path, error)) {
        return false;
    }
    if (document) {
        read_list(document, list);
    } else if (damage) {
        g_set_error(error, STORE_ERROR, 0,
                    _("cannot read %s (%s), so it is left as it is; mend it"), path,
                    damage->message);
    }
    return !damage;
}

/* As it is installed, or else as it was typed. Not by GIO, which would slow every `perch hook`. */
static Allowed look_up(const char *application) {
    g_autofree char *class = g_strstrip(g_strdup(application));
    if (g_str_has_suffix(class, SUFFIX)) {
        class[strlen(class) - strlen(SUFFIX)] = '\0';
    }
    g_autofree char *path = g_strconcat("applications/", class, SUFFIX, NULL);
    g_autoptr(GKeyFile) entry = g_key_file_new();
    g_key_file_load_from_data_dirs(entry, path, NULL, G_KEY_FILE_NONE, NULL);
    g_autofree char *name =
        g_key_file_get_locale_string(entry, G_KEY_FILE_DESKTOP_GROUP, "Name", NULL, NULL);
    g_autofree char *declared =
        g_key_file_get_string(entry, G_KEY_FILE_DESKTOP_GROUP, "StartupWMClass", NULL);
    return item_of(name ? name : "", class, declared ? declared : "");
}

static void set_origin(Document *document, const void *data) {
    g_autoptr(json_object) origin = json_object_new_string(((const Change *)data)->origin);
    document_set(document, "origin", ipc_format(origin));
}

static void add_item(Document *document, const void *data) {
    const Change *change = data;
    g_autofree AllowList *list = g_new0(AllowList, 1);
    read_list(document, list);
    for (int i = 0; i < list->count; i++) {
        if (has_key(list->items[i].keys, change->item.keys[0])) {
            return;
        }
    }
    if (list->count == ALLOW_LIST_MAX) {
        g_set_error(change->error, STORE_ERROR, 0, _("at most %d applications can be allowed"),
                    ALLOW_LIST_MAX);
        return;
    }
    g_autoptr(json_object) items = document_get(document, LIST);
    if (!json_object_is_type(items, json_type_array)) {
        json_object_put(items);
        items = json_object_new_array();
    }
    json_object *stored = append_object(items);
    put_text(stored, "name", change->item.name);
    put_text(stored, "class", change->item.classes[0]);
    put_text(stored, "other_class", change->item.classes[1]);
    document_set(document, LIST, ipc_format(items));
    if (list->count == 0) {
        set_origin(document, change);
    }
}

static bool is_meant(json_object *stored, const void *data) {
    const Allowed *meant = data;
    Allowed item = read_item(stored);
    return has_key(item.keys, meant->keys[0]) || key_of(item.name) == meant->keys[0];
}

static void remove_item(Document *document, const void *data) {
    const Change *change = data;
    if (!change->item.keys[0] ||
        !document_remove_items(document, LIST, "", is_meant, &change->item)) {
        g_set_error(change->error, STORE_ERROR, 0, _("%s is not on the list"), change->item.name);
    }
}

static bool make(DocumentEdit edit, Change change, GError **error) {
    g_autofree char *path = file_path_of(FILE_ALLOW_LIST);
    g_autofree char *copy = stored_file_good_copy(path);
    g_autoptr(GError) refusal = NULL;
    change.error = &refusal;
    /* It would bring back a list that the user has deleted. */
    if (!g_file_test(path, G_FILE_TEST_EXISTS)) {
        remove(copy);
    }
    if (!stored_file_edit(path, edit, &change, error)) {
        return false;
    }
    if (refusal) {
        g_propagate_error(error, g_steal_pointer(&refusal));
        return false;
    }
    return true;
}

bool allow_list_add(const char *application, const char *origin, GError **error) {
    Allowed item = look_up(application);
    if (!item.keys[0] || key_of(item.classes[0]) != item.keys[0]) {
        g_set_error(error, STORE_ERROR, 0,
                    _("name an application by its desktop id or window class, in under %d bytes"),
                    ALLOWED_NAME_BYTES);
        return false;
    }
    if (is_perch(item.keys)) {
        g_set_error(error, STORE_ERROR, 0, _("the pet never looks at Perch’s own windows"));
        return false;
    }
    return make(add_item, (Change){item, origin}, error);
}

bool allow_list_remove(const char *application, GError **error) {
    return make(remove_item, (Change){look_up(application)}, error);
}

bool allow_list_agree(const char *origin, GError **error) {
    return make(set_origin, (Change){.origin = origin}, error);
}
