/* Follows the lines that are appended to a folder's dsh*.jsonl files. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct Tail Tail;
typedef void (*TakeLine)(const char *file, const char *line, size_t length, void *user_data);

/* NULL, with errno, if no files can be watched. The folder need not exist. */
Tail *tail_new(const char *folder);
void tail_free(Tail *tail);
/* Readable when another round is due. */
int tail_fd(const Tail *tail);
/* One bounded round, which waits for the disk. The first skips all that the files hold already.
 * Returns whether work is left that tail_fd() will not announce. */
bool tail_read(Tail *tail, TakeLine take, void *user_data);
