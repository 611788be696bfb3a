/* A voice as a JSON file: for each topic's key, a list of lines. */
#pragma once

#include <glib.h>
#include <json.h>

#include "core/phrases.h"

#define PHRASE_FILE_MAX_KIB 256

/* Each key in the file replaces the book's. What is wrong is left out, and adds a line to
 * `problems`. Returns false if there is no such file. */
bool phrase_file_merge(Phrasebook *book, const char *path, GPtrArray *problems);
/* What is wrong with it, or NULL. The caller frees it. */
char *phrase_file_check_line(json_object *item, Topic topic);
void phrasebook_clear(Phrasebook *book);
