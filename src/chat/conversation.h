/* Conversations: a JSON file each, in a folder for each character. docs/chat-internals.md has the
 * format. All but the first four and the last touch the disk, so keep them off the frame loop. */
#pragma once

#include <glib.h>
#include <json.h>
#include <stdbool.h>

#define CONVERSATION_MAX_TITLE_CHARACTERS 100

/* The caller frees every result. A character is a value of pet.character. */
char *conversation_folder(const char *character);
char *conversation_path(const char *character, const char *id);
char *conversation_new_id(void);
bool conversation_is_id(const char *id);

/* Its "messages" is an array. The error names the file. */
json_object *conversation_load(const char *character, const char *id, GError **error);

/* An array of {id, title, pinned, time, count, excerpt}: the pinned first, then the newest. With a
 * query, only those whose title or some message has all its words in any case; `excerpt` is then of
 * that message and `match` its index. One that cannot be read has a `problem` and no `count`. */
json_object *conversation_list(const char *character, const char *query);

typedef void (*ConversationEdit)(json_object *conversation, void *data);
/* Reads, edits and saves under a lock. Only `creates` makes one that is not there. */
bool conversation_edit(const char *character, const char *id, bool creates, ConversationEdit edit,
                       void *data, GError **error);
bool conversation_rename(const char *character, const char *id, const char *title, GError **error);
bool conversation_pin(const char *character, const char *id, bool pins, GError **error);
bool conversation_delete(const char *character, const char *id, GError **error);

char *conversation_to_markdown(json_object *conversation);
