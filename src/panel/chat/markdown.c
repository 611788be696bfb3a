#include "panel/chat/markdown.h"

#include <cmark.h>
#include <string.h>

#include "ipc/text.h"

/* The time that Pango takes to wrap a text grows with its square. */
#define PROSE_BYTES 2000
#define ROOM_PER_BLOCK 150
/* A reference to a link is far shorter than the address that it stands for. */
#define MAX_GROWTH 2
#define ADDRESS_BYTES 2048
#define MAX_DEPTH 5
#define MAX_TABLE_PIPES 600
#define ROOM_PER_PIPE 4

typedef struct Parser {
    GPtrArray *blocks;
    gssize room;
    guint max_blocks;
    GString *text; /* Of the paragraph so far. */
    GString *styles;
    int quotes;
    int bold;
    int italic;
    unsigned heading; /* Its styles. */
    GArray *numbers;  /* The next one of each open list, or -1 for bullets. */
    char label[sizeof((Block *)NULL)->label];
    bool may_join;
} Parser;

static void block_free(void *data) {
    Block *block = data;
    g_string_free(block->text, true);
    g_string_free(block->styles, true);
    g_free(block);
}

bool block_is_like(const Block *a, const Block *b) {
    return a->kind == b->kind && a->quotes == b->quotes && a->lists == b->lists &&
           a->is_cut == b->is_cut && g_str_equal(a->label, b->label) &&
           g_str_equal(a->language, b->language);
}

static bool is_full(const Parser *parser) {
    return parser->room < 0 || parser->blocks->len >= parser->max_blocks;
}

static Block *add_block(Parser *parser, BlockKind kind) {
    Block *block = g_new(Block, 1);
    *block = (Block){kind, MIN(parser->quotes, MAX_DEPTH), MIN(parser->numbers->len, MAX_DEPTH),
                     .text = g_string_new(NULL), .styles = g_string_new(NULL)};
    g_strlcpy(block->label, parser->label, sizeof block->label);
    parser->label[0] = '\0';
    parser->may_join = kind == BLOCK_PROSE;
    g_ptr_array_add(parser->blocks, block);
    return block;
}

static void append_styled(GString *text, GString *styles, const char *more, unsigned style) {
    g_string_append(text, more);
    while (styles->len < text->len) {
        g_string_append_c(styles, (char)style);
    }
}

static void add_text(Parser *parser, const char *text, unsigned style) {
    style |=
        parser->heading | (parser->bold ? STYLE_BOLD : 0) | (parser->italic ? STYLE_ITALIC : 0);
    append_styled(parser->text, parser->styles, text, style);
    parser->room -= (gssize)strlen(text);
}

static size_t between_characters(const char *text, size_t at) {
    while ((text[at] & 0xC0) == 0x80) {
        at--;
    }
    return at;
}

/* To the end of a line or a word, if there is one in its second half. */
static size_t piece_length(const char *text, size_t length) {
    if (length <= PROSE_BYTES) {
        return length;
    }
    const char *end = memrchr(text + PROSE_BYTES / 2, '\n', PROSE_BYTES / 2);
    end = end ? end : memrchr(text + PROSE_BYTES / 2, ' ', PROSE_BYTES / 2);
    return end ? (size_t)(end - text) : between_characters(text, PROSE_BYTES / 2);
}

/* The number of its pipes if it is a table, which cmark takes for a paragraph, or else 0. */
static int table_size(const char *text) {
    const char *rule = strchr(text, '\n');
    size_t length = rule ? strcspn(++rule, "\n") : 0;
    bool is_ruled = length && strspn(rule, "|:- ") == length && memchr(rule, '|', length) &&
                    memchr(rule, '-', length);
    int pipes = 0;
    for (const char *at = text; is_ruled && *at; at++) {
        pipes += *at == '|' || *at == '\n';
    }
    return pipes;
}

static void take_text(Parser *parser, Block *block, size_t from, size_t length) {
    g_string_append_len(block->text, parser->text->str + from, (gssize)length);
    g_string_append_len(block->styles, parser->styles->str + from, (gssize)length);
}

/* Paragraphs share a block where they can, since a selection cannot span two. */
static Block *prose_block(Parser *parser, size_t length) {
    Block *last = parser->may_join ? parser->blocks->pdata[parser->blocks->len - 1] : NULL;
    if (!last || last->text->len + length >= PROSE_BYTES) {
        return add_block(parser, BLOCK_PROSE);
    }
    append_styled(last->text, last->styles, "\n \n", STYLE_GAP);
    return last;
}

static void end_paragraph(Parser *parser, bool may_be_table) {
    const GString *text = parser->text;
    int pipes = may_be_table ? table_size(text->str) : 0;
    if (pipes > 0 && pipes <= MAX_TABLE_PIPES && text->len <= 8 * PROSE_BYTES) {
        take_text(parser, add_block(parser, BLOCK_TABLE), 0, text->len);
        /* Each cell is a widget. */
        parser->max_blocks -= MIN((guint)pipes / ROOM_PER_PIPE, parser->max_blocks);
    } else {
        for (size_t at = 0; at < text->len;) {
            size_t length = piece_length(text->str + at, text->len - at);
            take_text(parser, prose_block(parser, length), at, length);
            at += length + (text->str[at + length] == '\n' || text->str[at + length] == ' ');
            parser->may_join = at >= text->len;
        }
    }
    g_string_truncate(parser->text, 0);
    g_string_truncate(parser->styles, 0);
}

