#include "modules/music/lrc.h"

#include <string.h>

static const char *line_at(const Lyrics *lyrics, int ms) {
    return lyrics_cue(lyrics, MILLISECONDS(ms)).line;
}

static void test_lines(void) {
    static const struct {
        const char *text;
        int ms;
        const char *line;
    } CASES[] = {
        {"[00:01.50]one", 1499, NULL},
        {"[00:01.50]one", 1500, "one"},
        {"[00:01.5]one", 1499, NULL},
        {"[00:01.005]one", 1005, "one"},
        {"[0:01]one", 1000, "one"},
        {"[00:01:50]one", 1500, "one"},
        {"[100:00]late", 6000000, "late"},
        {"[00:01]one", 13000, NULL},
        {"[00:09] [00:01]chorus\r\n[00:05]verse", 6000, "verse"},
        {"[00:09] [00:01]chorus\r[00:05]verse", 9000, "chorus"},
        {"[00:01]one\n[00:02]\n[00:03]two", 2500, NULL},
        {"[00:01]hello\n[00:01]bonjour", 1000, "hello"},
        {"[00:01]\n[00:01]one", 1000, "one"},
        {"[ti:Song]\n[length:03:20]\n[00:02]one\n[offset:+500]", 1500, "one"},
        {"[OFFSET: -500]\n[00:02]one", 2499, NULL},
        {"[00:01]<00:01.00> a <00:01.50> b <00:02>", 1000, "a b"},
        {"[00:01]a [00:01.50]b", 1000, "a b"},
        {"[00:01][Chorus] <b>%s</b> <3", 1000, "[Chorus] <b>%s</b> <3"},
        {"\xef\xbb\xbf[00:01]one", 1000, "one"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_test_message("case %zu", i);
        g_autoptr(Lyrics) lyrics = lrc_parse(CASES[i].text, strlen(CASES[i].text));
        g_assert_cmpstr(line_at(lyrics, CASES[i].ms), ==, CASES[i].line);
    }
}

static void test_ends(void) {
    static const char TEXT[] = "[00:01]one\n[00:03]two\n[01:00]three";
    static const int ENDS[] = {1, 3, 15, 60, 72};
    g_autoptr(Lyrics) lyrics = lrc_parse(TEXT, strlen(TEXT));
    Time position = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(ENDS); i++) {
        position = lyrics_cue(lyrics, position).ends;
        g_assert_cmpint(position, ==, SECONDS(ENDS[i]));
    }
    g_assert_cmpint(lyrics_cue(lyrics, position).ends, ==, TIME_NEVER);
}

static void test_encodings(void) {
    static const char *const NAMES[] = {"UTF-8", "UTF-16", "UTF-16LE", "UTF-16BE", "GBK"};
    for (size_t i = 0; i < G_N_ELEMENTS(NAMES); i++) {
        gsize length = 0;
        g_autofree char *bytes =
            g_convert("[00:01]小鸟在唱歌\r\n", -1, NAMES[i], "UTF-8", NULL, &length, NULL);
        g_autoptr(Lyrics) lyrics = lrc_parse(bytes, length);
        g_assert_cmpstr(line_at(lyrics, 1000), ==, "小鸟在唱歌");
    }
}

static void test_refusals(void) {
    static const char *const TEXTS[] = {"", "plain words", "[ar:Wren]", "[00:01]", "[00:", "[00:1"};
    for (size_t i = 0; i < G_N_ELEMENTS(TEXTS); i++) {
        g_assert_null(lrc_parse(TEXTS[i], strlen(TEXTS[i])));
    }
    g_autofree char *words = g_strnfill(LRC_MAX_BYTES, 'a');
    g_autofree char *text = g_strconcat("[00:01]", words, NULL);
    g_assert_null(lrc_parse(text, LRC_MAX_BYTES + 1));
    g_autoptr(Lyrics) lyrics = lrc_parse(text, LRC_MAX_BYTES);
    g_assert_true(g_str_has_suffix(line_at(lyrics, 1000), "a…"));
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/lrc/lines", test_lines);
    g_test_add_func("/lrc/when-each-cue-ends", test_ends);
    g_test_add_func("/lrc/encodings", test_encodings);
    g_test_add_func("/lrc/refusals-and-limits", test_refusals);
    return g_test_run();
}
