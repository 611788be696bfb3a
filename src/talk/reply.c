#include "talk/reply.h"

#include <string.h>

#define REPLACEMENT 0xfffd
#define SURROGATE_BYTES ((size_t)3)

Reply *reply_new(void) {
    Reply *reply = g_new0(Reply, 1);
    for (Strand strand = 0; strand < STRAND_COUNT; strand++) {
        reply->strands[strand] = g_string_new(NULL);
        reply->unfinished[strand] = g_string_new(NULL);
    }
    reply->undecided = g_string_new(NULL);
    return reply;
}

void reply_free(Reply *reply) {
    for (Strand strand = 0; strand < STRAND_COUNT; strand++) {
        g_string_free(reply->strands[strand], true);
        g_string_free(reply->unfinished[strand], true);
    }
    g_string_free(reply->undecided, true);
    g_free(reply->complaint);
    g_free(reply);
}

void reply_end(Reply *reply, Ending ending) {
    reply->ending = reply->ending ? reply->ending : ending;
}

void reply_flush(Reply *reply) {
    g_string_append(reply->strands[reply->is_thinking ? STRAND_REASONING : STRAND_TEXT],
                    reply->undecided->str);
    g_string_truncate(reply->undecided, 0);
}

static void add_character(Reply *reply, Strand strand, gunichar character) {
    if (++reply->characters > REPLY_MAX_CHARACTERS) {
        reply_end(reply, ENDING_TOO_LONG);
        return;
    }
    Strand goes_to = reply->is_thinking ? STRAND_REASONING : strand;
    if (reply->strands[goes_to]->len + reply->undecided->len == 0 && g_unichar_isspace(character)) {
        return;
    }
    /* Past the reply's opening, the tag is only something that it talks about. */
    if (strand == STRAND_REASONING || reply->strands[STRAND_TEXT]->len > 0) {
        g_string_append_unichar(reply->strands[strand], character);
        return;
    }
    const char *tag = reply->is_thinking ? "</think>" : "<think>";
    if (character == '<') {
        reply_flush(reply);
    }
    g_string_append_unichar(reply->undecided, character);
    if (reply->strands[STRAND_TEXT]->len > 0 || !g_str_has_prefix(tag, reply->undecided->str)) {
        reply_flush(reply);
    } else if (g_str_equal(tag, reply->undecided->str)) {
        reply->is_thinking = !reply->is_thinking;
        g_string_truncate(reply->undecided, 0);
    }
}

/* 0 unless the text begins with one. */
static gunichar surrogate_at(const char *text) {
    const guchar *bytes = (const guchar *)text;
    bool is_one = bytes[0] == 0xed && (bytes[1] & 0xe0) == 0xa0 && (bytes[2] & 0xc0) == 0x80;
    return is_one ? 0xd000 | (bytes[1] & 0x3f) << 6 | (bytes[2] & 0x3f) : 0;
}

/* Returns how many bytes the character has, or 0 if its rest is still to come. */
static size_t decode(const char *text, size_t length, gunichar *character) {
    gunichar high = surrogate_at(text);
    *character = REPLACEMENT;
    if (high) {
        gunichar low = surrogate_at(text + SURROGATE_BYTES);
        if (high < 0xdc00 && low >= 0xdc00) {
            *character = 0x10000 + ((high - 0xd800) << 10) + (low - 0xdc00);
            return 2 * SURROGATE_BYTES;
        }
        return high < 0xdc00 && length == SURROGATE_BYTES ? 0 : SURROGATE_BYTES;
    }
    gunichar found = g_utf8_get_char_validated(text, (gssize)length);
    if (found == (gunichar)-1 || found == (gunichar)-2) {
        return found == (gunichar)-1;
    }
    *character = found;
    return g_utf8_next_char(text) - text;
}

void reply_add(Reply *reply, Strand strand, const char *bytes) {
    GString *waiting = g_string_append(reply->unfinished[strand], bytes);
    size_t used = 0;
    while (used < waiting->len && !reply->ending) {
        gunichar character = 0;
        size_t length = decode(waiting->str + used, waiting->len - used, &character);
        if (length == 0) {
            break;
        }
        add_character(reply, strand, character);
        used += length;
    }
    g_string_erase(waiting, 0, (gssize)used);
}