static void add_code(Parser *parser, cmark_node *node) {
    Block *block = add_block(parser, BLOCK_CODE);
    const char *info = cmark_node_get_fence_info(node);
    g_autofree char *language = g_strndup(info, strcspn(info, " \t"));
    text_fit(block->language, sizeof block->language, language);
    append_styled(block->text, block->styles, cmark_node_get_literal(node), 0);
    g_string_truncate(block->text, block->text->len - g_str_has_suffix(block->text->str, "\n"));
}

static void add_address(Parser *parser, cmark_node *link) {
    const char *url = cmark_node_get_url(link);
    cmark_node *child = cmark_node_first_child(link);
    const char *words = child ? cmark_node_get_literal(child) : NULL;
    if (*url && g_strcmp0(words, url) != 0) {
        char address[ADDRESS_BYTES];
        text_fit(address, sizeof address, url);
        g_autofree char *aside = g_strdup_printf(" (%s)", address);
        add_text(parser, aside, STYLE_ADDRESS);
    }
}

static void pass_list(Parser *parser, cmark_node *list, bool enters) {
    int first =
        cmark_node_get_list_type(list) == CMARK_ORDERED_LIST ? cmark_node_get_list_start(list) : -1;
    if (enters) {
        g_array_append_val(parser->numbers, first);
    } else {
        g_array_set_size(parser->numbers, parser->numbers->len - 1);
    }
}

static void pass_item(Parser *parser, bool enters) {
    int *number = &g_array_index(parser->numbers, int, parser->numbers->len - 1);
    if (enters && *number >= 0) {
        g_snprintf(parser->label, sizeof parser->label, "%d.", (*number)++);
    } else if (enters) {
        g_strlcpy(parser->label, parser->numbers->len % 2 ? "•" : "◦", sizeof parser->label);
    } else if (*parser->label) {
        /* It is empty, as "42." is. */
        add_block(parser, BLOCK_PROSE);
    }
    parser->may_join = false;
}

static void pass_heading(Parser *parser, cmark_node *node, bool enters) {
    static const unsigned SIZES[7] = {[1] = STYLE_TITLE, STYLE_HEADING};
    parser->heading = enters ? STYLE_BOLD | SIZES[cmark_node_get_heading_level(node)] : 0;
    end_paragraph(parser, false);
}

static void pass(Parser *parser, cmark_node *node, bool enters) {
    int step = enters ? 1 : -1;
    switch (cmark_node_get_type(node)) {
    case CMARK_NODE_TEXT:
    case CMARK_NODE_HTML_INLINE:
        add_text(parser, cmark_node_get_literal(node), 0);
        break;
    case CMARK_NODE_CODE:
        add_text(parser, cmark_node_get_literal(node), STYLE_CODE);
        break;
    case CMARK_NODE_SOFTBREAK:
    case CMARK_NODE_LINEBREAK:
        add_text(parser, "\n", 0);
        break;
    case CMARK_NODE_EMPH:
        parser->italic += step;
        break;
    case CMARK_NODE_STRONG:
        parser->bold += step;
        break;
    case CMARK_NODE_LINK:
        if (!enters) {
            add_address(parser, node);
        }
        break;
    case CMARK_NODE_HTML_BLOCK: {
        g_autofree char *html = g_strchomp(g_strdup(cmark_node_get_literal(node)));
        add_text(parser, html, 0);
        end_paragraph(parser, false);
        break;
    }
    case CMARK_NODE_PARAGRAPH:
        end_paragraph(parser, true);
        break;
    case CMARK_NODE_HEADING:
        pass_heading(parser, node, enters);
        break;
    case CMARK_NODE_CODE_BLOCK:
        add_code(parser, node);
        break;
    case CMARK_NODE_THEMATIC_BREAK:
        add_block(parser, BLOCK_RULE);
        break;
    case CMARK_NODE_BLOCK_QUOTE:
        parser->quotes += step;
        parser->may_join = false;
        break;
    case CMARK_NODE_LIST:
        pass_list(parser, node, enters);
        break;
    case CMARK_NODE_ITEM:
        pass_item(parser, enters);
        break;
    default:
        break;
    }
}

/* Without recursion, since the tree may be of any depth. Returns whether it came to the end. */
static bool walk(Parser *parser, const char *source) {
    cmark_node *document = cmark_parse_document(source, strlen(source), CMARK_OPT_VALIDATE_UTF8);
    cmark_iter *iterator = cmark_iter_new(document);
    cmark_event_type event = CMARK_EVENT_NONE;
    while ((event = cmark_iter_next(iterator)) != CMARK_EVENT_DONE &&
           !(is_full(parser) && event == CMARK_EVENT_ENTER)) {
        pass(parser, cmark_iter_get_node(iterator), event == CMARK_EVENT_ENTER);
    }
    cmark_iter_free(iterator);
    cmark_node_free(document);
    return event == CMARK_EVENT_DONE;
}

GPtrArray *markdown_parse(const char *source, bool is_plain, size_t room, bool *is_cut) {
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(GString) styles = g_string_new(NULL);
    g_autoptr(GArray) numbers = g_array_new(false, false, sizeof(int));
    g_autofree char *part = g_strndup(source, between_characters(source, strnlen(source, room)));
    Parser parser = {g_ptr_array_new_with_free_func(block_free),
                     (gssize)room * MAX_GROWTH,
                     room / ROOM_PER_BLOCK,
                     text,
                     styles,
                     .numbers = numbers};
    if (is_plain) {
        add_text(&parser, part, 0);
    }
    bool has_ended = is_plain || walk(&parser, part);
    end_paragraph(&parser, false);
    *is_cut = !has_ended || source[strlen(part)];
    if (parser.blocks->len > 0) {
        ((Block *)parser.blocks->pdata[parser.blocks->len - 1])->is_cut = *is_cut;
    }
    return parser.blocks;
}
