/* What one simple command does, by its program and arguments. `words` ends with NULL. */
#pragma once

#include "core/agent_event.h"

typedef struct ProgramMeaning {
    unsigned check; /* A CheckKind, or 0. */
    bool changes_files;
    bool can_fail;             /* False for `cd` and the like, which set the scene. */
    const char *merged_branch; /* One of the words, or NULL. */
} ProgramMeaning;

/* From now on, commands that begin as one of these do count as tests. Commas separate them. */
void programs_add_checks(const char *commands);
ProgramMeaning program_read(char *const *words);
/* False for scratch files, devices and logs, which are no change to a project. */
bool path_is_lasting(const char *path);
