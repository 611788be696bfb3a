#include "talk/history.h"

#include "ipc/fields.h"

/* Less of a message than this is not worth sending. */
#define LEAST_CHARACTERS 200

static void turn_free(void *data) {
    Turn *turn = data;
    g_string_free(turn->text, true);
    g_ptr_array_unref(turn->images);
    g_free(turn);
}

static void add_paragraph(GString *text, const char *paragraph) {
    g_string_append(text, text->len && *paragraph ? "\n\n" : "");
    g_string_append(text, paragraph);
}

/* Neither its name nor its text can end the tag, and so pass for the user's own words. */
static void add_attachment(GString *text, const char *name, const char *content) {
    g_autofree char *escaped = g_markup_escape_text(name, -1);
    g_autoptr(GString) inside = g_string_new(content);
    g_string_replace(inside, "</attachment", "<\\/attachment", 0);
    g_autofree char *block =
        g_strdup_printf("<attachment name=\"%s\">\n%s\n</attachment>", escaped, inside->str);
    add_paragraph(text, block);
}

static Turn *turn_of(json_object *message, bool has_images) {
    Turn *turn = g_new(Turn, 1);
    *turn = (Turn){g_str_equal(peek_text(message, "role"), "user"),
                   g_string_new(peek_text(message, "text")), g_ptr_array_new()};
    json_object *attachments = peek(message, "attachments");
    for (size_t i = 0; i < peek_length(attachments); i++) {
        json_object *attachment = json_object_array_get_idx(attachments, i);
        const char *text = peek_text(attachment, "text");
        if (has_images && *peek_text(attachment, "data")) {
            g_ptr_array_add(turn->images, attachment);
            continue;
        }
        add_attachment(turn->text, peek_text(attachment, "name"),
                       *text ? text : "(no longer at hand)");
    }
    return turn;
}

/* Takes the turn, which is earlier than all the others. */
static void prepend(GPtrArray *turns, Turn *turn) {
    Turn *next = turns->pdata[0];
    if (next->is_users == turn->is_users) {
        add_paragraph(turn->text, next->text->str);
        g_ptr_array_extend(turn->images, next->images, NULL, NULL);
        g_ptr_array_remove_index(turns, 0);
    }
    g_ptr_array_insert(turns, 0, turn);
}

static void cut(Turn *turn, long room) {
    static const char MARK[] = "\n(The rest is left out.)";
    g_ptr_array_set_size(turn->images, 0);
    if (g_utf8_strlen(turn->text->str, -1) > room) {
        const char *end = g_utf8_offset_to_pointer(turn->text->str, room - (long)sizeof MARK);
        g_string_append(g_string_truncate(turn->text, end - turn->text->str), MARK);
    }
}

GPtrArray *history_turns(json_object *messages, size_t count, long room, json_object *question) {
    GPtrArray *turns = g_ptr_array_new_with_free_func(turn_free);
    g_ptr_array_add(turns, turn_of(question, true));
    bool is_answered = false;
    for (size_t i = count; i-- > 0 && room > 0;) {
        json_object *message = json_object_array_get_idx(messages, i);
        /* A picture that the model refused would have it refuse every later message too. */
        Turn *turn = turn_of(message, is_answered);
        is_answered = !turn->is_users && turn->text->len > 0;
        long size = json_object_get_boolean(peek(message, "local"))
                        ? 0
                        : g_utf8_strlen(turn->text->str, -1) +
                              (long)turn->images->len * HISTORY_IMAGE_CHARACTERS;
        if (size > room && room >= LEAST_CHARACTERS) {
            cut(turn, room);
        }
        bool is_sent = size > 0 && (size <= room || room >= LEAST_CHARACTERS) &&
                       turn->text->len + turn->images->len > 0;
        if (is_sent) {
            prepend(turns, turn);
        } else {
            turn_free(turn);
        }
        room -= size;
    }
    if (!((Turn *)turns->pdata[0])->is_users) {
        g_ptr_array_remove_index(turns, 0);
    }
    return turns;
}
