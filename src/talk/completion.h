/* Has the model answer. */
#pragma once

#include "talk/history.h"
#include "talk/talk.h"

typedef struct Completion {
    const char *system; /* May be empty. */
    const GPtrArray *turns;
    Reply *reply;
    /* After each piece. Returns whether to go on; false is a success. */
    bool (*grew)(void *data);
    void *data;
} Completion;

/* Whatever the outcome, the reply keeps what came. */
bool completion_run(Talk *talk, Completion completion, GError **error);
