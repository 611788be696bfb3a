#include "modules/agent_link/bridge_tail.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "platform/system/file_watch.h"

#define MAX_LINE_BYTES 65536
#define MAX_FILES 512
#define MAX_LISTED 8192
#define ROUND_LINES 128
#define ROUND_READS 8

#define ANCESTOR_EVENTS (FILE_CREATED | FILE_MOVED_IN | FILE_ITSELF_GONE | FILE_ONLY_A_FOLDER)
#define FOLDER_EVENTS (ANCESTOR_EVENTS | FILE_GREW | FILE_DELETED | FILE_MOVED_OUT)

typedef struct File {
    char *name;
    ino_t inode;      /* 0 for whichever file next has the name. */
    off_t offset;     /* Of the first line not taken, so a half-written one is read again. */
    bool is_skipping; /* The rest of a line that was too long. */
    gint64 changed_at;
} File;

struct Tail {
    char *folder;
    int changes;
    int watch; /* On the folder, or else on the nearest ancestor that exists. */
    bool has_folder;
    bool is_watch_right;
    time_t began; /* 0 before the first round. */
    GHashTable *files;
    GQueue due; /* Files, which take turns. */
};

typedef struct Round {
    TakeLine take;
    void *user_data;
    char *buffer;
    int lines_left;
} Round;

static bool is_log(const char *name) {
    return g_str_has_prefix(name, "dsh") && g_str_has_suffix(name, ".jsonl");
}

static void file_free(void *data) {
    g_free(((File *)data)->name);
    g_free(data);
}

static void forget(Tail *tail, File *file) {
    g_queue_remove(&tail->due, file);
    g_hash_table_remove(tail->files, file->name);
}

static void find_stalest(void *name, void *file, void *found) {
    (void)name;
    File **stalest = found;
    if (!*stalest || ((File *)file)->changed_at < (*stalest)->changed_at) {
        *stalest = file;
    }
}

/* Every run of DSH leaves a file behind, so those must not keep a new one out. */
static File *add(Tail *tail, const char *name, const struct stat *status, bool from_end) {
    File *stalest = NULL;
    if (g_hash_table_size(tail->files) >= MAX_FILES) {
        g_hash_table_foreach(tail->files, find_stalest, &stalest);
    }
    if (stalest && stalest->changed_at > status->st_mtime) {
        return NULL;
    }
    if (stalest) {
        forget(tail, stalest);
    }
    File *file = g_new(File, 1);
    *file = (File){g_strdup(name), status->st_ino, from_end ? status->st_size : 0, false,
                   status->st_mtime};
    g_hash_table_insert(tail->files, file->name, file);
    return file;
}

static void make_due(Tail *tail, File *file) {
    if (!g_queue_find(&tail->due, file)) {
        g_queue_push_tail(&tail->due, file);
    }
}

/* Only a file that may be new, and was written since the start, is read from its beginning. */
static void look_at(Tail *tail, const char *name, bool may_be_new) {
    g_autofree char *path = g_build_filename(tail->folder, name, NULL);
    File *file = g_hash_table_lookup(tail->files, name);
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode)) {
        return;
    }
    file = file ? file : add(tail, name, &status, !may_be_new || status.st_mtime < tail->began);
    if (file && (file->inode != status.st_ino || file->offset != status.st_size)) {
        make_due(tail, file);
    }
}

static void list_folder(Tail *tail, bool may_be_new) {
    g_autoptr(GDir) folder = g_dir_open(tail->folder, 0, NULL);
    const char *name = NULL;
    for (int i = 0; folder && i < MAX_LISTED && (name = g_dir_read_name(folder)); i++) {
        if (is_log(name)) {
            look_at(tail, name, may_be_new);
        }
    }
}

static void place_watch(Tail *tail) {
    g_autofree char *path = g_strdup(tail->folder);
    g_autofree char *missing = NULL;
    int watch = file_watch_add(tail->changes, path, FOLDER_EVENTS);
    bool had_folder = tail->has_folder;
    tail->has_folder = watch >= 0;
    while (watch < 0 && (errno == ENOENT || errno == ENOTDIR) && strcmp(path, "/") != 0) {
        g_free(missing);
        missing = path;
        path = g_path_get_dirname(missing);
        watch = file_watch_add(tail->changes, path, ANCESTOR_EVENTS);
    }
    if (watch < 0) {
        g_printerr(_("perch: cannot watch dsh-pet's bridge directory: %s\n"), g_strerror(errno));
    }
    bool is_other = watch != tail->watch;
    if (is_other && tail->watch >= 0) {
        file_watch_remove(tail->changes, tail->watch);
    }
    if (is_other && had_folder) {
        g_queue_clear(&tail->due);
        g_hash_table_remove_all(tail->files);
    }
    tail->watch = watch;
    /* It may have been made just before its parent was watched. */
    tail->is_watch_right = watch < 0 || !missing || !g_file_test(missing, G_FILE_TEST_IS_DIR);
    if (tail->has_folder) {
        /* With the table full, an unknown file may be an old one that was pushed out. */
        list_folder(tail, g_hash_table_size(tail->files) < MAX_FILES);
    }
}

