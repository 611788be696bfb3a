/* Anthropic's Messages API. */
#include "talk/dialect.h"

#include "ipc/fields.h"

static const Finish FINISHES[] = {
    {"max_tokens", ENDING_AT_LIMIT},
    {"model_context_window_exceeded", ENDING_AT_LIMIT},
    {"refusal", ENDING_DECLINED},
    {0},
};

static void put_system(json_object *body, const char *prompt) {
    put_text(body, "system", prompt);
}

static void put_image(json_object *part, const char *media_type, const char *base64) {
    put_text(part, "type", "image");
    json_object *source = put_object(part, "source");
    put_text(source, "type", "base64");
    put_text(source, "media_type", media_type);
    put_text(source, "data", base64);
}

static void read_record(json_object *record, Reply *reply) {
    const char *type = peek_text(record, "type");
    json_object *delta = peek(record, "delta");
    if (g_str_equal(type, "content_block_delta")) {
        reply_add(reply, STRAND_REASONING, peek_text(delta, "thinking"));
        reply_add(reply, STRAND_TEXT, peek_text(delta, "text"));
    } else if (g_str_equal(type, "message_delta")) {
        dialect_finish(reply, FINISHES, peek_text(delta, "stop_reason"));
    } else if (g_str_equal(type, "message_stop")) {
        reply_end(reply, ENDING_WHOLE);
    }
}

const Dialect ANTHROPIC_DIALECT = {
    .chat_path = "/messages",
    .models_path = "/models?limit=1000",
    .key_header = "x-api-key",
    .key_prefix = "",
    .version_header = "anthropic-version",
    .version = "2023-06-01",
    .put_system = put_system,
    .put_image = put_image,
    .max_tokens = 8192,
    .read = read_record,
};
