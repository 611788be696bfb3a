/* Starts another of Perch's programs. It blocks, and so belongs in a job. */
#pragma once

#include <signal.h>
#include <stddef.h>

/* For a child, before it executes: undoes what the pet has blocked and ignored. */
static inline void spawn_restore_signals(void *user_data) {
    (void)user_data;
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    signal(SIGPIPE, SIG_DFL);
}

/* Returns the reading end of its standard output, or -1 if it was not started. */
int spawn_detached(char **argv);
