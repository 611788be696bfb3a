/* What the user has had the pet remember. All of these but the first touch the disk. */
#pragma once

#include <glib.h>
#include <json.h>
#include <stdbool.h>

#define NOTES_MAX 100
#define NOTE_MAX_CHARACTERS 500

/* What follows "Remember:" in a message, or NULL if it does not begin so. */
const char *note_in_message(const char *text);

/* The caller frees these two. */
char *notes_path(void);
/* An array of {id, text, time}, oldest first. NULL if the file cannot be read. */
json_object *notes_load(GError **error);
bool notes_add(const char *text, GError **error);
bool notes_remove(int id, GError **error);
