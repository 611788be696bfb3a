/* What a shell command proves. No agent reports that tests passed, so it is read from the words. */
#pragma once

#include "core/agent_event.h"

typedef struct ShellMeaning {
    bool changes_files;
    /* The CheckKinds that have passed, after the last change, if the exit status is 0. */
    unsigned success_proves;
    /* What any other status says of `last_check`. */
    CheckOutcome failure_means;
    unsigned last_check;
    /* The branch that has been merged if the exit status is 0, or "". */
    char merged_branch[AGENT_ID_BYTES];
} ShellMeaning;

/* Reads `command` and never runs it. Where it is unsure, it claims no check. */
ShellMeaning shell_read(const char *command);
