/* Bytes as LRC, as a file in any encoding, as text to show, as MangoHud's log and as a drop. */
#include <string.h>

#include "fuzz.h"
#include "ipc/text.h"
#include "modules/dynamic_island/gauges.h"
#include "modules/music/lrc.h"
#include "platform/uri_list.h"
#include "read/encoding.h"

static void sing(const char *bytes, size_t length) {
    g_autoptr(Lyrics) lyrics = lrc_parse(bytes, length);
    for (Time position = 0; lyrics && position != TIME_NEVER;) {
        Cue cue = lyrics_cue(lyrics, position);
        if (cue.line) {
            assert_utf8(cue.line);
            g_assert_cmpuint(strlen(cue.line), <, LRC_LINE_BYTES);
            g_assert_cmpint(cue.ends - position, <=, LRC_LONGEST_LINE);
        }
        g_assert_cmpint(cue.ends, >, position);
        position = cue.ends;
    }
}

static void decode(const char *bytes, size_t length, bool goes_on) {
    g_autofree char *text = encoding_decode(bytes, length, goes_on).text;
    if (text) {
        assert_utf8(text);
        g_assert_null(strchr(text, '\r'));
    }
}

static void show(const char *text) {
    g_autofree char *visible = text_make_visible(text);
    g_autofree char *again = text_make_visible(visible);
    char line[24];
    assert_utf8(visible);
    g_assert_null(strchr(visible, '\033'));
    g_assert_cmpstr(again, ==, visible);
    text_fit(line, sizeof line, text);
    assert_utf8(line);
    g_assert_null(strpbrk(line, "\n\r\033"));
}

static void read_frame_rate(const char *bytes, size_t length) {
    fuzz_write("logs/game.csv", bytes, length);
    Reading reading = frame_rate_read(&(Gauges){.fps_folder = "~/logs"});
    g_assert_true(*reading.value
                      ? g_ascii_string_to_unsigned(reading.value, 10, 1, 9999, NULL, NULL)
                      : reading.reason != NULL);
}

void fuzz_one(const char *bytes, size_t length) {
    g_autofree char *text = g_strndup(bytes, length);
    g_autoptr(GPtrArray) paths = uri_list_paths(bytes, length);
    for (guint i = 0; i < paths->len; i++) {
        g_assert_true(g_path_is_absolute(paths->pdata[i]));
    }
    sing(bytes, length);
    decode(bytes, length, false);
    decode(bytes, length, true);
    show(text);
    if (strstr(text, "fps")) {
        read_frame_rate(bytes, length);
    }
}
