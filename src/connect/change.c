#include "connect/change.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "store/stored_file.h"

static bool fail(GError **error, const char *path, const char *cause) {
    g_set_error(error, STORE_ERROR, 0, _("%s is left as it is: %s"), path, cause);
    return false;
}

Change *change_begin(const char *path, GError **error) {
    g_autoptr(Change) change = g_new0(Change, 1);
    struct stat file;
    size_t length = 0;
    change->path = g_strdup(path);
    if (stat(path, &file) != 0) {
        if (errno == ENOENT && !g_file_test(path, G_FILE_TEST_IS_SYMLINK)) {
            return g_steal_pointer(&change);
        }
        fail(error, path, _("it cannot be reached"));
        return NULL;
    }
    if (!S_ISREG(file.st_mode) || (size_t)file.st_size > CHANGE_MAX_BYTES) {
        fail(error, path, _("it is not a plain file of up to 4 MiB"));
        return NULL;
    }
    if (!g_file_get_contents(path, &change->before, &length, error)) {
        return NULL;
    }
    if (strlen(change->before) != length) {
        fail(error, path, _("it is not UTF-8 text"));
        return NULL;
    }
    change->after = g_strdup(change->before);
    return g_steal_pointer(&change);
}

void change_free(void *change) {
    g_free(((Change *)change)->path);
    g_free(((Change *)change)->before);
    g_free(((Change *)change)->after);
    g_free(change);
}

void change_set(Change *change, const char *after) {
    char *copy = g_strdup(after);
    g_free(change->after);
    change->after = copy;
}

bool change_is_needed(const Change *change) {
    return g_strcmp0(change->before, change->after) != 0;
}

static void add_lines_missing(GString *lines, const char *sign, const char *from,
                              const char *other) {
    g_auto(GStrv) own = g_strsplit(from ? from : "", "\n", -1);
    g_auto(GStrv) others = g_strsplit(other ? other : "", "\n", -1);
    g_autoptr(GHashTable) known = g_hash_table_new(g_str_hash, g_str_equal);
    for (char **line = others; *line; line++) {
        g_hash_table_add(known, g_strchomp(*line));
    }
    for (char **line = own; *line; line++) {
        if (*g_strchomp(*line) && !g_hash_table_contains(known, *line)) {
            g_string_append_printf(lines, "%s%s %s", lines->len > 0 ? "\n" : "", sign, *line);
        }
    }
}

char *change_describe(const Change *change) {
    GString *lines = g_string_new(NULL);
    add_lines_missing(lines, "-", change->before, change->after);
    add_lines_missing(lines, "+", change->after, change->before);
    return g_string_free(lines, false);
}

bool change_apply(const Change *change, GError **error) {
    g_autoptr(Change) now = change_begin(change->path, error);
    g_autofree char *folder = g_path_get_dirname(change->path);
    if (!now || !change_is_needed(change)) {
        return now != NULL;
    }
    if (g_strcmp0(now->before, change->before) != 0) {
        return fail(error, change->path, _("it has changed meanwhile; try again"));
    }
    if (!change->after) {
        return unlink(change->path) == 0 || fail(error, change->path, g_strerror(errno));
    }
    g_mkdir_with_parents(folder, 0700);
    return file_replace(change->path, change->after, error);
}
