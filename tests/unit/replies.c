/* A server's bytes to a reply, however they are cut. */
#include <string.h>

#include "talk/dialect.h"
#include "talk/event_stream.h"
#include "talk/plain_text.h"

#define DELTA(text) "data: {\"choices\":[{\"delta\":{\"content\":\"" text "\"}}]}\n\n"
#define DONE "data: [DONE]\n\n"

static const struct {
    const char *stream;
    const char *reasoning;
    const char *text;
    Ending ending;
} CASES[] = {
    {DELTA("鸟") DELTA(" 🐦") DONE, "", "鸟 🐦", ENDING_WHOLE},
    {DELTA("\xe9\xb8") DELTA("\x9f") DONE, "", "鸟", ENDING_WHOLE},
    {DELTA("\\ud83d") DELTA("\\udc26\\\\ud83d") DONE, "", "🐦\\ud83d", ENDING_WHOLE},
    {DELTA("a\xff\\udc26\\ud83dz") DONE, "", "a���z", ENDING_WHOLE},
    {DELTA("\\n<th") DELTA("ink>1 <</b> 2</thi") DELTA("nk>\\n\\nSo <think>") DONE, "1 <</b> 2",
     "So <think>", ENDING_WHOLE},
    {DELTA("<<think> <thin"), "", "<<think> <thin", ENDING_NONE},
    {DELTA("<thi") DONE, "", "<thi", ENDING_WHOLE},
    {"\xef\xbb\xbf"
     "data:{\"choices\":[{\"delta\":\r\n: ping\r\ndata:{\"reasoning\":\"a\"}}]}\r\n\r\n"
     "data: {\"choices\":[{\"delta\":{\"content\":\"b\"},\"finish_reason\":\"length\"}]}\r\r",
     "a", "b", ENDING_AT_LIMIT},
    {DELTA("a") "data: {\"error\":\"no\"}\n\n" DELTA("b"), "", "a", ENDING_ERROR},
    {DELTA("a") "data: [1]\n\n", "", "a", ENDING_GARBLED},
    {DELTA("a") "data: {\"choices\":7}\n\ndata: [DONE]", "", "a", ENDING_WHOLE},
};

static void on_record(const char *data, void *reply) {
    dialect_read(&OPENAI_DIALECT, data, reply);
}

static void test_any_pieces_give_the_same_reply(void) {
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        size_t length = strlen(CASES[i].stream);
        for (size_t piece = 1; piece <= length; piece++) {
            g_autoptr(Reply) reply = reply_new();
            EventStream events = event_stream_start(on_record, reply);
            for (size_t at = 0; at < length; at += piece) {
                g_assert_true(
                    event_stream_feed(&events, CASES[i].stream + at, MIN(piece, length - at)));
            }
            event_stream_finish(&events);
            reply_flush(reply);
            g_assert_cmpstr(reply->strands[STRAND_REASONING]->str, ==, CASES[i].reasoning);
            g_assert_cmpstr(reply->strands[STRAND_TEXT]->str, ==, CASES[i].text);
            g_assert_cmpint(reply->ending, ==, CASES[i].ending);
        }
    }
}

static void test_the_bubble_gets_words_and_ends_at_a_sentence(void) {
    g_autofree char *words = plain_text("# Hi\n- *a* [b](http://c)\n- <i>d</i>\n\n```\nls\n```");
    g_assert_cmpstr(words, ==, "Hi • a b • <i>d</i> ls");
    g_autoptr(GString) speech = g_string_new(NULL);
    while (speech->len < 9000) {
        g_string_append(speech, "这是一个句子。");
    }
    g_autofree char *cut = plain_text(speech->str);
    g_assert_true(g_str_has_suffix(cut, "句子。…"));
    g_assert_cmpint(g_utf8_strlen(cut, -1), <=, PLAIN_MAX_CHARACTERS);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/replies/pieces", test_any_pieces_give_the_same_reply);
    g_test_add_func("/replies/bubble", test_the_bubble_gets_words_and_ends_at_a_sentence);
    return g_test_run();
}
