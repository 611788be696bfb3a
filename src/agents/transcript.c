#include "agents/transcript.h"

#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* What is sought is nearly always this near to the end. */
#define FIRST_LOOK_BYTES ((size_t)32 * 1024)
#define MAX_VALUES 100000

static json_object *search(int fd, size_t size, size_t length, const char *mark, const char *id) {
    g_autofree char *tail = g_malloc(length + 1);
    ssize_t end = pread(fd, tail, length, (off_t)(size - length));
    while (end > 0) {
        const char *newline = memrchr(tail, '\n', end);
        const char *line = newline ? newline + 1 : tail;
        tail[end] = '\0';
        json_object *row = strstr(line, mark) && strstr(line, id)
                               ? ipc_parse(line, tail + end - line, MAX_VALUES, NULL)
                               : NULL;
        if (row) {
            return row;
        }
        end = line - tail - 1;
    }
    return NULL;
}

json_object *transcript_find_last(const char *path, const char *mark, const char *id) {
    int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (fd < 0) {
        return NULL;
    }
    struct stat file;
    size_t size = fstat(fd, &file) == 0 && S_ISREG(file.st_mode) ? (size_t)file.st_size : 0;
    json_object *row = search(fd, size, MIN(size, FIRST_LOOK_BYTES), mark, id);
    if (!row && size > FIRST_LOOK_BYTES) {
        row = search(fd, size, MIN(size, TRANSCRIPT_TAIL_BYTES), mark, id);
    }
    close(fd);
    return row;
}
