/* A reply as it grows. Its texts are always valid UTF-8, however the server cuts them. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Of text and reasoning together. */
#define REPLY_MAX_CHARACTERS 200000

typedef enum Strand {
    STRAND_REASONING,
    STRAND_TEXT,
    STRAND_COUNT,
} Strand;

#define STRAND_NAMES                                                                               \
    { "reasoning", "text" }

typedef enum Ending {
    ENDING_NONE,
    ENDING_WHOLE,
    ENDING_AT_LIMIT, /* The model's own. */
    ENDING_DECLINED,
    ENDING_ERROR,
    ENDING_TOO_LONG,
    ENDING_GARBLED,
    ENDING_COUNT,
} Ending;

typedef struct Reply {
    GString *strands[STRAND_COUNT];
    Ending ending;
    char *complaint; /* The server's words, for ENDING_ERROR. */

    GString *unfinished[STRAND_COUNT]; /* The bytes of a character whose rest is to come. */
    GString *undecided;                /* Text that may be the beginning of a <think> tag. */
    bool is_thinking;
    int characters;
} Reply;

Reply *reply_new(void);
void reply_free(Reply *reply);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Reply, reply_free)

/* The bytes may stop inside a character, and may hold UTF-16's surrogates, encoded one by one. Text
 * that opens with <think> is reasoning up to </think>. */
void reply_add(Reply *reply, Strand strand, const char *bytes);
/* The first ending holds. */
void reply_end(Reply *reply, Ending ending);
/* Lets out what was held back, once no more will come. */
void reply_flush(Reply *reply);
