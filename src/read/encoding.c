#include "read/encoding.h"

#include <errno.h>
#include <stdint.h>
#include <string.h>

#define REPLACEMENT "\xef\xbf\xbd"
/* What it is, is judged by its beginning: logs have holes further on. */
#define SAMPLE 4096

typedef struct Bytes {
    const char *data;
    size_t length;
    bool goes_on;
} Bytes;

typedef struct Encoding {
    const char *name;
    size_t unit;
    const char *mark;
    size_t mark_length;
} Encoding;

static const Encoding UTF_8 = {"UTF-8", 1, "\xef\xbb\xbf", 3};
static const Encoding UTF_16LE = {"UTF-16LE", 2, "\xff\xfe", 2};
static const Encoding UTF_16BE = {"UTF-16BE", 2, "\xfe\xff", 2};
static const Encoding UTF_32LE = {"UTF-32LE", 4, "\xff\xfe\0\0", 4};
static const Encoding UTF_32BE = {"UTF-32BE", 4, "\0\0\xfe\xff", 4};
static const Encoding GB18030 = {"GB18030", 1, "\x84\x31\x95\x33", 4};
static const Encoding WINDOWS_1252 = {"WINDOWS-1252", 1};

static bool is_stray(gunichar c) {
    return c == 0 || (c < ' ' && !strchr("\a\b\t\n\v\f\r\032\033", (int)c));
}

static bool has_few_strays(Bytes bytes) {
    size_t length = MIN(bytes.length, SAMPLE);
    size_t strays = 0;
    for (size_t i = 0; i < length; i++) {
        strays += is_stray((guchar)bytes.data[i]);
    }
    return strays * 50 <= length;
}

static bool is_eight_bit_text(Bytes bytes) {
    return has_few_strays(bytes) && !memchr(bytes.data, 0, MIN(bytes.length, SAMPLE));
}

/* Drops NULs, and has every line end in LF. */
static char *tidy(const char *text, size_t length) {
    GString *clean = g_string_sized_new(length);
    for (size_t i = 0; i < length; i++) {
        if (text[i] && !(text[i] == '\n' && i > 0 && text[i - 1] == '\r')) {
            g_string_append_c(clean, text[i] == '\r' ? '\n' : text[i]);
        }
    }
    /* iconv lets through some UTF-8 that is beyond Unicode. */
    g_autofree char *joined = g_string_free(clean, false);
    return g_utf8_make_valid(joined, -1);
}

static Decoded convert(Bytes bytes, const Encoding *encoding) {
    GIConv converter = g_iconv_open("UTF-8", encoding->name);
    if ((intptr_t)converter == -1) {
        return (Decoded){0};
    }
    size_t room = 3 * bytes.length + 1;
    g_autofree char *text = g_malloc0(room);
    char *from = (char *)bytes.data;
    char *to = text;
    int faults = 0;
    while (g_iconv(converter, &from, &bytes.length, &to, &room) == (gsize)-1 &&
           (errno == EILSEQ || (errno == EINVAL && !bytes.goes_on))) {
        size_t skipped = errno == EILSEQ ? MIN(encoding->unit, bytes.length) : bytes.length;
        from += skipped;
        bytes.length -= skipped;
        to = g_stpcpy(to, REPLACEMENT);
        room -= strlen(REPLACEMENT);
        faults++;
    }
    g_iconv_close(converter);
    return (Decoded){tidy(text, to - text), faults};
}

static Decoded keep_if(bool is_right, Decoded decoded) {
    if (!is_right) {
        g_clear_pointer(&decoded.text, g_free);
    }
    return decoded;
}

static Decoded as_marked(Bytes bytes) {
    static const Encoding *const MARKED[] = {&UTF_8,    &UTF_32LE, &UTF_32BE,
                                             &UTF_16LE, &UTF_16BE, &GB18030};
    for (size_t i = 0; i < G_N_ELEMENTS(MARKED); i++) {
        size_t length = MARKED[i]->mark_length;
        if (bytes.length >= length && memcmp(bytes.data, MARKED[i]->mark, length) == 0) {
            return convert((Bytes){bytes.data + length, bytes.length - length, bytes.goes_on},
                           MARKED[i]);
        }
    }
    return (Decoded){0};
}

/* Other encodings seldom make a valid sequence, so a few bad bytes among many good are damage. */
static Decoded as_utf_8(Bytes bytes) {
    Decoded decoded = has_few_strays(bytes) ? convert(bytes, &UTF_8) : (Decoded){0};
    int beyond_ascii = 0;
    for (const char *at = decoded.text; at && *at; at++) {
        beyond_ascii += (guchar)*at >= 0xc0;
    }
    return keep_if(3 * decoded.faults <= beyond_ascii, decoded);
}

