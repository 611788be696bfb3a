#include "store/file_replace.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "store/document.h"

/* Its writer holds a lock on it, so one that can be locked has been abandoned. */
#define TEMPORARY_PREFIX ".perch-saving-"
#define MOST_LINKS 40

static void remove_if_abandoned(const char *folder, const char *name) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    int fd = open(path, O_RDWR | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK);
    if (fd < 0) {
        return;
    }
    if (flock(fd, LOCK_EX | LOCK_NB) == 0) {
        unlink(path);
    }
    close(fd);
}

static void sweep(const char *folder) {
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        if (g_str_has_prefix(name, TEMPORARY_PREFIX)) {
            remove_if_abandoned(folder, name);
        }
    }
}

/* The file that a link leads to, which need not be there yet. The caller frees it. */
static char *resolve(const char *path) {
    char *target = g_strdup(path);
    char *way = NULL;
    for (int i = 0; i < MOST_LINKS && (way = g_file_read_link(target, NULL)); i++) {
        g_autofree char *folder = g_path_get_dirname(target);
        g_free(target);
        target = g_path_is_absolute(way) ? g_strdup(way) : g_build_filename(folder, way, NULL);
        g_free(way);
    }
    return target;
}

void file_sweep_beside(const char *path) {
    g_autofree char *target = resolve(path);
    g_autofree char *folder = g_path_get_dirname(target);
    sweep(folder);
}

/* Another's sweep may take it in the moment before it is locked. */
static int open_temporary(const char *folder, char **path) {
    while (true) {
        g_free(*path);
        *path = g_build_filename(folder, TEMPORARY_PREFIX "XXXXXX", NULL);
        int fd = g_mkstemp_full(*path, O_WRONLY | O_CLOEXEC, 0600);
        if (fd < 0) {
            return fd;
        }
        bool is_taken = flock(fd, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
        if (!is_taken && access(*path, F_OK) == 0) {
            return fd;
        }
        close(fd);
    }
}

static bool write_all(int fd, const char *text) {
    for (size_t left = strlen(text); left > 0;) {
        ssize_t written = TEMP_FAILURE_RETRY(write(fd, text, left));
        if (written < 0) {
            return false;
        }
        text += written;
        left -= (size_t)written;
    }
    /* EINVAL is a file system that cannot sync. */
    return TEMP_FAILURE_RETRY(fsync(fd)) == 0 || errno == EINVAL;
}

/* So that the new name outlasts a power cut. */
static void sync_folder(const char *folder) {
    int fd = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (fd >= 0) {
        fsync(fd);
        close(fd);
    }
}

/* Returns 0, or the errno of what failed. */
static int replace(const char *target, const char *text, mode_t mode) {
    g_autofree char *folder = g_path_get_dirname(target);
    g_autofree char *temporary = NULL;
    sweep(folder);
    int fd = open_temporary(folder, &temporary);
    if (fd < 0) {
        return errno;
    }
    fchmod(fd, mode);
    int fault = write_all(fd, text) && rename(temporary, target) == 0 ? 0 : errno;
    if (fault) {
        unlink(temporary);
    } else {
        sync_folder(folder);
    }
    close(fd);
    return fault;
}

bool file_replace(const char *path, const char *text, GError **error) {
    g_autofree char *target = resolve(path);
    struct stat old;
    mode_t mode = stat(target, &old) == 0 ? old.st_mode & 0777 : 0600;
    if (!(mode & S_IWUSR)) {
        g_set_error(error, STORE_ERROR, 0, _("%s is read-only; make it writable first"), path);
        return false;
    }
    int fault = replace(target, text, mode);
    if (fault) {
        g_set_error(error, STORE_ERROR, 0, _("cannot save %s: %s"), path, g_strerror(fault));
    }
    return !fault;
}
