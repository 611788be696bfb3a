/* What POSIX lacks of files and local sockets. Each fails as a system call does. */
#pragma once

/* A file that is only in memory, and whose descriptor outlasts an exec. */
int files_open_in_memory(const char *name);
/* Swaps two paths in one step. */
int files_exchange(const char *path, const char *other);
/* The result never blocks, and no child inherits it. */
int files_accept(int listening_fd);
/* The process at a socket's other end, or 0. */
int files_peer_of(int fd);
