#include "connect/wiring.h"

#include <glib/gi18n.h>
#include <string.h>
#include <unistd.h>

#include "connect/hook_file.h"
#include "store/file_table.h"
#include "store/stored_file.h"

#define BACKUP_SUFFIX ".before-perch"
#define PLUGIN_MARK "const PERCH = "
#define LIST_BEGIN "# perch connect: begin\n"
#define LIST_END "# perch connect: end\n"

/* An agent may have several folders of settings. */
static char *record_key(const Client *client) {
    g_autofree char *path = client_path(client, client->file);
    return g_strdup_printf("%s-%08x", client->id, g_str_hash(path));
}

static Wiring *wiring_new(const Client *client) {
    g_autofree char *path = file_path_of(FILE_CONNECTIONS);
    g_autoptr(Document) records = stored_file_load(path, NULL);
    g_autofree char *key = record_key(client);
    Wiring *wiring = g_new(Wiring, 1);
    *wiring =
        (Wiring){client, g_ptr_array_new_with_free_func(change_free), document_get(records, key)};
    if (!json_object_is_type(wiring->record, json_type_object)) {
        json_object_put(wiring->record);
        wiring->record = json_object_new_object();
    }
    return wiring;
}

void wiring_free(Wiring *wiring) {
    g_ptr_array_unref(wiring->changes);
    json_object_put(wiring->record);
    g_free(wiring);
}

static Change *begin(Wiring *wiring, const char *name, GError **error) {
    g_autofree char *path = client_path(wiring->client, name);
    Change *change = change_begin(path, error);
    if (change) {
        g_ptr_array_add(wiring->changes, change);
    }
    return change;
}

static char *digest_of(const char *text) {
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, text ? text : "", -1);
}

/* A block can be added only to a YAML list that is written with dashes. */
static bool is_block_list(const char *text) {
    return !g_regex_match_simple("^(?![-#\\s]|$)|^\\t|.^---", text,
                                 G_REGEX_MULTILINE | G_REGEX_DOTALL, 0);
}

static bool list_plugin(Change *list, const char *plugin_path, GError **error) {
    const char *text = list->before ? list->before : "";
    if (strstr(text, LIST_BEGIN)) {
        return true;
    }
    if (!is_block_list(text)) {
        g_set_error(error, STORE_ERROR, 0,
                    _("%s is left as it is: it must be a YAML list with a dash before each item"),
                    list->path);
        return false;
    }
    g_autofree char *name = json_quote(plugin_path);
    g_autofree char *after = g_strconcat(
        text, !*text || g_str_has_suffix(text, "\n") ? "" : "\n",
        LIST_BEGIN "- insert:\n    - id: perch\n      name: ", name, "\n" LIST_END, NULL);
    change_set(list, after);
    return true;
}

static void unlist_plugin(Change *list) {
    char *from = list->after ? strstr(list->after, LIST_BEGIN) : NULL;
    const char *to = from ? strstr(from, LIST_END) : NULL;
    if (to) {
        memmove(from, to + strlen(LIST_END), strlen(to + strlen(LIST_END)) + 1);
    }
}

static bool add_plugin(Wiring *wiring, Change *file, const char *program, const char *plugin,
                       GError **error) {
    if (file->before && !strstr(file->before, PLUGIN_MARK)) {
        g_set_error(error, STORE_ERROR, 0, _("%s is not Perch's; move it away first"), file->path);
        return false;
    }
    g_autoptr(GString) text = g_string_new(plugin);
    g_autofree char *quoted = json_quote(program);
    g_string_replace(text, "\"@PERCH@\"", quoted, 1);
    change_set(file, text->str);
    const char *list_name = wiring->client->plugin_list;
    Change *list = list_name ? begin(wiring, list_name, error) : NULL;
    return !list_name || (list && list_plugin(list, file->path, error));
}

/* The file that holds others' settings too. */
static Change *shared_file(const Wiring *wiring) {
    bool has_one = wiring->client->hooks || wiring->client->plugin_list;
    return has_one ? wiring->changes->pdata[wiring->changes->len - 1] : NULL;
}

Wiring *wiring_plan_connect(const Client *client, const char *program, const char *plugin,
                            GError **error) {
    g_autoptr(Wiring) wiring = wiring_new(client);
    Change *file = begin(wiring, client->file, error);
    /* With none of our hooks left, it was not pruned but replaced, and this is a first time. */
    int missing = 0;
    g_autofree char *present = wiring_find_command(client, &missing, NULL);
    if (!present) {
        json_object_put(wiring->record);
        wiring->record = json_object_new_object();
    }
    if (!file || !(client->hooks ? hook_file_add(client, file, program, wiring->record, error)
                                 : add_plugin(wiring, file, program, plugin, error))) {
        return NULL;
    }
    /* Only what the first connection made can be undone by going back. */
    const Change *shared = shared_file(wiring);
    if (shared && change_is_needed(shared)) {
        g_autofree char *digest = digest_of(shared->after);
        bool is_first = !peek(wiring->record, "program");
        put_text(wiring->record, "digest", is_first ? digest : NULL);
        put_bool(wiring->record, "made_file", is_first && !shared->before);
    }
    put_text(wiring->record, "program", program);
    return g_steal_pointer(&wiring);
}

