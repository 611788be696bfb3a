/* Who a character is when it chats. These touch the disk. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#define PERSONA_MAX_CHARACTERS 4000

typedef enum PersonaSource {
    PERSONA_OF_USER,
    PERSONA_OF_PACK,
    PERSONA_DEFAULT,
} PersonaSource;

/* The user's, else the pack's, else the default. NULL if the user's cannot be read. The caller
 * frees it. `source` may be NULL. */
char *persona_load(const char *character, PersonaSource *source, GError **error);
/* Blank text removes the user's. */
bool persona_save(const char *character, const char *text, GError **error);
