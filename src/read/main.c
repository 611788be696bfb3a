/* perch-read: files to attachments. It keeps poppler and gdk-pixbuf out of the pet. */
#include <glib/gi18n.h>
#include <string.h>

#include "chat/errand_program.h"
#include "ipc/fields.h"
#include "read/parser.h"
#include "read/read.h"
#include "read/reading.h"

/* Each gets the same, and what a short one leaves goes to the others. */
static void share_room(const Reading *readings, int count, int room, int *shares) {
    long lengths[READ_MAX_FILES];
    for (int i = 0; i < count; i++) {
        lengths[i] = readings[i].text ? g_utf8_strlen(readings[i].text, -1) : 0;
    }
    for (int before = -1; room != before;) {
        before = room;
        for (int i = 0; i < count && room > 0; i++) {
            if (shares[i] < lengths[i]) {
                shares[i]++;
                room--;
            }
        }
    }
}

/* Takes the sentence, which may be NULL. */
static void add_notice(json_object *result, char *sentence) {
    if (sentence) {
        json_object_array_add(peek(result, "notices"), json_object_new_string(sentence));
    }
    g_free(sentence);
}

static json_object *attach(json_object *result, const char *kind, const Reading *reading) {
    json_object *attachment = append_object(peek(result, "attachments"));
    put_text(attachment, "kind", kind);
    put_text(attachment, "name", reading->name);
    return attachment;
}

static void attach_picture(json_object *result, const Reading *reading) {
    g_auto(GStrv) fields = g_strsplit(reading->picture, " ", 2);
    json_object *attachment = attach(result, "image", reading);
    put_text(attachment, "media_type", fields[0]);
    put_text(attachment, "data", fields[1]);
}

static void attach_text(json_object *result, const Reading *reading, int share) {
    if (share == 0) {
        add_notice(result, g_strdup_printf(_("Skipped %s: there is no room for more text."),
                                           reading->name));
        return;
    }
    g_autofree char *text = g_utf8_substring(reading->text, 0, share);
    put_text(attach(result, "text", reading), "text", text);
    put_int(result, "characters", peek_int(result, "characters") + share);
    if (reading->goes_on || reading->text[strlen(text)]) {
        add_notice(result, g_strdup_printf(ngettext("Cut %s after %'d character.",
                                                    "Cut %s after %'d characters.", share),
                                           reading->name, share));
    }
}

static json_object *read_all(json_object *paths, bool takes_pictures, int room) {
    json_object *result = json_object_new_object();
    put_array(result, "attachments");
    put_int(result, "characters", 0);
    put_array(result, "notices");
    Reading readings[READ_MAX_FILES] = {0};
    int shares[READ_MAX_FILES] = {0};
    int count = (int)MIN(peek_length(paths), READ_MAX_FILES);
    for (int i = 0; i < count; i++) {
        const char *path = json_object_get_string(json_object_array_get_idx(paths, i));
        readings[i] = reading_of(path ? path : "", takes_pictures);
    }
    share_room(readings, count, room, shares);
    for (int i = 0; i < count; i++) {
        add_notice(result, g_steal_pointer(&readings[i].notice));
        if (readings[i].picture) {
            attach_picture(result, &readings[i]);
        } else if (readings[i].text) {
            attach_text(result, &readings[i], shares[i]);
        }
        reading_clear(&readings[i]);
    }
    int more = (int)peek_length(paths) - count;
    if (more > 0) {
        add_notice(result, g_strdup_printf(
                               ngettext("Skipped %d more file: the limit is %d at once.",
                                        "Skipped %d more files: the limit is %d at once.", more),
                               more, READ_MAX_FILES));
    }
    return result;
}

static char *join_notices(json_object *notices) {
    GString *all = g_string_new(NULL);
    for (size_t i = 0; i < peek_length(notices); i++) {
        g_string_append_printf(all, "%s%s", i > 0 ? " " : "",
                               json_object_get_string(json_object_array_get_idx(notices, i)));
    }
    return g_string_free(all, false);
}

int main(int argc, char **argv) {
    if (argc == 3 && strcmp(argv[1], PARSER_OPTION) == 0) {
        return parser_main(argv[2]);
    }
    g_autoptr(json_object) request = errand_program_start(NULL);
    g_autoptr(GError) error = NULL;
    int action = 0;
    int room = READ_MAX_CHARACTERS;
    bool takes_pictures = true;
    if (!ipc_field_choice(request, "action", IPC_REQUIRED, (const char *[]){"read"}, 1, &action,
                          &error) ||
        !ipc_field_bool(request, "images", IPC_OPTIONAL, &takes_pictures, &error) ||
        !ipc_field_int(request, "room", IPC_OPTIONAL, 0, G_MAXINT, &room, &error)) {
        return errand_finish(NULL, error->message);
    }
    json_object *paths = peek(request, "paths");
    if (peek_length(paths) == 0) {
        return errand_finish(NULL, _("There is no file to read."));
    }
    json_object *result = read_all(paths, takes_pictures, MIN(room, READ_MAX_CHARACTERS));
    g_autofree char *failure =
        peek_length(peek(result, "attachments")) ? NULL : join_notices(peek(result, "notices"));
    return errand_finish(result, failure);
}
