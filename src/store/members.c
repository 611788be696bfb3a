#include "store/members.h"

#include <glib/gi18n.h>

#include "store/file_table.h"
#include "store/stored_file.h"

static bool parse(const Document *document, Members *members) {
    json_object *slots = document_get(document, "slots");
    Members listed = {0};
    bool is_sound = json_object_is_type(slots, json_type_array);
    for (size_t i = 0; is_sound && i < json_object_array_length(slots); i++) {
        json_object *item = json_object_array_get_idx(slots, i);
        int slot = json_object_get_int(item);
        is_sound =
            json_object_is_type(item, json_type_int) && slot >= 0 && slot <= CONFIG_LAST_SLOT;
        listed.has[is_sound ? slot : 0] = true;
    }
    json_object_put(slots);
    *members = is_sound ? listed : *members;
    return is_sound;
}

/* False without an error means that there is no such file. */
static bool read_file(const char *path, Members *members, GError **error) {
    g_autoptr(Document) document = stored_file_read(path, error);
    if (!document || parse(document, members)) {
        return document != NULL;
    }
    /* A later format is not damage, and must be neither moved nor replaced. */
    if (!stored_file_is_newer(document)) {
        g_set_error(error, STORE_ERROR, 0, _("\"slots\" must be a list of numbers from 0 to %d"),
                    CONFIG_LAST_SLOT);
    }
    return false;
}

void members_load(Members *members, GPtrArray *problems) {
    g_autoptr(GError) error = NULL;
    g_autofree char *path = file_path_of(FILE_FLOCK);
    g_autoptr(Document) document = stored_file_read(path, NULL);
    stored_file_note_newer(document, path, problems);
    if (read_file(path, members, &error)) {
        return;
    }
    g_autofree char *copy = stored_file_good_copy(path);
    bool has_copy = read_file(copy, members, NULL);
    if (error && problems) {
        g_ptr_array_add(
            problems, g_strdup_printf(has_copy ? _("cannot read %s (%s); using its last good copy "
                                                   "until you mend it, or spawn or close a pet")
                                               : _("cannot read %s (%s); using slot 0 alone until "
                                                   "you mend it, or spawn or close a pet"),
                                      path, error->message));
    }
}

void members_refresh(Members *members) {
    g_autofree char *path = file_path_of(FILE_FLOCK);
    read_file(path, members, NULL);
}

static void write_slots(Document *document, const void *data) {
    const Members *members = data;
    g_autoptr(GString) list = g_string_new("[");
    for (int slot = 0; slot < CONFIG_SLOT_COUNT; slot++) {
        if (members->has[slot]) {
            g_string_append_printf(list, list->len > 1 ? ", %d" : "%d", slot);
        }
    }
    document_set(document, "slots", g_string_append_c(list, ']')->str);
}

bool members_save(const Members *members, char **kept_at, GError **error) {
    g_autoptr(GError) damage = NULL;
    g_autofree char *path = file_path_of(FILE_FLOCK);
    read_file(path, &(Members){0}, &damage);
    return (!damage || stored_file_move_aside(path, kept_at, error)) &&
           stored_file_edit(path, write_slots, members, error);
}
