#include "panel/instance.h"

#include <fcntl.h>
#include <glib-unix.h>
#include <signal.h>
#include <unistd.h>

#include "ipc/protocol.h"
#include "platform/gtk/placing.h"

#define RAISE_SIGNAL SIGUSR1
/* The arguments are left in the lock file, a line each, padded to this length. */
#define MESSAGE_BYTES 256

static int held_lock = -1;

static gboolean raise_window(void *user_data) {
    const Instance *instance = user_data;
    GtkWindow *window = instance->window;
    if (!window) {
        return G_SOURCE_CONTINUE;
    }
    char message[MESSAGE_BYTES + 1] = "";
    if (instance->go && pread(instance->lock, message, MESSAGE_BYTES, 0) >= 0) {
        g_auto(GStrv) arguments = g_strsplit(message, "\n", -1);
        instance->go(window, arguments);
    }
    window_raise(window);
    return G_SOURCE_CONTINUE;
}

/* A record lock names its holder, goes with it however it ends, and is not inherited. */
bool instance_claim(Instance *instance, const char *mode, char **arguments) {
    g_autofree char *socket = ipc_socket_path(NULL);
    g_autofree char *path = socket ? g_strconcat(socket, ".", mode, ".lock", NULL) : NULL;
    g_autofree char *folder = path ? g_path_get_dirname(path) : NULL;
    bool has_folder = folder && g_mkdir_with_parents(folder, 0700) == 0;
    int fd = instance->lock =
        has_folder ? open(path, O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0600) : -1;
    g_unix_signal_add(RAISE_SIGNAL, raise_window, instance);
    struct flock lock = {.l_type = F_WRLCK};
    if (fd < 0 || fcntl(fd, F_SETLK, &lock) == 0) {
        held_lock = fd;
        return true;
    }
    bool is_held = fcntl(fd, F_GETLK, &lock) == 0 && lock.l_type != F_UNLCK;
    g_autofree char *lines = g_strjoinv("\n", arguments);
    char message[MESSAGE_BYTES] = "";
    g_strlcpy(message, lines, sizeof message);
    if (is_held && lock.l_pid > 0 && pwrite(fd, message, sizeof message, 0) > 0) {
        kill(lock.l_pid, RAISE_SIGNAL);
    }
    close(fd);
    instance->lock = -1;
    return !is_held;
}

void instance_release(void) {
    fcntl(held_lock, F_SETLK, &(struct flock){.l_type = F_UNLCK});
}
