#include "store/stored_file.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "store/typos.h"

#define EMPTY_DOCUMENT "{\n  \"version\": " G_STRINGIFY(STORED_FILE_VERSION) "\n}\n"
#define LOCK_WAIT_MICROSECONDS (10 * G_USEC_PER_SEC)

char *stored_file_good_copy(const char *path) {
    return g_strconcat(path, ".good", NULL);
}

static Document *empty_document(void) {
    return document_parse(EMPTY_DOCUMENT, strlen(EMPTY_DOCUMENT), NULL);
}

Document *stored_file_read(const char *path, GError **error) {
    return stored_file_read_within(path, STORED_FILE_MAX_BYTES, error);
}

Document *stored_file_read_within(const char *path, size_t max_bytes, GError **error) {
    struct stat file;
    if (stat(path, &file) != 0) {
        if (errno != ENOENT) {
            g_set_error_literal(error, STORE_ERROR, 0, g_strerror(errno));
        }
        return NULL;
    }
    if (!S_ISREG(file.st_mode)) {
        g_set_error(error, STORE_ERROR, 0, _("it is not a plain file"));
        return NULL;
    }
    if ((size_t)file.st_size > max_bytes) {
        g_set_error(error, STORE_ERROR, 0, _("it is over %zu MiB"), max_bytes >> 20);
        return NULL;
    }
    g_autofree char *bytes = NULL;
    size_t length = 0;
    if (!g_file_get_contents(path, &bytes, &length, error)) {
        return NULL;
    }
    if (strspn(bytes, " \t\r\n") < length) {
        return document_parse(bytes, length, error);
    }
    g_autofree char *copy = stored_file_good_copy(path);
    if (g_file_test(copy, G_FILE_TEST_EXISTS)) {
        g_set_error(error, STORE_ERROR, 0, _("it is empty"));
    }
    return NULL;
}

static Document *read_good_copy(const char *path) {
    g_autofree char *copy = stored_file_good_copy(path);
    return stored_file_read(copy, NULL);
}

/* The text that the good copy should have, or NULL if it has it. The caller frees it. */
static char *new_good_copy(const char *path, const Document *document) {
    g_autoptr(Document) copy = read_good_copy(path);
    if (copy && strcmp(document_text(copy), document_text(document)) == 0) {
        return NULL;
    }
    g_autoptr(Document) mended = typos_mend(document, copy);
    bool is_current = copy && strcmp(document_text(copy), document_text(mended)) == 0;
    return is_current ? NULL : g_strdup(document_text(mended));
}

static bool is_good_copy_current(const char *path, const Document *document) {
    g_autofree char *text = new_good_copy(path, document);
    return !text;
}

/* A copy that cannot be written costs nothing now, so it is no error. */
static void keep_good_copy(const char *path, const Document *document) {
    g_autofree char *copy = stored_file_good_copy(path);
    g_autofree char *text = new_good_copy(path, document);
    if (text) {
        file_replace(copy, text, NULL);
    }
}

static int version_of(const Document *document) {
    json_object *version = document_get(document, "version");
    int number = json_object_get_int(version);
    json_object_put(version);
    return number;
}

bool stored_file_is_newer(const Document *document) {
    return version_of(document) > STORED_FILE_VERSION;
}

