/* Replies, from perch-talk. It saves them; this keeps a copy to show meanwhile. */
#include "panel/chat/chat.h"

#include "ipc/fields.h"

#define SHOW_DELAY_MS 60

static json_object *last_of(json_object *messages) {
    size_t count = peek_length(messages);
    return count ? json_object_array_get_idx(messages, count - 1) : NULL;
}

Reply *reply_in(const Chat *chat, const char *id) {
    for (guint i = 0; i < chat->replies->len; i++) {
        Reply *reply = chat->replies->pdata[i];
        if (g_str_equal(reply->character, chat->character) && !g_strcmp0(reply->id, id)) {
            return reply;
        }
    }
    return NULL;
}

bool reply_is_running(const Chat *chat) {
    const Reply *reply = reply_in(chat, chat->id);
    return reply && reply->errand;
}

bool reply_can_start(const Chat *chat) {
    return chat_is_on(chat) && !chat->is_opening && !chat->problem && !reply_is_running(chat);
}

static void drop(Reply *reply) {
    g_ptr_array_remove(reply->chat->replies, reply);
    g_free(reply->character);
    g_free(reply->id);
    json_object_put(reply->question);
    json_object_put(reply->messages);
    g_string_free(reply->text, true);
    g_string_free(reply->reasoning, true);
    g_free(reply->error);
    g_free(reply);
}

static void copy_words(const Reply *reply) {
    put_text(last_of(reply->messages), "text", reply->text->str);
    put_text(last_of(reply->messages), "reasoning", reply->reasoning->str);
}

static gboolean on_show_due(void *data) {
    Reply *reply = data;
    reply->show_source = 0;
    copy_words(reply);
    model_announce(reply->chat->model);
    return G_SOURCE_REMOVE;
}

static void on_heard(json_object *line, void *data) {
    Reply *reply = data;
    const char *event = peek_text(line, "event");
    if (g_str_equal(event, "started")) {
        g_clear_pointer(&reply->question, json_object_put);
        chat_reread(reply->chat);
        return;
    }
    g_string_append(g_str_equal(event, "reasoning") ? reply->reasoning : reply->text,
                    peek_text(line, "text"));
    if (!reply->show_source) {
        /* Below drawing, so that a fast stream cannot starve it. */
        reply->show_source =
            g_timeout_add_full(G_PRIORITY_DEFAULT_IDLE, SHOW_DELAY_MS, on_show_due, reply, NULL);
    }
}

static void on_done(json_object *result, const char *error, void *data) {
    Reply *reply = data;
    Chat *chat = reply->chat;
    reply->errand = NULL;
    g_clear_handle_id(&reply->show_source, g_source_remove);
    chat_reread(chat);
    if (reply->question) {
        g_ptr_array_add(chat->unsent, g_steal_pointer(&reply->question));
        chat->unsent_count++;
        drop(reply);
        chat_fail(chat, error);
        return;
    }
    copy_words(reply);
    put_text(last_of(reply->messages), "state", error ? "failed" : peek_text(result, "state"));
    put_text(last_of(reply->messages), "error", error);
    reply->error = g_strdup(error);
    model_announce(chat->model);
}

static json_object *request_for(const Chat *chat, json_object *question) {
    ChatServer server = chat_destination(chat);
    json_object *request = errand_request("send");
    put_text(request, "character", chat->character);
    put_text(request, "conversation", chat->id);
    put_text(request, "origin", server.origin);
    if (question) {
        put_text(request, "text", peek_text(question, "text"));
        json_object_object_add(request, "attachments",
                               json_object_get(peek(question, "attachments")));
    } else {
        put_bool(request, "retry", true);
    }
    return request;
}

/* What the conversation will be once the reply has begun. */
static json_object *messages_for(const Chat *chat, json_object *question) {
    json_object *earlier = chat_messages(chat);
    json_object *messages = json_object_new_array();
    bool replaces = !question && g_str_equal(peek_text(last_of(earlier), "role"), "assistant");
    for (size_t i = 0; i + replaces < peek_length(earlier); i++) {
        json_object_array_add(messages, json_object_get(json_object_array_get_idx(earlier, i)));
    }
    if (question) {
        put_text(question, "role", "user");
        put_int(question, "time", g_get_real_time() / G_USEC_PER_SEC);
        json_object_array_add(messages, json_object_get(question));
    }
    json_object *answer = append_object(messages);
    put_text(answer, "role", "assistant");
    put_text(answer, "state", "unfinished");
    return messages;
}

void reply_start(Chat *chat, json_object *question) {
    Reply *reply = g_new(Reply, 1);
    *reply = (Reply){chat,
                     .character = g_strdup(chat->character),
                     .id = g_strdup(chat->id),
                     .question = question,
                     .messages = messages_for(chat, question),
                     .text = g_string_new(NULL),
                     .reasoning = g_string_new(NULL)};
    Reply *ended = reply_in(chat, chat->id);
    if (ended) {
        drop(ended);
    }
    reply->errand = errand_start(ERRAND_TALK, request_for(chat, question),
                                 (ErrandListener){on_heard, on_done, reply});
    g_ptr_array_add(chat->replies, reply);
    chat->match = -1;
    chat->openings++;
    chat_fail(chat, NULL);
}

void replies_settle(Chat *chat) {
    Reply *reply = reply_in(chat, chat->id);
    if (!reply || reply->errand) {
        return;
    }
    json_object *saved = last_of(peek(chat->conversation, "messages"));
    if (reply->error && !g_str_equal(reply->error, peek_text(saved, "error"))) {
        /* Its words could not be saved, so this is their only copy. */
        if (reply->text->len > 0) {
            return;
        }
        chat_fail(chat, reply->error);
    }
    drop(reply);
}

bool replies_are_running(const Chat *chat) {
    for (guint i = 0; i < chat->replies->len; i++) {
        if (((Reply *)chat->replies->pdata[i])->errand) {
            return true;
        }
    }
    return false;
}

void replies_stop(Chat *chat) {
    for (guint i = 0; i < chat->replies->len; i++) {
        errand_stop(((Reply *)chat->replies->pdata[i])->errand);
    }
}
