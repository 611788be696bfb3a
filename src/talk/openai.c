/* OpenAI's chat completions, as Ollama, llama.cpp, DeepSeek and others also speak them. */
#include "talk/dialect.h"

#include "ipc/fields.h"

static const Finish FINISHES[] = {
    {"length", ENDING_AT_LIMIT},
    {"content_filter", ENDING_DECLINED},
    {"error", ENDING_ERROR},
    {"insufficient_system_resource", ENDING_ERROR},
    {0},
};

static void put_system(json_object *body, const char *prompt) {
    json_object *message = append_object(peek(body, "messages"));
    put_text(message, "role", "system");
    put_text(message, "content", prompt);
}

static void put_image(json_object *part, const char *media_type, const char *base64) {
    g_autofree char *url = g_strdup_printf("data:%s;base64,%s", media_type, base64);
    put_text(part, "type", "image_url");
    put_text(put_object(part, "image_url"), "url", url);
}

static void read_record(json_object *record, Reply *reply) {
    json_object *choices = peek(record, "choices");
    json_object *choice = peek_length(choices) ? json_object_array_get_idx(choices, 0) : NULL;
    /* A server that cannot stream sends the whole message. */
    json_object *delta = peek(choice, peek(choice, "delta") ? "delta" : "message");
    /* Some send both, with the same text. */
    const char *reasoning = peek_text(delta, "reasoning_content");
    reply_add(reply, STRAND_REASONING, *reasoning ? reasoning : peek_text(delta, "reasoning"));
    reply_add(reply, STRAND_TEXT, peek_text(delta, "content"));
    reply_add(reply, STRAND_TEXT, peek_text(delta, "refusal"));
    dialect_finish(reply, FINISHES, peek_text(choice, "finish_reason"));
}

/* Servers disagree on the name of the limit on tokens, so none is sent. */
const Dialect OPENAI_DIALECT = {
    .chat_path = "/chat/completions",
    .models_path = "/models",
    .key_header = "Authorization",
    .key_prefix = "Bearer ",
    .put_system = put_system,
    .put_image = put_image,
    .read = read_record,
};