static void take_notice(FileChange change, void *data) {
    Tail *tail = data;
    if (change.id != tail->watch && change.id != FILE_WATCH_OVERFLOW) {
        return;
    }
    if (!tail->has_folder || !change.name) {
        tail->is_watch_right = false;
        return;
    }
    File *file = g_hash_table_lookup(tail->files, change.name);
    if (file && change.events & FILE_DELETED) {
        /* At once, as the next file of this name may well get the same inode. */
        forget(tail, file);
    } else if (file) {
        make_due(tail, file);
    } else if (is_log(change.name)) {
        look_at(tail, change.name, change.events & (FILE_CREATED | FILE_MOVED_IN));
    }
}

/* Without O_NONBLOCK, a FIFO would hold the worker for ever. */
static int open_log(const Tail *tail, const File *file, const char *suffix, struct stat *status) {
    g_autofree char *path = g_strconcat(tail->folder, "/", file->name, suffix, NULL);
    int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (fd >= 0 && (fstat(fd, status) != 0 || !S_ISREG(status->st_mode))) {
        close(fd);
        return -1;
    }
    return fd;
}

/* Returns whether there may be more. */
static bool read_lines(File *file, int fd, Round *round) {
    ssize_t length = pread(fd, round->buffer, MAX_LINE_BYTES, file->offset);
    const char *line = round->buffer;
    const char *limit = line + MAX(length, 0);
    for (const char *end = NULL; round->lines_left > 0 && (end = memchr(line, '\n', limit - line));
         line = end + 1) {
        if (!file->is_skipping) {
            round->take(file->name, line, end - line, round->user_data);
        }
        file->is_skipping = false;
        round->lines_left--;
    }
    if (limit - line == MAX_LINE_BYTES) {
        file->is_skipping = true;
        line = limit;
    }
    file->offset += line - round->buffer;
    return round->lines_left == 0 || length == MAX_LINE_BYTES;
}

static void rewind_file(File *file, ino_t inode) {
    *file = (File){file->name, inode, .changed_at = file->changed_at};
}

/* What was written just before a rotation is in the renamed file. */
static void finish_rotated(Tail *tail, File *file, Round *round) {
    struct stat status;
    int fd = open_log(tail, file, ".1", &status);
    if (fd < 0 || status.st_ino != file->inode || !read_lines(file, fd, round)) {
        rewind_file(file, 0);
    }
    if (fd >= 0) {
        close(fd);
    }
    make_due(tail, file);
}

static void read_file(Tail *tail, File *file, Round *round) {
    struct stat status;
    int fd = open_log(tail, file, "", &status);
    if (file->inode && (fd < 0 || status.st_ino != file->inode)) {
        finish_rotated(tail, file, round);
    } else if (fd < 0) {
        forget(tail, file);
    } else {
        if (!file->inode || status.st_size < file->offset) {
            rewind_file(file, status.st_ino);
        }
        file->changed_at = status.st_mtime;
        if (read_lines(file, fd, round)) {
            make_due(tail, file);
        }
    }
    if (fd >= 0) {
        close(fd);
    }
}

bool tail_read(Tail *tail, TakeLine take, void *user_data) {
    if (!tail->began) {
        tail->began = time(NULL);
        list_folder(tail, false);
    }
    file_watch_read(tail->changes, take_notice, tail);
    if (!tail->is_watch_right) {
        place_watch(tail);
    }
    g_autofree char *buffer = g_malloc(MAX_LINE_BYTES);
    Round round = {take, user_data, buffer, ROUND_LINES};
    for (int i = 0; i < ROUND_READS && round.lines_left > 0 && tail->due.length > 0; i++) {
        read_file(tail, g_queue_pop_head(&tail->due), &round);
    }
    return tail->due.length > 0 || !tail->is_watch_right;
}

Tail *tail_new(const char *folder) {
    int changes = file_watch_open();
    if (changes < 0) {
        return NULL;
    }
    Tail *tail = g_new(Tail, 1);
    *tail = (Tail){g_canonicalize_filename(folder, NULL), changes, -1,
                   .files = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, file_free)};
    return tail;
}

void tail_free(Tail *tail) {
    close(tail->changes);
    g_queue_clear(&tail->due);
    g_hash_table_unref(tail->files);
    g_free(tail->folder);
    g_free(tail);
}

int tail_fd(const Tail *tail) {
    return tail->changes;
}
