/* The socket file, and the lock beside it that allows one pet. */
#pragma once

#include "ipc/protocol.h"

typedef struct Listener {
    char *path;
    int fd;
    int lock_fd;
} Listener;

bool listener_open(Listener *listener, const char *path, GError **error);
void listener_close(Listener *listener);
