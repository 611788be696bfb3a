#include "ipc/listener.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <sys/file.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

static bool fail(GError **error, const char *path, const char *reason) {
    g_set_error(error, IPC_ERROR, IPC_ERROR_FAILED,
                _("cannot listen on %s: %s; set PERCH_SOCKET to another path"), path, reason);
    return false;
}

static bool take_lock(Listener *listener, const char *path, GError **error) {
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *lock_path = g_strconcat(path, ".lock", NULL);
    if (g_mkdir_with_parents(folder, 0700) != 0) {
        return fail(error, path, g_strerror(errno));
    }
    listener->lock_fd = open(lock_path, O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0600);
    if (listener->lock_fd >= 0 && flock(listener->lock_fd, LOCK_EX | LOCK_NB) == 0) {
        return true;
    }
    if (errno != EWOULDBLOCK) {
        return fail(error, path, g_strerror(errno));
    }
    g_set_error(error, IPC_ERROR, IPC_ERROR_ALREADY_RUNNING, _("Perch is already running"));
    return false;
}

static bool start_listening(Listener *listener, const char *path, GError **error) {
    struct stat old;
    if (lstat(path, &old) == 0 && !S_ISSOCK(old.st_mode)) {
        return fail(error, path, _("a file that is not a socket is there"));
    }
    /* With the lock held, a socket that is there was left by a crash. */
    unlink(path);

    struct sockaddr_un address = {.sun_family = AF_UNIX};
    if (g_strlcpy(address.sun_path, path, sizeof address.sun_path) >= sizeof address.sun_path) {
        return fail(error, path, _("it is too long for a socket"));
    }
    listener->fd = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    if (listener->fd < 0 || bind(listener->fd, (void *)&address, sizeof address) != 0) {
        return fail(error, path, g_strerror(errno));
    }
    listener->path = g_strdup(path);
    /* Nobody can connect before listen(), so the mode is in time. */
    return (chmod(path, 0600) == 0 && listen(listener->fd, SOMAXCONN) == 0) ||
           fail(error, path, g_strerror(errno));
}

bool listener_open(Listener *listener, const char *path, GError **error) {
    *listener = (Listener){.fd = -1, .lock_fd = -1};
    if (take_lock(listener, path, error) && start_listening(listener, path, error)) {
        return true;
    }
    listener_close(listener);
    return false;
}

void listener_close(Listener *listener) {
    if (listener->path) {
        unlink(listener->path);
    }
    if (listener->fd >= 0) {
        close(listener->fd);
    }
    if (listener->lock_fd >= 0) {
        close(listener->lock_fd);
    }
    g_free(listener->path);
    *listener = (Listener){.fd = -1, .lock_fd = -1};
}
