#include "platform/system/file_watch.h"

#include <glib.h>
#include <sys/inotify.h>
#include <unistd.h>

static const struct {
    FileEvent ours;
    uint32_t theirs;
} EVENTS[] = {
    {FILE_CREATED, IN_CREATE},
    {FILE_GREW, IN_MODIFY},
    {FILE_SAVED, IN_CLOSE_WRITE},
    {FILE_MOVED_IN, IN_MOVED_TO},
    {FILE_MOVED_OUT, IN_MOVED_FROM},
    {FILE_DELETED, IN_DELETE},
    {FILE_ITSELF_GONE, IN_DELETE_SELF | IN_MOVE_SELF},
    {FILE_ONLY_A_FOLDER, IN_ONLYDIR},
};

int file_watch_open(void) {
    return inotify_init1(IN_CLOEXEC | IN_NONBLOCK);
}

int file_watch_add(int watch, const char *path, unsigned events) {
    uint32_t mask = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(EVENTS); i++) {
        mask |= events & EVENTS[i].ours ? EVENTS[i].theirs : 0;
    }
    return inotify_add_watch(watch, path, mask);
}

void file_watch_remove(int watch, int id) {
    inotify_rm_watch(watch, id);
}

bool file_watch_read(int watch, void (*take)(FileChange change, void *data), void *data) {
    _Alignas(struct inotify_event) char batch[4096];
    ssize_t length = read(watch, batch, sizeof batch);
    for (ssize_t at = 0; take && at < length;) {
        const struct inotify_event *event = (const void *)(batch + at);
        FileChange change = {event->wd, event->len ? event->name : NULL};
        for (size_t i = 0; i < G_N_ELEMENTS(EVENTS); i++) {
            change.events |= event->mask & EVENTS[i].theirs ? EVENTS[i].ours : 0;
        }
        take(change, data);
        at += (ssize_t)sizeof *event + event->len;
    }
    return length > 0;
}
