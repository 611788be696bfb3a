/* Bytes to text, in whichever of the usual encodings they are. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct Decoded {
    char *text; /* UTF-8 with no BOM, and lines that end in LF. NULL if the bytes are not text. */
    int faults; /* Characters that were damaged, and are now U+FFFD. */
} Decoded;

/* With `goes_on`, the bytes may end in the middle of a character. The caller frees the text. */
Decoded encoding_decode(const char *bytes, size_t length, bool goes_on);
