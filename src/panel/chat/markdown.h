/* Markdown as a flat list of blocks of styled text. Nothing in them is markup or can be followed,
 * and their number, size and depth are bounded, whatever the source. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum BlockKind {
    BLOCK_PROSE,
    BLOCK_CODE,
    BLOCK_TABLE, /* Its text is lines of cells between pipes. The second line is the rule. */
    BLOCK_RULE,
} BlockKind;

typedef enum TextStyle {
    STYLE_BOLD = 1 << 0,
    STYLE_ITALIC = 1 << 1,
    STYLE_CODE = 1 << 2,
    STYLE_ADDRESS = 1 << 3,
    STYLE_TITLE = 1 << 4,
    STYLE_HEADING = 1 << 5,
    STYLE_GAP = 1 << 6, /* The low line between two paragraphs. */
} TextStyle;

typedef struct Block {
    BlockKind kind;
    int quotes;     /* How many it is in. */
    int lists;      /* The same. */
    char label[32]; /* The bullet or number of a list's item, if it begins one. */
    char language[32];
    bool is_cut;
    GString *text;
    GString *styles; /* A set of TextStyle for each byte of the text. */
} Block;

/* The blocks of about the first `room` bytes of valid UTF-8. `is_cut` says whether there is more.
 * Plain text is only divided. */
GPtrArray *markdown_parse(const char *source, bool is_plain, size_t room, bool *is_cut);
/* Whether they differ in nothing but their text and its styles. */
bool block_is_like(const Block *a, const Block *b);
