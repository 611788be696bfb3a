/* Chat's files. They are versioned and replaced atomically like the settings, but are too large to
 * edit as text, and have no second copy that would outlive a deletion. */
#pragma once

#include <glib.h>
#include <json.h>
#include <stdbool.h>

#define CHAT_FILE_MAX_BYTES ((size_t)32 * 1024 * 1024)

typedef struct ChatFile {
    const char *path;
    const char *list; /* The array of objects that it holds. */
} ChatFile;

/* One that is not there is empty. The caller puts it. */
json_object *chat_file_load(ChatFile file, GError **error);

/* Returning false, with an error, saves nothing. */
typedef bool (*ChatFileEdit)(json_object *root, void *data, GError **error);
/* Reads, edits and saves under a lock. Refuses a file that is damaged or of a newer format. */
bool chat_file_edit(ChatFile file, ChatFileEdit edit, void *data, GError **error);
