/* phrases.json as the user wrote it, for editing. These touch the disk, all but the check. */
#pragma once

#include "store/phrase_file.h"

/* Fills an empty book. Lines that the pet would leave out are kept, so that they can be mended. */
void own_phrases_load(Phrasebook *book, GPtrArray *problems);
/* What is wrong with these lines, or NULL. The caller frees it. */
char *own_phrases_check(Topic topic, char *const *lines);
/* Changes that key alone. NULL removes it. */
bool own_phrases_set(Topic topic, char *const *lines, GError **error);
