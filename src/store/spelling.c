#include "store/spelling.h"

#include <string.h>

#include "store/settings.h"

#define LONGEST 48
#define LONG_WORD 7
#define SHORTEST_START 4

static int count_slips(const char *a, int a_length, const char *b, int b_length) {
    int slips[LONGEST + 1][LONGEST + 1];
    for (int i = 0; i <= a_length; i++) {
        for (int j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                slips[i][j] = i + j;
                continue;
            }
            bool differs = g_ascii_tolower(a[i - 1]) != g_ascii_tolower(b[j - 1]);
            int least =
                MIN(MIN(slips[i - 1][j], slips[i][j - 1]) + 1, slips[i - 1][j - 1] + differs);
            bool is_swap = i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1];
            slips[i][j] = is_swap ? MIN(least, slips[i - 2][j - 2] + 1) : least;
        }
    }
    return slips[a_length][b_length];
}

void guess_try(Guess *guess, const char *word) {
    int typed_length = (int)strnlen(guess->typed, LONGEST + 1);
    int length = (int)strlen(word);
    int most = length >= LONG_WORD ? 2 : 1;
    if (MAX(typed_length, length) > LONGEST || ABS(typed_length - length) > most) {
        return;
    }
    int slips = count_slips(guess->typed, typed_length, word, length);
    if (slips <= most && slips < length && (!guess->word || slips < guess->slips)) {
        *guess = (Guess){guess->typed, word, slips};
    }
}

const char *guess_setting(const char *typed) {
    Guess whole = {typed};
    Guess ending = {typed};
    const char *by_ending = NULL;
    const char *by_start = NULL;
    for (const Setting *setting = SETTINGS; setting < SETTINGS + SETTING_COUNT; setting++) {
        const char *dot = strchr(setting->key, '.');
        guess_try(&whole, setting->key);
        if (!by_start && strlen(typed) >= SHORTEST_START && g_str_has_prefix(setting->key, typed)) {
            by_start = setting->key;
        }
        if (dot) {
            guess_try(&ending, dot + 1);
            by_ending = ending.word == dot + 1 ? setting->key : by_ending;
        }
    }
    return whole.word ? whole.word : by_ending ? by_ending : by_start;
}
