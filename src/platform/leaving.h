/* Whether the process is ending for good, as at a logout, when it must start no other.
 *
 * The signals that end it are blocked and never taken, so the kernel keeps the answer: it is true
 * from the moment that one is sent, on every thread and in every module. */
#pragma once

#include <signal.h>
#include <stdbool.h>
#include <stddef.h>
#include <unistd.h>

static inline bool process_is_leaving(void) {
    sigset_t pending;
    sigpending(&pending);
    return sigismember(&pending, SIGTERM) || sigismember(&pending, SIGHUP) ||
           sigismember(&pending, SIGINT);
}

/* For an end that no signal brought. */
static inline void process_begin_leaving(void) {
    kill(getpid(), SIGTERM);
}

/* For a child, before it executes: undoes what the pet has blocked and ignored. */
static inline void spawn_restore_signals(void *user_data) {
    (void)user_data;
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    signal(SIGPIPE, SIG_DFL);
}
