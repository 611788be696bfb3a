#include "import/staging.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <stdio.h>
#include <sys/file.h>
#include <unistd.h>

#include "import/draft.h"
#include "ipc/fields.h"
#include "pack/shelf.h"
#include "platform/system/files.h"
#include "store/file_replace.h"

#define OPEN_FOLDERS 16

bool staging_fail(GError **error) {
    const char *cause = g_strerror(errno);
    g_autofree char *shelf = shelf_folder();
    g_set_error(error, IMPORT_ERROR, IMPORT_ERROR_REFUSED, _("cannot write in %s: %s"), shelf,
                cause);
    return false;
}

static Lock *take_lock(const char *folder, int flags, GError **error) {
    int fd = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    /* A file system without locks is still usable, by one import at a time. */
    if (fd < 0 || (flock(fd, LOCK_EX | flags) != 0 && errno == EWOULDBLOCK)) {
        staging_fail(error);
        if (fd >= 0) {
            close(fd);
        }
        return NULL;
    }
    Lock lock = {g_strdup(folder), fd};
    return g_memdup2(&lock, sizeof lock);
}

Lock *lock_shelf(GError **error) {
    g_autofree char *shelf = shelf_folder();
    if (g_mkdir_with_parents(shelf, 0700) != 0) {
        staging_fail(error);
        return NULL;
    }
    return take_lock(shelf, 0, error);
}

void lock_release(Lock *lock) {
    close(lock->fd);
    g_free(lock->folder);
    g_free(lock);
}

static int remove_one(const char *path, const struct stat *about G_GNUC_UNUSED,
                      int kind G_GNUC_UNUSED, struct FTW *place G_GNUC_UNUSED) {
    g_remove(path);
    return 0;
}

void staging_free(Staging *staging) {
    nftw(staging->folder, remove_one, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
    lock_release(staging);
}

static void sweep(const char *shelf) {
    g_autoptr(GDir) listing = g_dir_open(shelf, 0, NULL);
    const char *name = NULL;
    while (listing && (name = g_dir_read_name(listing))) {
        g_autofree char *folder = g_build_filename(shelf, name, NULL);
        Staging *stale =
            g_str_has_prefix(name, STAGING_PREFIX) ? take_lock(folder, LOCK_NB, NULL) : NULL;
        g_clear_pointer(&stale, staging_free);
    }
}

Staging *staging_new(GError **error) {
    g_autoptr(Lock) shelf = lock_shelf(error);
    if (!shelf) {
        return NULL;
    }
    sweep(shelf->folder);
    g_autofree char *folder = g_build_filename(shelf->folder, STAGING_PREFIX "XXXXXX", NULL);
    if (!g_mkdtemp(folder)) {
        staging_fail(error);
        return NULL;
    }
    return take_lock(folder, 0, error);
}

static bool may_change(const char *folder, GError **error) {
    g_autofree char *path = g_build_filename(folder, PACK_MANIFEST, NULL);
    g_autoptr(json_object) manifest = pack_read_manifest(path, NULL);
    if (peek_int(manifest, "version") > PACK_VERSION) {
        g_set_error(error, IMPORT_ERROR, IMPORT_ERROR_REFUSED,
                    _("%s is from a newer Perch; use that to change it"), path);
        return false;
    }
    return true;
}

bool staging_save_manifest(json_object *manifest, const char *folder, GError **error) {
    g_autofree char *path = g_build_filename(folder, PACK_MANIFEST, NULL);
    g_autofree char *text = g_strconcat(format_pretty(manifest), "\n", NULL);
    return may_change(folder, error) && file_replace(path, text, error);
}

static int sync_one(const char *path, const struct stat *about G_GNUC_UNUSED,
                    int kind G_GNUC_UNUSED, struct FTW *place G_GNUC_UNUSED) {
    int fd = open(path, O_RDONLY | O_CLOEXEC | O_NOFOLLOW);
    if (fd < 0) {
        return -1;
    }
    bool is_synced = fsync(fd) == 0 || errno == EINVAL;
    close(fd);
    return is_synced ? 0 : -1;
}

bool staging_exchange(const char *folder, const char *place, GError **error) {
    if (!may_change(place, error)) {
        return false;
    }
    /* Or a power cut could leave a whole pack swapped for empty frames. */
    if (nftw(folder, sync_one, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS) != 0) {
        return staging_fail(error);
    }
    if (files_exchange(folder, place) == 0) {
        return true;
    }
    /* Nothing is there yet, or the file system cannot exchange. */
    g_autofree char *aside = g_strconcat(folder, ".old", NULL);
    bool has_moved = g_rename(place, aside) == 0;
    if (g_rename(folder, place) == 0) {
        return true;
    }
    staging_fail(error);
    if (has_moved) {
        g_rename(aside, place);
    }
    return false;
}
