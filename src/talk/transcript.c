#include "talk/transcript.h"

#include <glib/gi18n.h>

#include "chat/conversation.h"
#include "ipc/fields.h"
#include "ipc/text.h"
#include "talk/talk.h"

#define TITLE_BYTES 64

typedef struct Saving {
    const Transcript *transcript;
    json_object *answer;
} Saving;

static bool has_role(json_object *message, const char *role) {
    return g_str_equal(peek_text(message, "role"), role);
}

static bool is_transient(json_object *attachment) {
    return json_object_get_boolean(peek(attachment, "transient"));
}

bool message_has_transient(json_object *message) {
    json_object *attachments = peek(message, "attachments");
    bool has_one = false;
    for (size_t i = 0; i < peek_length(attachments); i++) {
        has_one |= is_transient(json_object_array_get_idx(attachments, i));
    }
    return has_one;
}

static json_object *without_transient_data(json_object *question) {
    json_object *kept = NULL;
    json_object_deep_copy(question, &kept, NULL);
    json_object *attachments = peek(kept, "attachments");
    for (size_t i = 0; i < peek_length(attachments); i++) {
        json_object *attachment = json_object_array_get_idx(attachments, i);
        if (is_transient(attachment)) {
            json_object_object_del(attachment, "data");
            json_object_object_del(attachment, "text");
        }
    }
    return kept;
}

static void name_after(json_object *conversation, json_object *question) {
    json_object *attachments = peek(question, "attachments");
    char title[TITLE_BYTES];
    text_fit(title, sizeof title, peek_text(question, "text"));
    if (!*title && peek_length(attachments) > 0) {
        text_fit(title, sizeof title, peek_text(json_object_array_get_idx(attachments, 0), "name"));
    }
    put_text(conversation, "title", title);
}

static void add_question(json_object *conversation, void *data) {
    Transcript *transcript = data;
    bool is_untitled = !*peek_text(conversation, "title");
    if (is_untitled && *transcript->title) {
        put_text(conversation, "title", transcript->title);
    } else if (is_untitled) {
        name_after(conversation, transcript->question);
    }
    transcript->messages = json_object_get(peek(conversation, "messages"));
    transcript->earlier_count = peek_length(transcript->messages);
    put_text(transcript->question, "id", transcript->question_id);
    json_object_array_add(transcript->messages, without_transient_data(transcript->question));
}

static void find_last_question(json_object *conversation, void *data) {
    Transcript *transcript = data;
    json_object *messages = transcript->messages = json_object_get(peek(conversation, "messages"));
    size_t count = peek_length(messages);
    while (count-- > 0 && !transcript->question) {
        json_object *message = json_object_array_get_idx(messages, count);
        transcript->question = has_role(message, "user") ? json_object_get(message) : NULL;
        transcript->earlier_count = count;
    }
    if (*peek_text(transcript->question, "id")) {
        g_free(transcript->question_id);
        transcript->question_id = g_strdup(peek_text(transcript->question, "id"));
    } else if (transcript->question) {
        put_text(transcript->question, "id", transcript->question_id);
    }
}

static bool reopen(Transcript *transcript, GError **error) {
    if (transcript->id && !conversation_edit(transcript->character, transcript->id, false,
                                             find_last_question, transcript, error)) {
        return false;
    }
    if (message_has_transient(transcript->question)) {
        return talk_fail(
            error, _("What went with that message was not kept, so it cannot be sent again."));
    }
    return transcript->question || talk_fail(error, _("There is no message to answer again."));
}

bool transcript_open(Transcript *transcript, json_object *question, GError **error) {
    transcript->question = question;
    transcript->question_id = g_uuid_string_random();
    if (!question) {
        return reopen(transcript, error);
    }
    return !transcript->id || conversation_edit(transcript->character, transcript->id, true,
                                                add_question, transcript, error);
}

/* The index after the question, or 0 if that is gone. Room is made if another question is there. */
static size_t place_after(json_object *messages, const char *question_id) {
    size_t count = peek_length(messages);
    size_t index = 0;
    for (size_t i = 0; i < count; i++) {
        const char *id = peek_text(json_object_array_get_idx(messages, i), "id");
        index = g_str_equal(id, question_id) ? i + 1 : index;
    }
    if (index > 0 && index < count &&
        !has_role(json_object_array_get_idx(messages, index), "assistant")) {
        for (size_t i = count; i > index; i--) {
            json_object *moved = json_object_array_get_idx(messages, i - 1);
            json_object_array_put_idx(messages, i, json_object_get(moved));
        }
        json_object_array_put_idx(messages, index, NULL);
    }
    return index;
}

/* With its question gone, the conversation has been deleted and begun again. */
static void put_answer(json_object *conversation, void *data) {
    const Saving *saving = data;
    json_object *messages = peek(conversation, "messages");
    size_t index = place_after(messages, saving->transcript->question_id);
    if (index == 0) {
        return;
    }
    json_object *old = json_object_array_get_idx(messages, index);
    if (*peek_text(saving->answer, "text") || !*peek_text(old, "text")) {
        json_object_array_put_idx(messages, index, json_object_get(saving->answer));
    } else if (peek(saving->answer, "error")) {
        put_text(old, "state", "failed");
        put_text(old, "error", peek_text(saving->answer, "error"));
    }
}

bool transcript_save(Transcript *transcript, json_object *answer, GError **error) {
    bool is_saved =
        !transcript->id || conversation_edit(transcript->character, transcript->id, false,
                                             put_answer, &(Saving){transcript, answer}, error);
    json_object_put(answer);
    return is_saved;
}

void transcript_clear(Transcript *transcript) {
    json_object_put(transcript->question);
    json_object_put(transcript->messages);
    g_free(transcript->question_id);
}
