/* Folders are watched, since a save replaces the file, and a change of zone the link. */
#include "modules/todo/todo.h"

#include <glib-unix.h>
#include <string.h>
#include <unistd.h>

#include "platform/system/file_watch.h"
#include "store/file_table.h"
#include "store/todo_file.h"

#define EVENTS (FILE_SAVED | FILE_MOVED_IN | FILE_CREATED | FILE_DELETED)

struct Watch {
    int changes;
    guint source;
    char *file_name;
    char *zone_name;
    void (*changed)(void *data);
    void *data;
};

static void take_change(FileChange change, void *data) {
    const Watch *watch = data;
    if (!change.name || strcmp(change.name, watch->file_name) == 0 ||
        strcmp(change.name, watch->zone_name) == 0) {
        watch->changed(watch->data);
    }
}

static gboolean on_events(int fd, GIOCondition condition G_GNUC_UNUSED, void *watch) {
    file_watch_read(fd, take_change, watch);
    return G_SOURCE_CONTINUE;
}

static const char *zone_file(void) {
    const char *name = g_getenv("TZ");
    name = name && *name == ':' ? name + 1 : name;
    return name && g_path_is_absolute(name) ? name : "/etc/localtime";
}

Watch *watch_new(void (*changed)(void *data), void *data) {
    g_autofree char *path = file_path_of(FILE_TODOS);
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *zone_folder = g_path_get_dirname(zone_file());
    Watch *watch = g_new(Watch, 1);
    *watch =
        (Watch){file_watch_open(), 0,   g_path_get_basename(path), g_path_get_basename(zone_file()),
                changed,           data};
    if (watch->changes >= 0) {
        g_mkdir_with_parents(folder, 0700);
        file_watch_add(watch->changes, folder, EVENTS);
        file_watch_add(watch->changes, zone_folder, EVENTS);
        watch->source = g_unix_fd_add(watch->changes, G_IO_IN, on_events, watch);
    }
    return watch;
}

void watch_free(Watch *watch) {
    if (watch->source) {
        g_source_remove(watch->source);
        close(watch->changes);
    }
    g_free(watch->file_name);
    g_free(watch->zone_name);
    g_free(watch);
}
