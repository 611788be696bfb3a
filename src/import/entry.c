#include "import/entry.h"

#include <errno.h>
#include <gio/gio.h>
#include <glib/gi18n.h>
#include <stdio.h>
#include <string.h>

#include "import/error.h"
#include "pack/pack.h"

#define LARGEST_TEXT_MIB 16

Entry *entry_new(Entry *parent, const char *name, const char *path, bool is_folder) {
    Entry *entry = g_new0(Entry, 1);
    entry->name = g_strdup(name);
    entry->relative = parent ? g_build_path("/", parent->relative, name, NULL) : g_strdup("");
    entry->path = g_strdup(path);
    entry->parent = parent;
    if (is_folder) {
        entry->children = g_ptr_array_new_with_free_func((GDestroyNotify)entry_free);
    }
    if (parent) {
        g_ptr_array_add(parent->children, entry);
    }
    return entry;
}

void entry_free(Entry *entry) {
    g_clear_pointer(&entry->children, g_ptr_array_unref);
    g_free(entry->name);
    g_free(entry->relative);
    g_free(entry->path);
    g_free(entry);
}

/* It must not depend on the locale or on letter case, since a clip's frames go by it. */
static int compare_naturally(const void *first, const void *second) {
    const char *names[] = {(*(Entry *const *)first)->name, (*(Entry *const *)second)->name};
    const char *a = names[0];
    const char *b = names[1];
    while (*a && *b) {
        if (g_ascii_isdigit(*a) && g_ascii_isdigit(*b)) {
            guint64 of_a = g_ascii_strtoull(a, (char **)&a, 10);
            guint64 of_b = g_ascii_strtoull(b, (char **)&b, 10);
            if (of_a != of_b) {
                return of_a < of_b ? -1 : 1;
            }
        } else if (g_ascii_tolower(*a) == g_ascii_tolower(*b)) {
            a++;
            b++;
        } else {
            break;
        }
    }
    int order = (guchar)g_ascii_tolower(*a) - (guchar)g_ascii_tolower(*b);
    return order ? order : strcmp(names[0], names[1]);
}

void entry_sort(Entry *folder) {
    if (folder->children) {
        g_ptr_array_sort(folder->children, compare_naturally);
        for (guint i = 0; i < folder->children->len; i++) {
            entry_sort(folder->children->pdata[i]);
        }
    }
}

static bool is_same_but_for_case(const char *a, const char *b) {
    if (g_str_is_ascii(a) || g_str_is_ascii(b)) {
        return g_ascii_strcasecmp(a, b) == 0;
    }
    g_autofree char *folded_a = g_utf8_casefold(a, -1);
    g_autofree char *folded_b = g_utf8_casefold(b, -1);
    return strcmp(folded_a, folded_b) == 0;
}

static const Entry *find_child(const Entry *folder, const char *name) {
    const Entry *alike = NULL;
    for (guint i = 0; folder->children && i < folder->children->len; i++) {
        const Entry *child = folder->children->pdata[i];
        if (strcmp(child->name, name) == 0) {
            return child;
        }
        if (!alike && is_same_but_for_case(child->name, name)) {
            alike = child;
        }
    }
    return alike;
}

const Entry *entry_find(const Entry *folder, const char *relative) {
    g_autofree char *valid = g_utf8_make_valid(relative, -1);
    g_autofree char *composed = g_utf8_normalize(valid, -1, G_NORMALIZE_NFC);
    g_auto(GStrv) parts = g_strsplit_set(composed, "/\\", -1);
    for (char **part = parts; folder && *part; part++) {
        if (**part && strcmp(*part, ".") != 0) {
            folder = find_child(folder, *part);
        }
    }
    return folder;
}

bool entry_has_extension(const Entry *entry, const char *extension) {
    size_t length = strlen(entry->name);
    return length >= strlen(extension) &&
           g_ascii_strcasecmp(entry->name + length - strlen(extension), extension) == 0;
}

const char *entry_find_extension(const Entry *entry, const char *const *extensions) {
    while (*extensions && !entry_has_extension(entry, *extensions)) {
        extensions++;
    }
    return *extensions;
}

char *entry_stem(const Entry *entry) {
    const char *dot = strrchr(entry->name, '.');
    return dot && dot > entry->name ? g_strndup(entry->name, dot - entry->name)
                                    : g_strdup(entry->name);
}

json_object *entry_read_json(const Entry *entry, GError **error) {
    g_autoptr(GError) fault = NULL;
    json_object *object = pack_read_manifest(entry->path, &fault);
    if (!object) {
        g_autoptr(GString) message = g_string_new(fault->message);
        g_string_replace(message, entry->path, entry->relative, 1);
        g_set_error_literal(error, IMPORT_ERROR, IMPORT_ERROR_BAD, message->str);
    }
    return object;
}

char *entry_read_text(const Entry *entry, char *(*as_utf8)(const char *bytes, gssize size),
                      GError **error) {
    g_autoptr(GMappedFile) mapped = g_mapped_file_new(entry->path, false, NULL);
    size_t size = mapped ? g_mapped_file_get_length(mapped) : 0;
    bool fits = size > 0 && size <= (size_t)LARGEST_TEXT_MIB << 20;
    char *text = fits ? as_utf8(g_mapped_file_get_contents(mapped), (gssize)size) : NULL;
    if (!text) {
        g_set_error(error, IMPORT_ERROR, IMPORT_ERROR_BAD,
                    _("“%s” is empty, unreadable or larger than %d MiB"), entry->relative,
                    LARGEST_TEXT_MIB);
    }
    return text;
}

bool entry_hash(const Entry *entry, GChecksum *sum, GError **error) {
    static guchar block[65536];
    FILE *stream = fopen(entry->path, "rbe");
    size_t count = 0;
    while (stream && (count = fread(block, 1, sizeof block, stream)) > 0) {
        g_checksum_update(sum, block, (gssize)count);
    }
    bool is_read = stream && !ferror(stream);
    if (!is_read) {
        g_set_error(error, IMPORT_ERROR, IMPORT_ERROR_BAD, _("cannot read “%s”: %s"),
                    entry->relative, g_strerror(errno));
    }
    if (stream) {
        fclose(stream);
    }
    return is_read;
}

bool entry_copy(const Entry *entry, const char *path, GError **error) {
    g_autoptr(GError) fault = NULL;
    g_autofree char *folder = g_path_get_dirname(path);
    g_autoptr(GFile) from = g_vfs_get_file_for_path(g_vfs_get_local(), entry->path);
    g_autoptr(GFile) to = g_vfs_get_file_for_path(g_vfs_get_local(), path);
    g_mkdir_with_parents(folder, 0777);
    if (!g_file_copy(from, to, G_FILE_COPY_OVERWRITE | G_FILE_COPY_TARGET_DEFAULT_PERMS, NULL, NULL,
                     NULL, &fault)) {
        g_set_error(error, IMPORT_ERROR, IMPORT_ERROR_REFUSED, _("cannot copy “%s”: %s"),
                    entry->relative, fault->message);
    }
    return !fault;
}
