/* A zip does not say what encoding its names have, so the likeliest is taken. */
#include <string.h>

#include "core/geometry.h"
#include "import/listing.h"

typedef struct Encoding {
    const char *name;
    /* The bytes of its everyday characters. Text of another encoding mostly falls outside them. */
    guchar first_lead;
    guchar last_lead;
    guchar least_trail;
} Encoding;

/* The first wins a tie. */
static const Encoding ENCODINGS[] = {
    {"GBK", 0xA1, 0xD7, 0xA1},
    {"CP932", 0x81, 0x98, 0x40},
};
/* The zip format's own, in which any bytes are text. */
#define LAST_RESORT "CP437"

static int count_everyday(const Encoding *encoding, const char *name) {
    int count = 0;
    for (const guchar *at = (const guchar *)name; at[0] && at[1]; at += *at < 0x80 ? 1 : 2) {
        count += at[0] >= encoding->first_lead && at[0] <= encoding->last_lead &&
                 at[1] >= encoding->least_trail;
    }
    return count;
}

const char *names_guess_encoding(const GPtrArray *items) {
    const char *best = LAST_RESORT;
    int best_score = -1;
    bool is_needed = false;
    for (const Encoding *each = ENCODINGS; each < ENCODINGS + LENGTH_OF(ENCODINGS); each++) {
        int score = 0;
        for (guint i = 0; i < items->len; i++) {
            const char *name = ((const Item *)items->pdata[i])->name;
            if (!g_utf8_validate(name, -1, NULL)) {
                g_autofree char *text = g_convert(name, -1, "UTF-8", each->name, NULL, NULL, NULL);
                score += text ? count_everyday(each, name) : -1;
                is_needed = true;
            }
        }
        if (score > best_score) {
            best = each->name;
            best_score = score;
        }
    }
    return is_needed ? best : NULL;
}

/* A short GBK name, such as 转, can by chance be UTF-8 too, but then only of two-byte letters. */
static bool is_surely_utf8(const char *name) {
    bool has_long_letter = false;
    for (const guchar *at = (const guchar *)name; *at; at++) {
        has_long_letter |= *at >= 0xE0;
    }
    return has_long_letter && g_utf8_validate(name, -1, NULL);
}

char *name_decode(const char *name, const char *encoding) {
    bool converts = encoding && !g_str_is_ascii(name) && !is_surely_utf8(name);
    g_autofree char *converted =
        converts ? g_convert(name, -1, "UTF-8", encoding, NULL, NULL, NULL) : NULL;
    g_autofree char *valid = g_utf8_make_valid(converted ? converted : name, -1);
    /* Only now, since the second byte of a character may be that of a backslash. */
    return g_strdelimit(g_utf8_normalize(valid, -1, G_NORMALIZE_NFC), "\\", '/');
}
