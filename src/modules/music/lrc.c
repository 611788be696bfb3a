#include "modules/music/lrc.h"

#include <stdbool.h>
#include <string.h>

#include "ipc/text.h"

#define OFFSET_TAG "[offset:"
#define LARGEST_OFFSET_MS 3600000
#define UTF8_MARK "\xef\xbb\xbf"

typedef struct Line {
    Time begins;
    const char *words; /* Empty for a pause. */
} Line;

struct Lyrics {
    GArray *lines; /* By time. */
    GStringChunk *words;
    Time offset;
};

/* With no byte order mark, the zero half of the opening bracket gives it away. */
static const char *wide_encoding(const char *bytes, size_t length) {
    static const struct {
        char opening[2];
        const char *name;
    } SIGNS[] = {{"\xff\xfe", "UTF-16LE"},
                 {"\xfe\xff", "UTF-16BE"},
                 {{'[', 0}, "UTF-16LE"},
                 {{0, '['}, "UTF-16BE"}};
    for (size_t i = 0; length >= 2 && i < G_N_ELEMENTS(SIGNS); i++) {
        if (memcmp(bytes, SIGNS[i].opening, 2) == 0) {
            return SIGNS[i].name;
        }
    }
    return NULL;
}

static char *decode(const char *bytes, size_t length) {
    const char *wide = wide_encoding(bytes, length);
    char *text = NULL;
    if (wide || !g_utf8_validate_len(bytes, length, NULL)) {
        text = g_convert(bytes, (gssize)length, "UTF-8", wide ? wide : "GB18030", NULL, NULL, NULL);
    }
    return text ? text : g_utf8_make_valid(bytes, (gssize)length);
}

/* Returns how many digits it took. */
static int take_digits(const char **at, int most, Time *value) {
    int count = 0;
    for (*value = 0; count < most && g_ascii_isdigit(**at); count++) {
        *value = *value * 10 + (*(*at)++ - '0');
    }
    return count;
}

/* Steps over "mm:ss" or "mm:ss.xxx" between the two `brackets`, if that is next. */
static bool take_stamp(const char **text, const char *brackets, Time *time) {
    static const Time FRACTION_MS[] = {0, 100, 10, 1};
    const char *at = *text;
    Time minutes = 0;
    Time seconds = 0;
    Time fraction = 0;
    int places = 0;
    if (*at++ != brackets[0] || !take_digits(&at, 4, &minutes) || *at++ != ':' ||
        !take_digits(&at, 2, &seconds)) {
        return false;
    }
    if (*at == '.' || *at == ':') {
        at++;
        places = take_digits(&at, 3, &fraction);
    }
    if (*at != brackets[1]) {
        return false;
    }
    *time = SECONDS(minutes * 60 + seconds) + MILLISECONDS(fraction * FRACTION_MS[places]);
    *text = at + 1;
    return true;
}

static const char *keep_words(Lyrics *lyrics, const char *text) {
    g_autoptr(GString) words = g_string_new(NULL);
    Time of_word = 0;
    while (*text) {
        if (!take_stamp(&text, "<>", &of_word) && !take_stamp(&text, "[]", &of_word)) {
            g_string_append_c(words, *text++);
        }
    }
    char line[LRC_LINE_BYTES];
    text_fit(line, sizeof line, words->str);
    return g_string_chunk_insert_const(lyrics->words, g_strstrip(line));
}

/* Returns whether it has words to sing. */
static bool read_line(Lyrics *lyrics, const char *text) {
    if (g_ascii_strncasecmp(text, OFFSET_TAG, strlen(OFFSET_TAG)) == 0) {
        gint64 offset = g_ascii_strtoll(text + strlen(OFFSET_TAG), NULL, 10);
        lyrics->offset = MILLISECONDS(CLAMP(offset, -LARGEST_OFFSET_MS, LARGEST_OFFSET_MS));
        return false;
    }
    guint first = lyrics->lines->len;
    for (Line line = {0}; take_stamp(&text, "[]", &line.begins); text += strspn(text, " \t")) {
        g_array_append_val(lyrics->lines, line);
    }
    const char *words = lyrics->lines->len > first ? keep_words(lyrics, text) : "";
    for (guint i = first; i < lyrics->lines->len; i++) {
        g_array_index(lyrics->lines, Line, i).words = words;
    }
    return *words != '\0';
}

static int by_time(const void *a, const void *b) {
    Time lead = ((const Line *)a)->begins - ((const Line *)b)->begins;
    return (lead > 0) - (lead < 0);
}

Lyrics *lrc_parse(const char *bytes, size_t length) {
    if (length == 0 || length > LRC_MAX_BYTES) {
        return NULL;
    }
    g_autoptr(Lyrics) lyrics = g_new(Lyrics, 1);
    *lyrics = (Lyrics){g_array_new(false, false, sizeof(Line)), g_string_chunk_new(1024)};
    g_autofree char *text = decode(bytes, length);
    size_t mark = g_str_has_prefix(text, UTF8_MARK) ? strlen(UTF8_MARK) : 0;
    g_auto(GStrv) lines = g_strsplit_set(text + mark, "\r\n", -1);
    bool has_words = false;
    for (char **line = lines; *line; line++) {
        has_words |= read_line(lyrics, g_strchug(*line));
    }
    g_array_sort(lyrics->lines, by_time);
    return has_words ? g_steal_pointer(&lyrics) : NULL;
}

void lyrics_free(Lyrics *lyrics) {
    g_array_unref(lyrics->lines);
    g_string_chunk_free(lyrics->words);
    g_free(lyrics);
}

Cue lyrics_cue(const Lyrics *lyrics, Time position) {
    Line current = {TIME_LONG_AGO, ""};
    Time next = TIME_NEVER;
    for (guint i = 0; i < lyrics->lines->len && next == TIME_NEVER; i++) {
        Line line = g_array_index(lyrics->lines, Line, i);
        line.begins -= lyrics->offset;
        if (line.begins > position) {
            next = line.begins;
        } else if (line.begins > current.begins || !*current.words) {
            /* A second line with the same stamp is a translation. */
            current = line;
        }
    }
    Time ends = time_min(next, current.begins + LRC_LONGEST_LINE);
    return *current.words && position < ends ? (Cue){current.words, ends} : (Cue){NULL, next};
}
