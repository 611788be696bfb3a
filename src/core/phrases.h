/* Lines with placeholders, by topic, and the choice of one. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "core/random.h"

#define PHRASES_MAX_LINES 32
#define PHRASE_MAX_CHARACTERS 200
#define PHRASED_BYTES 2048

typedef enum Topic {
    /* Agents' results. */
    TOPIC_FINISHED,
    TOPIC_VERIFIED,
    TOPIC_UNVERIFIED,
    TOPIC_APPLIED,
    TOPIC_CHECK_FAILED,
    TOPIC_ERROR,
    /* Other notices. */
    TOPIC_LEVEL,
    TOPIC_UNLOCK,
    TOPIC_QUIET_NEWS,
    TOPIC_QUIET_OVER,
    TOPIC_HATCHED,
    TOPIC_ATE_FILE,
    /* Remarks, which are only for charm. */
    TOPIC_GREETED,
    TOPIC_FED,
    TOPIC_PETTED,
    TOPIC_DIZZY,
    TOPIC_SELF_TALK,
    TOPIC_SELF_TALK_AT_WORK,
    TOPIC_COUNT,
} Topic;

typedef enum Fact {
    FACT_NAME,
    FACT_WHO, /* The agent, and its project if it has one. */
    FACT_AGENT,
    FACT_PROJECT,
    FACT_RESULT,
    FACT_LEVEL,
    FACT_UNLOCKED,
    FACT_SUMMARY,
    FACT_FILE,
    FACT_COUNT,
} Fact;

#define FACT_BIT(fact) (1U << (fact))

typedef struct TopicRow {
    const char *key;
    unsigned facts; /* Those that its lines may use beside the name. */
} TopicRow;

extern const TopicRow TOPICS[TOPIC_COUNT];
extern const char *const PLACEHOLDERS[FACT_COUNT];

typedef struct Facts {
    const char *of[FACT_COUNT];
} Facts;

typedef struct Phrasebook {
    char **lines[TOPIC_COUNT]; /* Each list is NULL, or ends with NULL. */
} Phrasebook;

typedef struct Phraser {
    const Phrasebook *book; /* May be NULL. */
    Random random;
    uint64_t last_lines[TOPIC_COUNT]; /* Hashes, which outlive a book. */
} Phraser;

/* The fact whose placeholder `text` begins with, or FACT_COUNT. */
Fact phrase_fact_at(const char *text);

/* Writes the line with its placeholders filled. Fails if it does not fit, or a fact is NULL. */
bool phrase_fill(const char *line, const Facts *facts, char text[PHRASED_BYTES]);

/* Writes one of the topic's lines, if it can another than last time, or "" if none will do.
 * Returns whether that tells all the facts. */
bool phrase_compose(Phraser *phraser, Topic topic, const Facts *facts, char text[PHRASED_BYTES]);

/* Appends the whole of `more` or, if that does not fit, nothing. Returns which. */
bool phrase_append(char *text, size_t room, const char *more);
