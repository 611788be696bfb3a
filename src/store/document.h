/* A JSON object as people write it: with a BOM, CRLF, comments or trailing commas. It is edited as
 * text, so all that an edit does not name stays as it was.
 *
 * A key such as "pet.name" stands for that member, or for "name" in a "pet" object. */
#pragma once

#include <glib.h>
#include <json.h>
#include <stdbool.h>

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
void document_set(Document *document, const char *key, const char *json);
void document_remove(Document *document, const char *key);
