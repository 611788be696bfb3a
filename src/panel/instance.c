#include "panel/instance.h"

#include <fcntl.h>
#include <glib-unix.h>
#include <signal.h>
#include <unistd.h>

#ifdef GDK_WINDOWING_X11
#include <gdk/x11/gdkx.h>
#endif

#include "ipc/protocol.h"

#define RAISE_SIGNAL SIGUSR1

static gboolean raise_window(void *user_data) {
    GtkWindow *window = *(GtkWindow **)user_data;
    guint32 time = GDK_CURRENT_TIME;
    if (!window) {
        return G_SOURCE_CONTINUE;
    }
#ifdef GDK_WINDOWING_X11
    /* The click went to the pet. With our own last input's time, a manager would refuse. */
    GdkSurface *surface = gtk_native_get_surface(GTK_NATIVE(window));
    time = GDK_IS_X11_SURFACE(surface) ? gdk_x11_get_server_time(surface) : time;
#endif
    gtk_window_present_with_time(window, time);
    return G_SOURCE_CONTINUE;
}

/* A record lock names its holder, goes with it however it ends, and is not inherited. */
bool instance_claim(const char *mode, GtkWindow **window) {
    g_autofree char *socket = ipc_socket_path(NULL);
    g_autofree char *path = socket ? g_strconcat(socket, ".", mode, ".lock", NULL) : NULL;
    int fd = path ? open(path, O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0600) : -1;
    g_unix_signal_add(RAISE_SIGNAL, raise_window, window);
    struct flock lock = {.l_type = F_WRLCK};
    if (fd < 0 || fcntl(fd, F_SETLK, &lock) == 0) {
        return true;
    }
    bool is_held = fcntl(fd, F_GETLK, &lock) == 0 && lock.l_type != F_UNLCK;
    if (is_held && lock.l_pid > 0) {
        kill(lock.l_pid, RAISE_SIGNAL);
    }
    close(fd);
    return !is_held;
}
