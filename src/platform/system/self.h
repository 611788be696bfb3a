/* This process. */
#pragma once

#include <glib.h>

/* A path that runs this very program again, even after an upgrade has replaced its file. */
extern const char SELF_AGAIN[];
/* Of its program. The caller frees it. */
char *self_path(GError **error);

/* It gets that signal when its parent ends. Safe between fork and exec. */
void self_follow_parent(int signal_number);
/* Its descendants become its children when their parents end. */
void self_adopt_orphans(void);
/* Blocks the signals that end a program, and gives a descriptor that can be read once one waits. */
int self_watch_ending_signals(void);

/* Call it before any thread starts. */
void self_share_one_heap(void);
/* Gives the heap's free pages back to the system. */
void self_trim_heap(void);
/* In use. */
size_t self_heap_bytes(void);
