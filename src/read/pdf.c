#include <poppler.h>
#include <stdio.h>

#include "read/parser.h"
#include "read/read.h"

Parsed pdf_print(int file) {
    g_autoptr(GError) error = NULL;
    PopplerDocument *document = poppler_document_new_from_fd(file, NULL, &error);
    if (!document) {
        return g_error_matches(error, POPPLER_ERROR, POPPLER_ERROR_ENCRYPTED) ? PARSED_LOCKED
                                                                              : PARSED_DAMAGED;
    }
    int pages = poppler_document_get_n_pages(document);
    bool has_pages = false;
    long characters = 0;
    for (int i = 0; i < pages && characters <= READ_MAX_CHARACTERS; i++) {
        PopplerPage *page = poppler_document_get_page(document, i);
        g_autofree char *text = page ? poppler_page_get_text(page) : NULL;
        has_pages |= page != NULL;
        g_clear_object(&page);
        if (text && *g_strstrip(text)) {
            printf("%s%s", characters > 0 ? "\n\n" : "", text);
            /* The next page may be the one that passes a limit. */
            fflush(stdout);
            characters += g_utf8_strlen(text, -1);
        }
    }
    g_object_unref(document);
    return has_pages ? PARSED_WELL : PARSED_DAMAGED;
}
