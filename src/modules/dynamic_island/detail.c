#include "modules/dynamic_island/detail.h"

#include <string.h>

#define COLUMNS 46

typedef struct Glyph {
    char text[16]; /* Empty for an escape, which is spelt out only if it is in view. */
    int bytes;
    int columns;
} Glyph;

/* Letters, by their type, that leave no mark. */
static bool is_filler(gunichar c) {
    return c == 0x115f || c == 0x1160 || c == 0x3164 || c == 0xffa0;
}

/* In a command, only what runs left to right and has a place of its own. */
static bool is_plain(gunichar c, bool is_prose) {
    static const gunichar RANGES[][2] = {
        {0x21, 0x52f},    /* Latin, Greek and Cyrillic, */
        {0x1e00, 0x27ff}, /* their accented letters, punctuation and symbols, */
        {0x2900, 0x2bff}, /* and more of those after Braille, which has a blank. */
    };
    if (!g_unichar_isprint(c) || c == 0x2028 || c == 0x2029) {
        return false;
    }
    bool is_known = g_unichar_iswide(c);
    for (int i = 0; i < LENGTH_OF(RANGES); i++) {
        is_known |= c >= RANGES[i][0] && c <= RANGES[i][1];
    }
    return is_prose || c == ' ' ||
           (is_known && !g_unichar_iszerowidth(c) && !g_unichar_isspace(c) && !is_filler(c));
}

static int columns_of(gunichar c, bool is_prose) {
    if (c < 0x80) {
        return 1;
    }
    if (g_unichar_iszerowidth(c)) {
        return 0;
    }
    return is_prose && g_unichar_isalpha(c) && !g_unichar_iswide(c) ? 1 : 2;
}

static Glyph glyph_of(gunichar c, bool is_prose) {
    if (c != '\n' && !is_plain(c, is_prose)) {
        int length = 6 + (c > 0xffff) + (c > 0xfffff);
        return (Glyph){"", length, length};
    }
    Glyph glyph = {.columns = columns_of(c, is_prose)};
    glyph.bytes = g_unichar_to_utf8(c != '\n' ? c : is_prose ? ' ' : L'↵', glyph.text);
    return glyph;
}

/* By columns, so that nothing is dropped and only the lines in view need setting. */
void detail_wrap(Detail *detail, const Ask *ask, int first_line) {
    if (detail->ask_id == ask->id && detail->first_line == first_line) {
        return;
    }
    *detail = (Detail){ask->id, first_line};
    bool is_prose = ask->option_count > 0;
    int line = 0;
    int columns = 0;
    int bytes = 0;
    bool is_ended = false;
    for (const char *at = ask->detail; *at; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        Glyph glyph = glyph_of(c, is_prose);
        bool starts_word = is_prose && at > ask->detail && at[-1] == ' ';
        int word = starts_word ? (int)g_utf8_strlen(at, (gssize)strcspn(at, " \n")) : 0;
        bool breaks_early = word > 0 && word < COLUMNS / 2 && columns + word > COLUMNS;
        bool is_full = columns + glyph.columns > COLUMNS && !(is_prose && c == ' ');
        if (is_ended || is_full || breaks_early || bytes + glyph.bytes >= LINE_BYTES) {
            line++;
            columns = bytes = 0;
        }
        if (line >= first_line && line < first_line + DETAIL_LINES) {
            if (!glyph.text[0]) {
                g_snprintf(glyph.text, sizeof glyph.text, "\\u%04x", c);
            }
            memcpy(detail->lines[line - first_line] + bytes, glyph.text, glyph.bytes);
        }
        columns += glyph.columns;
        bytes += glyph.bytes;
        is_ended = c == '\n';
    }
    detail->line_count = line + 1;
}
