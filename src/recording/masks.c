#include "recording/masks.h"

#include <glib.h>
#include <string.h>

#include "core/phrases.h"
#include "core/sessions.h"

/* With no small letter but x and no brace, they spell no agent and no placeholder. */
static const char DIGITS[] = "x123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ0!$%&'()*+,-./:;<=>?@[]^_`|~";
#define BASE (sizeof DIGITS - 1)

struct Masks {
    GHashTable *ids;
    GHashTable *pids;
    GHashTable *words;
    GHashTable *phrases;
    GHashTable *shapes; /* How many texts have had each. */
};

Masks *masks_new(void) {
    Masks masks = {
        g_hash_table_new_full(NULL, NULL, NULL, g_free),
        g_hash_table_new(NULL, NULL),
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
    };
    return g_memdup2(&masks, sizeof masks);
}

void masks_free(Masks *masks) {
    g_hash_table_unref(masks->ids);
    g_hash_table_unref(masks->pids);
    g_hash_table_unref(masks->words);
    g_hash_table_unref(masks->phrases);
    g_hash_table_unref(masks->shapes);
    g_free(masks);
}

const char *mask_id(Masks *masks, uint32_t hash) {
    if (hash == id_hash("")) {
        return "";
    }
    if (hash == id_hash(EVERY_SESSION_OF_PROCESS)) {
        return EVERY_SESSION_OF_PROCESS;
    }
    char *mask = g_hash_table_lookup(masks->ids, GUINT_TO_POINTER(hash));
    if (!mask) {
        mask = g_strdup_printf("#%u", g_hash_table_size(masks->ids) + 1);
        g_hash_table_insert(masks->ids, GUINT_TO_POINTER(hash), mask);
    }
    return mask;
}

int mask_pid(Masks *masks, int pid) {
    if (pid && !g_hash_table_contains(masks->pids, GINT_TO_POINTER(pid))) {
        g_hash_table_insert(masks->pids, GINT_TO_POINTER(pid),
                            GUINT_TO_POINTER(g_hash_table_size(masks->pids) + 1));
    }
    return GPOINTER_TO_INT(g_hash_table_lookup(masks->pids, GINT_TO_POINTER(pid)));
}

/* Of the same length in UTF-8, and on the same side of U+3000, where reading slows down. */
static gunichar stand_in(gunichar character, unsigned digit) {
    return character < 0x80      ? (gunichar)DIGITS[digit]
           : character < 0x800   ? 0x410 + digit
           : character < 0x3000  ? 0x25a0 + digit
           : character < 0x10000 ? 0x4e00 + digit
                                 : 0x1f400 + digit;
}

/* Writes `number` in the shape of the text, the lowest digit first. */
static char *spell(const char *text, unsigned number, bool keeps_placeholders) {
    GString *mask = g_string_new(NULL);
    while (*text) {
        Fact fact = keeps_placeholders ? phrase_fact_at(text) : FACT_COUNT;
        gunichar character = g_utf8_get_char_validated(text, -1);
        gsize length = mask->len;
        if (fact < FACT_COUNT || character == '\n') {
            g_string_append(mask, fact < FACT_COUNT ? PLACEHOLDERS[fact] : "\n");
        } else {
            /* A stray byte, as in a file's name, counts as a letter. */
            g_string_append_unichar(
                mask, stand_in(g_unichar_validate(character) ? character : 0, number % BASE));
            number /= BASE;
        }
        text += mask->len - length;
    }
    return g_string_free(mask, false);
}

static const char *mask_text(Masks *masks, const char *text, bool is_phrase) {
    GHashTable *known = is_phrase ? masks->phrases : masks->words;
    char *mask = g_hash_table_lookup(known, text);
    if (!mask) {
        g_autofree char *shape = spell(text, 0, is_phrase);
        unsigned *count = g_hash_table_lookup(masks->shapes, shape);
        if (!count) {
            count = g_new0(unsigned, 1);
            g_hash_table_insert(masks->shapes, g_steal_pointer(&shape), count);
        }
        mask = spell(text, (*count)++, is_phrase);
        g_hash_table_insert(known, g_strdup(text), mask);
    }
    return mask;
}

const char *mask_words(Masks *masks, const char *text) {
    return mask_text(masks, text, false);
}

const char *mask_phrase(Masks *masks, const char *line) {
    return mask_text(masks, line, true);
}

const char *mask_agent(Masks *masks, const char *agent) {
    return agent_title(agent) != agent ? agent : mask_words(masks, agent);
}
