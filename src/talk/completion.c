#include "talk/completion.h"

#include <glib/gi18n.h>

#include "ipc/fields.h"
#include "talk/event_stream.h"
#include "talk/http.h"
#include "talk/refusal.h"

typedef struct Reading {
    const Dialect *dialect;
    Completion completion;
    EventStream events;
    GString *opening; /* The body, while no record has come. It may turn out to be plain JSON. */
    bool has_records;
    bool has_enough;
} Reading;

static const char *const FAILURES[ENDING_COUNT] = {
    [ENDING_NONE] = N_("The reply was cut short: the connection ended before it did."),
    [ENDING_WHOLE] = N_("The model’s reply was empty."),
    [ENDING_AT_LIMIT] = N_("The reply stopped at the model’s limit on length."),
    [ENDING_DECLINED] = N_("The model declined to go on."),
    [ENDING_ERROR] = N_("The server broke off with an error."),
    [ENDING_TOO_LONG] = N_("The reply would not end, so Perch cut it at 200,000 characters."),
    [ENDING_GARBLED] = N_("The reply was cut short by something that makes no sense."),
};

static void put_content(const Dialect *dialect, json_object *message, const Turn *turn) {
    if (turn->images->len == 0) {
        put_text(message, "content", turn->text->str);
        return;
    }
    json_object *parts = put_array(message, "content");
    for (guint i = 0; i < turn->images->len; i++) {
        json_object *image = turn->images->pdata[i];
        dialect->put_image(append_object(parts), peek_text(image, "media_type"),
                           peek_text(image, "data"));
    }
    if (turn->text->len > 0) {
        json_object *part = append_object(parts);
        put_text(part, "type", "text");
        put_text(part, "text", turn->text->str);
    }
}

static json_object *body_for(const Talk *talk, const Completion *completion) {
    json_object *body = json_object_new_object();
    put_text(body, "model", talk->server.model);
    put_bool(body, "stream", true);
    if (talk->dialect->max_tokens) {
        put_int(body, "max_tokens", talk->dialect->max_tokens);
    }
    json_object *messages = put_array(body, "messages");
    if (*completion->system) {
        talk->dialect->put_system(body, completion->system);
    }
    for (guint i = 0; i < completion->turns->len; i++) {
        const Turn *turn = completion->turns->pdata[i];
        json_object *message = append_object(messages);
        put_text(message, "role", turn->is_users ? "user" : "assistant");
        put_content(talk->dialect, message, turn);
    }
    return body;
}

static void on_record(const char *data, void *user_data) {
    Reading *reading = user_data;
    reading->has_records = true;
    dialect_read(reading->dialect, data, reading->completion.reply);
}

static bool on_bytes(const char *bytes, size_t length, void *data) {
    Reading *reading = data;
    Reply *reply = reading->completion.reply;
    if (!reading->has_records && reading->opening->len < EVENT_MAX_BYTES) {
        g_string_append_len(reading->opening, bytes, (gssize)length);
    }
    if (!event_stream_feed(&reading->events, bytes, length)) {
        reply_end(reply, ENDING_GARBLED);
    }
    reading->has_enough = !reading->completion.grew(reading->completion.data);
    return !reply->ending && !reading->has_enough;
}

static void finish(Reading *reading) {
    Reply *reply = reading->completion.reply;
    Ending before = reply->ending;
    event_stream_finish(&reading->events);
    /* Half a last record is a cut, not nonsense. */
    reply->ending = reply->ending == ENDING_GARBLED ? before : reply->ending;
    const char *opening = g_strchug(reading->opening->str);
    if (!reading->has_records && *opening && *opening != ':') {
        dialect_read(reading->dialect, opening, reply);
        reply_end(reply, ENDING_GARBLED);
    }
    reply_flush(reply);
    reading->has_enough |= !reading->completion.grew(reading->completion.data);
}

bool completion_run(Talk *talk, Completion completion, GError **error) {
    if (!talk_choose_model(talk, error)) {
        return false;
    }
    g_autoptr(json_object) body = body_for(talk, &completion);
    g_autofree char *url = g_strconcat(talk->server.address, talk->dialect->chat_path, NULL);
    g_autoptr(GString) opening = g_string_new(NULL);
    Reading reading = {talk->dialect, completion, .opening = opening};
    reading.events = event_stream_start(on_record, &reading);
    bool is_read = http_exchange(talk, url, body, on_bytes, &reading, error);
    finish(&reading);
    const Reply *reply = completion.reply;
    if (!is_read || reading.has_enough ||
        (reply->ending == ENDING_WHOLE && reply->strands[STRAND_TEXT]->len > 0)) {
        return is_read;
    }
    if (reply->ending == ENDING_GARBLED && reply->characters == 0) {
        return refusal_of_nonsense(talk, error);
    }
    g_autofree char *sentence =
        refusal_quote(talk, _(FAILURES[reply->ending]), reply->complaint ? reply->complaint : "");
    return talk_fail(error, "%s", sentence);
}
