#include "talk/plain_text.h"

#include <cmark.h>
#include <glib.h>
#include <glib/gi18n.h>
#include <stdbool.h>
#include <string.h>

#define MAX_CHARACTER_BYTES 4

static void add_break(GString *text) {
    if (text->len > 0 && !g_ascii_isspace(text->str[text->len - 1])) {
        g_string_append_c(text, ' ');
    }
}

static void add_node(GString *text, cmark_node *node, bool is_entered) {
    cmark_node_type type = cmark_node_get_type(node);
    const char *literal = cmark_node_get_literal(node);
    if (type <= CMARK_NODE_LAST_BLOCK || type == CMARK_NODE_SOFTBREAK ||
        type == CMARK_NODE_LINEBREAK) {
        add_break(text);
    }
    if (type == CMARK_NODE_CODE_BLOCK && strchr(literal, '\n') != strrchr(literal, '\n')) {
        g_string_append(text, _("(code, in the chat window)"));
    } else if (type == CMARK_NODE_ITEM && is_entered) {
        g_string_append(text, "• ");
    } else if (literal) {
        g_string_append(text, literal);
    }
}

/* cmark takes one for a paragraph. Its second line is a rule such as |---|:-:|. */
static bool is_table(cmark_node *node) {
    cmark_node *part =
        cmark_node_get_type(node) == CMARK_NODE_PARAGRAPH ? cmark_node_first_child(node) : NULL;
    while (part && cmark_node_get_type(part) != CMARK_NODE_SOFTBREAK) {
        part = cmark_node_next(part);
    }
    const char *rule = cmark_node_get_literal(cmark_node_next(part));
    return rule && strchr(rule, '|') && strchr(rule, '-') && !rule[strspn(rule, "|-: ")];
}

/* A sentence's end, or else a word's, if one lies in the latter half. */
static const char *place_to_cut(const char *text, const char *limit) {
    static const char *const ENDS[][7] = {{". ", "! ", "? ", "。", "！", "？"}, {" ", "，"}};
    for (size_t rank = 0; rank < G_N_ELEMENTS(ENDS); rank++) {
        const char *best = text;
        for (const char *const *end = ENDS[rank]; *end; end++) {
            const char *found = g_strrstr_len(text, limit - text, *end);
            best = found && found >= best ? found + strlen(*end) : best;
        }
        if (best - text > (limit - text) / 2) {
            return best;
        }
    }
    return limit;
}

char *plain_text(const char *markdown) {
    cmark_node *document = cmark_parse_document(markdown, strlen(markdown), CMARK_OPT_DEFAULT);
    cmark_iter *walk = cmark_iter_new(document);
    GString *text = g_string_new(NULL);
    cmark_event_type event = CMARK_EVENT_NONE;
    while (text->len <= (size_t)PLAIN_MAX_CHARACTERS * MAX_CHARACTER_BYTES &&
           (event = cmark_iter_next(walk)) != CMARK_EVENT_DONE) {
        cmark_node *node = cmark_iter_get_node(walk);
        add_node(text, node, event == CMARK_EVENT_ENTER);
        if (is_table(node)) {
            g_string_append(text, _("(a table, in the chat window)"));
            cmark_iter_reset(walk, node, CMARK_EVENT_EXIT);
        }
    }
    cmark_iter_free(walk);
    cmark_node_free(document);
    g_strdelimit(text->str, "\n\t", ' ');
    if (g_utf8_strlen(text->str, -1) > PLAIN_MAX_CHARACTERS) {
        const char *limit = g_utf8_offset_to_pointer(text->str, PLAIN_MAX_CHARACTERS - 1);
        g_string_append(g_string_truncate(text, place_to_cut(text->str, limit) - text->str), "…");
    }
    return g_strstrip(g_string_free(text, false));
}
