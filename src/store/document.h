/* A JSON object as people write it: with a BOM, CRLF, comments or trailing commas. It is edited as
 * text, so all that an edit does not name stays as it was.
 *
 * A key such as "pet.name" stands for that member, or for "name" in a "pet" object. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#include "json/members.h"

#define STORE_ERROR (store_error_quark())
GQuark store_error_quark(void);

typedef struct Document Document;

/* The error says what is wrong, and on which line. */
Document *document_parse(const char *bytes, size_t length, GError **error);
void document_free(Document *document);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Document, document_free)

/* UTF-8. It lives until the next edit. */
const char *document_text(const Document *document);
/* NULL for null or an absent key. The caller puts it. */
json_object *document_get(const Document *document, const char *key);
/* The whole object. The caller puts it. */
json_object *document_get_all(const Document *document);
/* The line of a key, or with an `item` from 0, of that item of its list. */
int document_line_of(const Document *document, const char *key, int item);
void document_set(Document *document, const char *key, const char *json);
/* Makes it this list, which ends with NULL. Comments within the old list stay. */
void document_set_strings(Document *document, const char *key, char *const *strings);
void document_remove(Document *document, const char *key);

/* Appends to the list `name` in the object `parent`, making either if need be. Returns false if one
 * of them is there and is something else. */
bool document_append_item(Document *document, const char *parent, const char *name,
                          const char *json);
/* Removes the items that match from the list at `key`, and returns whether there were any. An item
 * with a list `group` of several loses only those of them that match. */
typedef bool (*ItemTest)(json_object *item, const void *data);
bool document_remove_items(Document *document, const char *key, const char *group, ItemTest matches,
                           const void *data);
