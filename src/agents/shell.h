/* What a shell command proves. No agent reports that tests passed, so it is read from the words. */
#pragma once

#include <stdbool.h>

typedef struct ShellMeaning {
    bool changes_files;
    /* Exit status 0 means that a test, build or type check passed after the last change. */
    bool success_is_check;
    /* Any other status means that one failed. */
    bool failure_is_check;
} ShellMeaning;

/* Reads `command` and never runs it. Where it is unsure, it claims no check. */
ShellMeaning shell_read(const char *command);
