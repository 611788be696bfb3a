/* Folders are watched, since a save replaces the file, and a change of zone the link. */
#include "modules/todo/todo.h"

#include <glib-unix.h>
#include <string.h>
#include <sys/inotify.h>
#include <unistd.h>

#include "store/todo_file.h"

#define EVENTS (IN_CLOSE_WRITE | IN_MOVED_TO | IN_CREATE | IN_DELETE)

struct Watch {
    int inotify;
    guint source;
    char *file_name;
    char *zone_name;
    void (*changed)(void *data);
    void *data;
};

static gboolean on_events(int fd, GIOCondition condition G_GNUC_UNUSED, void *data) {
    const Watch *watch = data;
    _Alignas(struct inotify_event) char events[4096];
    ssize_t length = read(fd, events, sizeof events);
    for (ssize_t at = 0; at < length;) {
        const struct inotify_event *event = (const void *)(events + at);
        if (event->len == 0 || strcmp(event->name, watch->file_name) == 0 ||
            strcmp(event->name, watch->zone_name) == 0) {
            watch->changed(watch->data);
        }
        at += (ssize_t)sizeof *event + event->len;
    }
    return G_SOURCE_CONTINUE;
}

static const char *zone_file(void) {
    const char *name = g_getenv("TZ");
    name = name && *name == ':' ? name + 1 : name;
    return name && g_path_is_absolute(name) ? name : "/etc/localtime";
}

Watch *watch_new(void (*changed)(void *data), void *data) {
    g_autofree char *path = todo_file_path();
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *zone_folder = g_path_get_dirname(zone_file());
    Watch *watch = g_new(Watch, 1);
    *watch = (Watch){inotify_init1(IN_CLOEXEC | IN_NONBLOCK), 0,       g_path_get_basename(path),
                     g_path_get_basename(zone_file()),        changed, data};
    if (watch->inotify >= 0) {
        g_mkdir_with_parents(folder, 0700);
        inotify_add_watch(watch->inotify, folder, EVENTS);
        inotify_add_watch(watch->inotify, zone_folder, EVENTS);
        watch->source = g_unix_fd_add(watch->inotify, G_IO_IN, on_events, watch);
    }
    return watch;
}

void watch_free(Watch *watch) {
    if (watch->source) {
        g_source_remove(watch->source);
        close(watch->inotify);
    }
    g_free(watch->file_name);
    g_free(watch->zone_name);
    g_free(watch);
}
