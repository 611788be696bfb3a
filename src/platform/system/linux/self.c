#include "platform/system/self.h"

#include <malloc.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>

const char SELF_AGAIN[] = "/proc/self/exe";

char *self_path(GError **error) {
    return g_file_read_link(SELF_AGAIN, error);
}

void self_follow_parent(int signal_number) {
    prctl(PR_SET_PDEATHSIG, signal_number);
}

void self_adopt_orphans(void) {
    prctl(PR_SET_CHILD_SUBREAPER, 1);
}

int self_watch_ending_signals(void) {
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGTERM);
    sigaddset(&signals, SIGINT);
    /* Started by nohup, it is meant to outlive its terminal. */
    struct sigaction on_hang_up = {0};
    sigaction(SIGHUP, NULL, &on_hang_up);
    if (on_hang_up.sa_handler != SIG_IGN) {
        sigaddset(&signals, SIGHUP);
    }
    sigprocmask(SIG_BLOCK, &signals, NULL);
    return signalfd(-1, &signals, SFD_CLOEXEC);
}

void self_share_one_heap(void) {
    mallopt(M_ARENA_MAX, 1);
}

void self_trim_heap(void) {
    malloc_trim(0);
}

#ifdef __SANITIZE_ADDRESS__
/* GCC has it in its library, but ships no header for it. */
size_t __sanitizer_get_current_allocated_bytes(void);
#endif

size_t self_heap_bytes(void) {
#ifdef __SANITIZE_ADDRESS__
    return __sanitizer_get_current_allocated_bytes();
#else
    struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
#endif
}
