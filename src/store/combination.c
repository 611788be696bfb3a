#include "store/combination.h"

#include <string.h>

/* Keysyms. */
#define PAUSE 0xff13
#define SCROLL_LOCK 0xff14
#define F1 0xffbe
#define FUNCTION_KEYS 24

typedef struct Name {
    const char *word;
    uint32_t value;
} Name;

static const Name MODIFIERS[] = {
    {"ctrl", MODIFIER_CONTROL}, {"control", MODIFIER_CONTROL}, {"alt", MODIFIER_ALT},
    {"super", MODIFIER_SUPER},  {"win", MODIFIER_SUPER},       {"meta", MODIFIER_SUPER},
    {"logo", MODIFIER_SUPER},   {"shift", MODIFIER_SHIFT},     {0},
};

/* As on the key, and as X11 and GTK call it. */
static const Name KEYS[] = {
    {"space", ' '},
    {"plus", '+'},
    {"minus", '-'},
    {"equal", '='},
    {"comma", ','},
    {"period", '.'},
    {"slash", '/'},
    {"backslash", '\\'},
    {"semicolon", ';'},
    {"apostrophe", '\''},
    {"grave", '`'},
    {"bracketleft", '['},
    {"bracketright", ']'},
    {"backspace", 0xff08},
    {"tab", 0xff09},
    {"enter", 0xff0d},
    {"return", 0xff0d},
    {"pause", PAUSE},
    {"scrolllock", SCROLL_LOCK},
    {"esc", 0xff1b},
    {"escape", 0xff1b},
    {"home", 0xff50},
    {"left", 0xff51},
    {"up", 0xff52},
    {"right", 0xff53},
    {"down", 0xff54},
    {"pageup", 0xff55},
    {"pgup", 0xff55},
    {"pagedown", 0xff56},
    {"pgdn", 0xff56},
    {"end", 0xff57},
    {"print", 0xff61},
    {"insert", 0xff63},
    {"ins", 0xff63},
    {"menu", 0xff67},
    {"delete", 0xffff},
    {"del", 0xffff},
    {0},
};

static uint32_t look_up(const Name *names, const char *word) {
    while (names->word && strcmp(names->word, word) != 0) {
        names++;
    }
    return names->value;
}

static uint32_t symbol_of(const char *word) {
    guint64 number = 0;
    if (g_ascii_isgraph(word[0]) && !word[1]) {
        return (uint32_t)word[0];
    }
    if (word[0] == 'f' &&
        g_ascii_string_to_unsigned(word + 1, 10, 1, FUNCTION_KEYS, &number, NULL)) {
        return F1 + (uint32_t)number - 1;
    }
    return look_up(KEYS, word);
}

static bool types_nothing(uint32_t symbol) {
    return symbol == PAUSE || symbol == SCROLL_LOCK ||
           (symbol >= F1 && symbol < F1 + FUNCTION_KEYS);
}

/* So that "Page Up" and "Page_Up" are "pageup". */
static char *plain_word(const char *start, size_t length) {
    GString *word = g_string_ascii_down(g_string_new_len(start, (gssize)length));
    g_string_replace(word, " ", "", 0);
    g_string_replace(word, "_", "", 0);
    return g_string_free(word, false);
}

bool combination_parse(const char *text, Combination *combination) {
    unsigned held = 0;
    for (size_t length = 0; text[length = strcspn(text, "+-")]; text += length + 1) {
        g_autofree char *word = plain_word(text, length);
        if (!*word) {
            break; /* The plus or minus is the key itself. */
        }
        if (!look_up(MODIFIERS, word)) {
            return false;
        }
        held |= look_up(MODIFIERS, word);
    }
    g_autofree char *key = plain_word(text, strlen(text));
    *combination = (Combination){symbol_of(key), held};
    if (!combination->symbol) {
        return !held && g_strv_contains((const char *[]){"", "none", "off", NULL}, key);
    }
    return (held & ~MODIFIER_SHIFT) || types_nothing(combination->symbol);
}
