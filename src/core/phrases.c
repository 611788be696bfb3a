#include "core/phrases.h"

#include <string.h>

#include "core/id_set.h"

#define PARTIES (FACT_BIT(FACT_AGENT) | FACT_BIT(FACT_PROJECT))
#define OF_A_RESULT (FACT_BIT(FACT_WHO) | PARTIES | FACT_BIT(FACT_RESULT))

const TopicRow TOPICS[TOPIC_COUNT] = {
    [TOPIC_FINISHED] = {"finished", OF_A_RESULT},
    [TOPIC_VERIFIED] = {"verified", OF_A_RESULT},
    [TOPIC_UNVERIFIED] = {"unverified", OF_A_RESULT},
    [TOPIC_APPLIED] = {"applied", OF_A_RESULT},
    [TOPIC_CHECK_FAILED] = {"check_failed", OF_A_RESULT},
    [TOPIC_ERROR] = {"error", OF_A_RESULT},
    [TOPIC_LEVEL] = {"level", FACT_BIT(FACT_LEVEL)},
    [TOPIC_UNLOCK] = {"unlock", FACT_BIT(FACT_LEVEL) | FACT_BIT(FACT_UNLOCKED)},
    [TOPIC_QUIET_NEWS] = {"quiet_news", FACT_BIT(FACT_SUMMARY)},
    [TOPIC_QUIET_OVER] = {"quiet_over"},
    [TOPIC_HATCHED] = {"hatched"},
    [TOPIC_ATE_FILE] = {"ate_file", FACT_BIT(FACT_FILE)},
    [TOPIC_GREETED] = {"greeted"},
    [TOPIC_FED] = {"fed"},
    [TOPIC_PETTED] = {"petted"},
    [TOPIC_DIZZY] = {"dizzy"},
    [TOPIC_SELF_TALK] = {"self_talk"},
    [TOPIC_SELF_TALK_AT_WORK] = {"self_talk_at_work"},
};

const char *const PLACEHOLDERS[FACT_COUNT] = {
    "{name}",  "{who}",      "{agent}",   "{project}", "{result}",
    "{level}", "{unlocked}", "{summary}", "{file}",
};

Fact phrase_fact_at(const char *text) {
    Fact fact = 0;
    while (fact < FACT_COUNT &&
           strncmp(text, PLACEHOLDERS[fact], strlen(PLACEHOLDERS[fact])) != 0) {
        fact++;
    }
    return fact;
}

bool phrase_append(char *text, size_t room, const char *more) {
    size_t used = strlen(text);
    size_t size = strlen(more) + 1;
    if (used + size <= room) {
        memcpy(text + used, more, size);
    }
    return used + size <= room;
}

static unsigned facts_used(const char *line) {
    unsigned used = 0;
    for (Fact fact = 0; fact < FACT_COUNT; fact++) {
        used |= strstr(line, PLACEHOLDERS[fact]) ? FACT_BIT(fact) : 0;
    }
    return used;
}

static unsigned facts_known(const Facts *facts) {
    unsigned known = 0;
    for (Fact fact = 0; fact < FACT_COUNT; fact++) {
        known |= facts->of[fact] && facts->of[fact][0] ? FACT_BIT(fact) : 0;
    }
    return known;
}

static const char *choose(Phraser *phraser, Topic topic, unsigned known) {
    const char *chosen = NULL;
    const char *repeat = NULL;
    int seen = 0;
    for (char **line = phraser->book ? phraser->book->lines[topic] : NULL; line && *line; line++) {
        if (facts_used(*line) & ~known) {
            continue;
        }
        if (id_long_hash(0, *line) == phraser->last_lines[topic]) {
            repeat = *line;
        } else if (random_below(&phraser->random, ++seen) == 0) {
            chosen = *line;
        }
    }
    return chosen ? chosen : repeat;
}

/* In one pass, so that a fact is never read as a placeholder. */
bool phrase_fill(const char *line, const Facts *facts, char text[PHRASED_BYTES]) {
    text[0] = '\0';
    while (*line) {
        Fact fact = phrase_fact_at(line);
        char byte[] = {*line, '\0'};
        const char *more = fact < FACT_COUNT ? facts->of[fact] : byte;
        if (!more || !phrase_append(text, PHRASED_BYTES, more)) {
            return false;
        }
        line += fact < FACT_COUNT ? strlen(PLACEHOLDERS[fact]) : 1;
    }
    return true;
}

bool phrase_compose(Phraser *phraser, Topic topic, const Facts *facts, char text[PHRASED_BYTES]) {
    unsigned known = facts_known(facts);
    const char *line = choose(phraser, topic, known);
    if (!line || !phrase_fill(line, facts, text)) {
        text[0] = '\0';
        return false;
    }
    phraser->last_lines[topic] = id_long_hash(0, line);
    unsigned used = facts_used(line);
    unsigned told = used | FACT_BIT(FACT_WHO) | (used & FACT_BIT(FACT_WHO) ? PARTIES : 0);
    return (TOPICS[topic].facts & known & ~told) == 0;
}
