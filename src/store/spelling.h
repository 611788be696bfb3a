/* What a mistyped word was meant to be. */
#pragma once

#include <stdbool.h>

/* The best guess so far. Begin with only `typed` set. */
typedef struct Guess {
    const char *typed;
    const char *word; /* NULL while none is near enough. */
    int slips;
} Guess;

/* A slip is a letter that is missing, extra, wrong or swapped with the next. A short word may have
 * one, and a long word two. Case does not count. */
void guess_try(Guess *guess, const char *word);
/* The key nearest to `typed`, or else that ends or starts with it. NULL if none. */
const char *guess_setting(const char *typed);
