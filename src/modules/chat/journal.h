/* What the agents did lately, so that "what did I miss?" has a true answer. It holds who, how and
 * when, and never a command, a path or a question. It is in memory alone. */
#pragma once

#include "modules/module.h"

#define JOURNAL_LENGTH 20

typedef struct Happening {
    uint64_t session;
    Time since; /* By the world's clock. */
    Time wall_time;
    SessionState state;
    TurnResult result;
    char who[WHO_BYTES];
} Happening;

typedef struct Journal {
    Happening list[JOURNAL_LENGTH]; /* The newest first. */
    int count;
} Journal;

void journal_follow(Journal *journal, ModuleHost *host);
/* With the pet's level and the sessions as they are now. The caller puts it. */
json_object *journal_news(const Journal *journal, ModuleHost *host);
