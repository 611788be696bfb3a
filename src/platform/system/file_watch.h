/* Changes to files and folders, through one descriptor that any loop can poll. GIO's monitors would
 * cost a thread and its wake-ups. Any thread may add a path. */
#pragma once

#include <stdbool.h>

typedef enum FileEvent {
    FILE_CREATED = 1 << 0,
    FILE_GREW = 1 << 1,  /* Or any other write. */
    FILE_SAVED = 1 << 2, /* Closed after writing. */
    FILE_MOVED_IN = 1 << 3,
    FILE_MOVED_OUT = 1 << 4,
    FILE_DELETED = 1 << 5,
    FILE_ITSELF_GONE = 1 << 6,   /* The watched path was deleted or moved. */
    FILE_ONLY_A_FOLDER = 1 << 7, /* Not an event: adding anything else fails with ENOTDIR. */
} FileEvent;

#define FILE_WATCH_OVERFLOW (-1)

typedef struct FileChange {
    int id;           /* From file_watch_add(), or FILE_WATCH_OVERFLOW if some were lost. */
    const char *name; /* In the folder. NULL for the watched path itself, or after a loss. */
    unsigned events;
} FileChange;

/* These two give -1, with errno, if they fail. close() ends the watch. */
int file_watch_open(void);
/* An id, from 1. A path that is added again keeps its own. */
int file_watch_add(int watch, const char *path, unsigned events);
void file_watch_remove(int watch, int id);
/* Takes a batch of what has come, and returns whether there was any. `take` may be NULL. */
bool file_watch_read(int watch, void (*take)(FileChange change, void *data), void *data);
