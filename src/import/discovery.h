/* Finds the characters in a source. */
#pragma once

#include "import/format.h"
#include "import/source.h"

typedef struct Discovery {
    const Format *format;
    Find find;
} Discovery;

/* An array of Discovery. Loose pictures count only if there is nothing else. */
GArray *discover(const Entry *root);
/* Reports the characters that other pet programs have installed. */
void discover_installed(void);
/* The caller frees it. */
char *discovery_codex_home(void);