/* The lock is on the folder, since a save replaces the file. Closing the result releases it. */
static int lock_folder(const char *path, gint64 patience, GError **error) {
    g_autofree char *folder = g_path_get_dirname(path);
    gint64 deadline = g_get_monotonic_time() + patience;
    int fd = g_mkdir_with_parents(folder, 0700) == 0 ? open(folder, O_RDONLY | O_CLOEXEC) : -1;
    if (fd < 0) {
        g_set_error(error, STORE_ERROR, 0, _("cannot open %s: %s"), folder, g_strerror(errno));
        return -1;
    }
    /* Any other failure is a file system without locks. */
    while (flock(fd, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        if (g_get_monotonic_time() >= deadline) {
            g_set_error(error, STORE_ERROR, 0, _("another program holds %s; try again"), folder);
            close(fd);
            return -1;
        }
        g_usleep(2000);
    }
    return fd;
}

int stored_file_lock(const char *path, GError **error) {
    return lock_folder(path, LOCK_WAIT_MICROSECONDS, error);
}

/* Reads again under the lock, lest an old text replace the copy of a newer save. */
static void refresh_good_copy(const char *path) {
    int lock = lock_folder(path, 0, NULL);
    if (lock >= 0) {
        g_autoptr(Document) document = stored_file_read(path, NULL);
        if (document) {
            keep_good_copy(path, document);
        }
        close(lock);
    }
}

static void report(GPtrArray *problems, char *line) {
    if (problems) {
        g_ptr_array_add(problems, line);
    } else {
        g_free(line);
    }
}

void stored_file_note_newer(const Document *document, const char *path, GPtrArray *problems) {
    if (document && stored_file_is_newer(document)) {
        report(problems, g_strdup_printf(_("%s is from a newer Perch, so it is only read"), path));
    }
}

bool stored_file_check_version(const Document *document, const char *path, GError **error) {
    if (document && stored_file_is_newer(document)) {
        g_set_error(error, STORE_ERROR, 0, _("%s is from a newer Perch; use that to change it"),
                    path);
        return false;
    }
    return true;
}

static char *describe_damage(const char *path, const char *cause, bool has_copy,
                             bool has_defaults) {
    return g_strdup_printf(has_copy ? _("cannot read %s (%s); using its last good copy until you "
                                        "mend it or run `perch config restore`")
                           : has_defaults ? _("cannot read %s (%s); using the defaults until you "
                                              "mend it or run `perch config restore`")
                                          : _("cannot read %s (%s); it has no good copy, so mend "
                                              "it or run `perch config restore`"),
                           path, cause);
}

/* `has_defaults` says whether the caller stands in for a damaged file with no good copy. */
static Document *load(const char *path, bool has_defaults, GPtrArray *problems) {
    g_autoptr(GError) error = NULL;
    Document *document = stored_file_read(path, &error);
    if (document) {
        stored_file_note_newer(document, path, problems);
        if (!stored_file_is_newer(document) && !is_good_copy_current(path, document)) {
            refresh_good_copy(path);
        }
        return document;
    }
    document = read_good_copy(path);
    if (error) {
        report(problems, describe_damage(path, error->message, document != NULL, has_defaults));
    } else if (document) {
        report(problems, g_strdup_printf(_("%s is missing; using its last good copy "
                                           "(remove %s.good too to start afresh)"),
                                         path, path));
    }
    return document || error ? document : empty_document();
}

Document *stored_file_load(const char *path, GPtrArray *problems) {
    Document *document = load(path, true, problems);
    return document ? document : empty_document();
}

Document *stored_file_load_if_sound(const char *path, GPtrArray *problems) {
    return load(path, false, problems);
}

bool stored_file_exists(const char *path) {
    g_autofree char *copy = stored_file_good_copy(path);
    return g_file_test(path, G_FILE_TEST_EXISTS) || g_file_test(copy, G_FILE_TEST_EXISTS);
}

static Document *stand_in_for(const char *path) {
    Document *document = read_good_copy(path);
    return document ? document : empty_document();
}

Document *stored_file_peek(const char *path) {
    Document *document = stored_file_read(path, NULL);
    return document ? document : stand_in_for(path);
}

static bool edit_locked(const char *path, size_t max_bytes, DocumentEdit edit, const void *data,
                        GError **error) {
    g_autoptr(GError) damage = NULL;
    g_autoptr(Document) document = stored_file_read(path, &damage);
    if (damage) {
        g_set_error(error, STORE_ERROR, 0,
                    _("cannot read %s (%s), so it is left as it is; mend it or run "
                      "`perch config restore`"),
                    path, damage->message);
        return false;
    }
    g_autofree char *before = document ? g_strdup(document_text(document)) : NULL;
    document = document ? document : stand_in_for(path);
    if (!stored_file_check_version(document, path, error)) {
        return false;
    }
    if (version_of(document) < STORED_FILE_VERSION) {
        document_set(document, "version", G_STRINGIFY(STORED_FILE_VERSION));
    }
    edit(document, data);
    if (g_strcmp0(before, document_text(document)) == 0) {
        return true;
    }
    if (strlen(document_text(document)) > max_bytes) {
        g_set_error(error, STORE_ERROR, 0,
                    _("%s would be over %zu KiB; remove what Perch did not put there"), path,
                    max_bytes / 1024);
        return false;
    }
    if (!file_replace(path, document_text(document), error)) {
        return false;
    }
    keep_good_copy(path, document);
    return true;
}

bool stored_file_edit(const char *path, DocumentEdit edit, const void *data, GError **error) {
    return stored_file_edit_within(path, STORED_FILE_MAX_BYTES, edit, data, error);
}

bool stored_file_edit_within(const char *path, size_t max_bytes, DocumentEdit edit,
                             const void *data, GError **error) {
    int lock = stored_file_lock(path, error);
    if (lock < 0) {
        return false;
    }
    bool is_done = edit_locked(path, max_bytes, edit, data, error);
    close(lock);
    return is_done;
}

bool stored_file_edit_plain(const char *path, DocumentEdit edit, const void *data, GError **error) {
    int lock = stored_file_lock(path, error);
    if (lock < 0) {
        return false;
    }
    g_autoptr(GError) damage = NULL;
    g_autoptr(Document) document = stored_file_read(path, &damage);
    bool may_edit = !damage && stored_file_check_version(document, path, error);
    if (damage) {
        g_set_error(error, STORE_ERROR, 0,
                    _("cannot read %s (%s), so it is left as it is; mend it"), path,
                    damage->message);
    } else if (may_edit) {
        document = document ? document : document_parse("{}\n", strlen("{}\n"), NULL);
        edit(document, data);
    }
    bool is_done = may_edit && file_replace(path, document_text(document), error);
    close(lock);
    return is_done;
}

bool stored_file_move_aside(const char *path, char **kept_at, GError **error) {
    g_autofree char *aside = g_strconcat(path, ".damaged", NULL);
    for (int i = 2; g_file_test(aside, G_FILE_TEST_EXISTS); i++) {
        g_free(aside);
        aside = g_strdup_printf("%s.damaged-%d", path, i);
    }
    if (rename(path, aside) != 0) {
        g_set_error(error, STORE_ERROR, 0, _("cannot move %s aside: %s"), path, g_strerror(errno));
        return false;
    }
    *kept_at = g_steal_pointer(&aside);
    return true;
}

bool stored_file_restore(const char *path, char **kept_at, GError **error) {
    int lock = stored_file_lock(path, error);
    if (lock < 0) {
        return false;
    }
    g_autoptr(GError) damage = NULL;
    g_autoptr(Document) sound = stored_file_read(path, &damage);
    g_autoptr(Document) copy = sound ? NULL : read_good_copy(path);
    bool is_done = (!damage || stored_file_move_aside(path, kept_at, error)) &&
                   (!copy || file_replace(path, document_text(copy), error));
    close(lock);
    return is_done;
}