/* GB 2312's punctuation and its first level, which make up nearly all of any Chinese text. */
static bool is_everyday_chinese(const guchar *pair) {
    return (pair[0] == 0xa1 || pair[0] == 0xa3 || (pair[0] >= 0xb0 && pair[0] <= 0xd7)) &&
           pair[1] >= 0xa1;
}

/* ASCII in the wrong order has a low byte of 0. Two ASCII letters make a rare ideograph, and two
 * bytes of GBK a Korean syllable, so those count only if the bytes cannot be such text. */
static double weight_of(const char *character, bool has_rival) {
    gunichar c = g_utf8_get_char(character);
    bool is_ideograph = c >= 0x4e00 && c <= 0x9fff;
    g_autofree char *pair =
        is_ideograph ? g_convert(character, 3, GB18030.name, "UTF-8", NULL, NULL, NULL) : NULL;
    if (pair && is_everyday_chinese((guchar *)pair)) {
        return 1;
    }
    if ((c & 0xff) == 0 || is_stray(c) || !g_unichar_isdefined(c)) {
        return 0;
    }
    if (is_ideograph || (c >= 0xac00 && c <= 0xd7a3)) {
        return has_rival ? 0 : 0.6;
    }
    return c < 0x1000 || (c >= 0x2010 && c <= 0x2026) || (c >= 0x3000 && c <= 0x30ff) ||
           (c >= 0xff00 && c <= 0xff5e);
}

/* From 0 to 1: how much its beginning looks like writing. */
static double familiarity(Bytes bytes, const Encoding *encoding, bool has_rival) {
    Bytes sample = {bytes.data, MIN(bytes.length, SAMPLE), bytes.length > SAMPLE};
    Decoded decoded = convert(sample, encoding);
    g_autofree char *text = decoded.text;
    double familiar = 0;
    size_t strays = decoded.faults;
    for (size_t i = 0; i + 1 < sample.length; i += 2) {
        strays += !sample.data[i] && !sample.data[i + 1];
    }
    for (const char *at = text; at && *at; at = g_utf8_next_char(at)) {
        familiar += weight_of(at, has_rival);
        strays += is_stray(g_utf8_get_char(at));
    }
    size_t count = text ? g_utf8_strlen(text, -1) : 0;
    return count > 0 && strays * 200 <= count ? familiar / (double)count : 0;
}

/* With no mark. Chinese may have no zero byte at all, and must then be more convincing. */
static Decoded as_utf_16(Bytes bytes) {
    bool has_rival = is_eight_bit_text(bytes);
    double little = familiarity(bytes, &UTF_16LE, has_rival);
    double big = familiarity(bytes, &UTF_16BE, has_rival);
    return MAX(little, big) > (has_rival ? 0.8 : 0.5)
               ? convert(bytes, little >= big ? &UTF_16LE : &UTF_16BE)
               : (Decoded){0};
}

/* Much Latin-1 is valid GBK too. But there an accent and the next letter make a rare ideograph, and
 * two accents make one that stands alone inside a word. */
static Decoded as_chinese(Bytes bytes) {
    const guchar *data = (const guchar *)bytes.data;
    int pairs = 0;
    int convincing = 0;
    size_t last_end = SIZE_MAX;
    for (size_t i = 0; i + 1 < bytes.length; i++) {
        if (data[i] < 0x80) {
            continue;
        }
        guchar before = i > 0 ? data[i - 1] : ' ';
        guchar after = i + 2 < bytes.length ? data[i + 2] : ' ';
        bool has_company = last_end == i || after >= 0x80;
        bool is_in_word = g_ascii_isalpha(before) || g_ascii_isalpha(after);
        convincing += is_everyday_chinese(data + i) && (has_company || !is_in_word);
        pairs++;
        last_end = ++i + 1;
    }
    if (!is_eight_bit_text(bytes) || 3 * convincing <= pairs) {
        return (Decoded){0};
    }
    Decoded decoded = convert(bytes, &GB18030);
    return keep_if(decoded.faults * 10 <= pairs, decoded);
}

static Decoded as_western(Bytes bytes) {
    return is_eight_bit_text(bytes) ? convert(bytes, &WINDOWS_1252) : (Decoded){0};
}

Decoded encoding_decode(const char *bytes, size_t length, bool goes_on) {
    /* From the surest to the one that takes nearly anything. */
    static Decoded (*const ATTEMPTS[])(Bytes) = {as_marked, as_utf_8, as_utf_16, as_chinese,
                                                 as_western};
    Decoded decoded = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(ATTEMPTS) && !decoded.text; i++) {
        decoded = ATTEMPTS[i]((Bytes){bytes, length, goes_on});
    }
    return decoded;
}