Wiring *wiring_plan_disconnect(const Client *client, GError **error) {
    g_autoptr(Wiring) wiring = wiring_new(client);
    g_autoptr(json_object) record = g_steal_pointer(&wiring->record);
    Change *file = begin(wiring, client->file, error);
    if (!file || (client->plugin_list && !begin(wiring, client->plugin_list, error))) {
        return NULL;
    }
    if (!client->hooks && file->before && strstr(file->before, PLUGIN_MARK)) {
        change_set(file, NULL);
    }
    Change *shared = shared_file(wiring);
    if (!shared || !shared->before) {
        return g_steal_pointer(&wiring);
    }
    g_autofree char *backup_path = g_strconcat(shared->path, BACKUP_SUFFIX, NULL);
    g_autoptr(Change) backup = change_begin(backup_path, NULL);
    const char *original = backup ? backup->before : NULL;
    g_autofree char *digest = digest_of(shared->before);
    bool made_file = json_object_get_boolean(peek(record, "made_file"));
    if (has_text(record, "digest", digest) && (made_file || original)) {
        change_set(shared, made_file ? NULL : original);
    } else if (client->plugin_list) {
        unlist_plugin(shared);
    }
    /* Also after going back, as hooks added by hand may be in the original. */
    if (client->hooks && !hook_file_remove(client, shared, original, error)) {
        return NULL;
    }
    return g_steal_pointer(&wiring);
}

bool wiring_is_needed(const Wiring *wiring) {
    bool is_needed = false;
    for (guint i = 0; i < wiring->changes->len; i++) {
        is_needed |= change_is_needed(wiring->changes->pdata[i]);
    }
    return is_needed;
}

static void write_record(Document *records, const void *data) {
    const Wiring *wiring = data;
    g_autofree char *key = record_key(wiring->client);
    if (wiring->record) {
        document_set(records, key, ipc_format(wiring->record));
    } else {
        document_remove(records, key);
    }
}

bool wiring_apply(const Wiring *wiring, GError **error) {
    g_autofree char *path = file_path_of(FILE_CONNECTIONS);
    g_autoptr(Document) records = stored_file_peek(path);
    if (!stored_file_check_version(records, path, error)) {
        return false;
    }
    const Change *shared = shared_file(wiring);
    g_autofree char *backup_path = shared ? g_strconcat(shared->path, BACKUP_SUFFIX, NULL) : NULL;
    g_autoptr(Change) backup = shared ? change_begin(backup_path, NULL) : NULL;
    bool is_first = shared && change_is_needed(shared) && peek(wiring->record, "digest");
    if (is_first && shared->before && !file_replace(backup_path, shared->before, error)) {
        return false;
    }
    /* A plugin is listed only while it is there, since DSH does not start otherwise. */
    for (guint i = 0; i < wiring->changes->len; i++) {
        guint index = wiring->record ? i : wiring->changes->len - 1 - i;
        if (!change_apply(wiring->changes->pdata[index], error)) {
            return false;
        }
    }
    if (!wiring->record && backup && g_strcmp0(backup->before, shared->after) == 0) {
        unlink(backup_path);
    }
    return stored_file_edit(path, write_record, wiring, error);
}

char *wiring_find_command(const Client *client, int *missing, GError **error) {
    g_autoptr(Wiring) wiring = wiring_new(client);
    const Change *file = begin(wiring, client->file, error);
    const Change *list =
        file && client->plugin_list ? begin(wiring, client->plugin_list, error) : NULL;
    *missing = 0;
    if (!file || !file->before ||
        (client->plugin_list && !(list && list->before && strstr(list->before, LIST_BEGIN)))) {
        return NULL;
    }
    if (client->hooks) {
        return hook_file_find_command(client, file, missing, error);
    }
    const char *mark = strstr(file->before, PLUGIN_MARK);
    g_autofree char *literal = mark ? g_strndup(mark, strcspn(mark, "\n") - 1) : NULL;
    g_autoptr(json_object) program =
        mark ? json_tokener_parse(literal + strlen(PLUGIN_MARK) - 1) : NULL;
    return program ? hook_command(client, json_object_get_string(program), "") : NULL;
}
