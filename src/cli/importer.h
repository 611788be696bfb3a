/* Runs perch-import, and puts what it reports in words. */
#pragma once

#include "cli/cli.h"

typedef struct Hearing {
    bool as_json;     /* The lines are passed on as they are. */
    char *first_id;   /* Of the first character imported. The caller frees it. */
    GPtrArray *found; /* If it is not NULL, it gets the reports of what other programs have. */
    bool shows_progress;
} Hearing;

/* `operands` ends with NULL. Returns the exit status. */
int importer_run(const char *action, char *const *operands, Hearing *hearing);
