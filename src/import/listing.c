#include "import/listing.h"

#include <archive.h>
#include <archive_entry.h>
#include <errno.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <locale.h>
#include <string.h>

#include "core/geometry.h"
#include "import/staging.h"

#define BLOCK_BYTES 65536

typedef struct archive Archive;
typedef struct archive_entry Header;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Archive, archive_read_free)

static void free_item(void *data) {
    Item *item = data;
    g_free(item->name);
    g_free(item->path);
    g_free(item);
}

static void add_item(GPtrArray *items, const char *name, const char *path, bool is_folder) {
    Item item = {g_strdup(name), g_strdup(path), is_folder};
    g_ptr_array_add(items, g_memdup2(&item, sizeof item));
}

bool tally_add(Tally *tally, const char *name, guint64 bytes, int entries, GError **error) {
    tally->bytes += bytes;
    tally->entries += entries;
    if (tally->bytes > (guint64)SOURCE_MAX_GIB << 30) {
        g_set_error(error, IMPORT_ERROR, IMPORT_ERROR_REFUSED,
                    _("“%.200s” takes it past the limit of %d GiB unpacked"), name, SOURCE_MAX_GIB);
        return false;
    }
    if (tally->entries > SOURCE_MAX_ENTRIES) {
        g_set_error(error, IMPORT_ERROR, IMPORT_ERROR_REFUSED,
                    _("“%.200s” takes it past the limit of 100,000 entries"), name);
        return false;
    }
    return true;
}

bool name_check(const char *name, GError **error) {
    g_auto(GStrv) parts = g_strsplit(name, "/", -1);
    if (name[0] == '/' || (g_ascii_isalpha(name[0]) && g_str_has_prefix(name + 1, ":/"))) {
        g_set_error(error, IMPORT_ERROR, IMPORT_ERROR_REFUSED,
                    _("“%.200s” is an absolute path, which a pack may not have"), name);
    } else if (g_strv_contains((const char *const *)parts, "..")) {
        g_set_error(error, IMPORT_ERROR, IMPORT_ERROR_REFUSED,
                    _("“%.200s” has “..” in its path, which a pack may not have"), name);
    } else if (g_strv_length(parts) > SOURCE_MAX_DEPTH) {
        g_set_error(error, IMPORT_ERROR, IMPORT_ERROR_REFUSED,
                    _("“%.200s” is more than %d folders deep"), name, SOURCE_MAX_DEPTH);
    } else {
        return true;
    }
    return false;
}

bool name_is_clutter(const char *part) {
    static const char *const CLUTTER[] = {"__MACOSX", ".DS_Store", "Thumbs.db", "desktop.ini",
                                          ".git"};
    for (int i = 0; i < LENGTH_OF(CLUTTER); i++) {
        if (g_ascii_strcasecmp(part, CLUTTER[i]) == 0) {
            return true;
        }
    }
    return g_str_has_prefix(part, "._") || g_str_has_prefix(part, STAGING_PREFIX);
}

static bool admit(Tally *tally, const char *name, mode_t mode, guint64 bytes, GError **error) {
    g_autofree char *shown = name_decode(name, NULL);
    if (S_ISLNK(mode)) {
        g_set_error(error, IMPORT_ERROR, IMPORT_ERROR_REFUSED,
                    _("“%.200s” is a link, which a pack may not have"), shown);
        return false;
    }
    if (!S_ISREG(mode) && !S_ISDIR(mode)) {
        g_set_error(error, IMPORT_ERROR, IMPORT_ERROR_REFUSED,
                    _("“%.200s” is neither a file nor a folder"), shown);
        return false;
    }
    return name_check(shown, error) && tally_add(tally, shown, S_ISREG(mode) ? bytes : 0, 1, error);
}

static bool walk(const char *folder, const char *prefix, GPtrArray *items, Tally *tally,
                 GError **error) {
    g_autoptr(GDir) listing = g_dir_open(folder, 0, error);
    const char *part = NULL;
    while (listing && (part = g_dir_read_name(listing))) {
        g_autofree char *path = g_build_filename(folder, part, NULL);
        g_autofree char *name = g_build_filename(prefix, part, NULL);
        GStatBuf about;
        if (name_is_clutter(part) || g_lstat(path, &about) != 0) {
            continue;
        }
        if (!admit(tally, name, about.st_mode, about.st_size, error)) {
            return false;
        }
        add_item(items, name, path, S_ISDIR(about.st_mode));
        if (S_ISDIR(about.st_mode) && !walk(path, name, items, tally, error)) {
            return false;
        }
    }
    return listing != NULL;
}

GPtrArray *list_folder(const char *path, Tally *tally, GError **error) {
    g_autoptr(GPtrArray) items = g_ptr_array_new_with_free_func(free_item);
    return walk(path, "", items, tally, error) ? g_steal_pointer(&items) : NULL;
}

typedef struct Unpacking {
    Archive *archive;
    const char *scratch;
    Tally *tally;
    GPtrArray *items;
} Unpacking;

typedef bool (*TakeHeader)(const Unpacking *unpacking, Header *header, const char *name,
                           GError **error);

static bool fail_as_damaged(Archive *archive, GError **error) {
    const char *cause = archive_error_string(archive);
    g_set_error(error, IMPORT_ERROR, IMPORT_ERROR_BAD,
                _("it is damaged, or no zip, 7z, rar or tar archive (%s)"),
                cause ? cause : g_strerror(EIO));
    return false;
}

static bool inspect(const Unpacking *unpacking, Header *header, const char *name, GError **error) {
    if (archive_entry_is_encrypted(header)) {
        g_set_error(error, IMPORT_ERROR, IMPORT_ERROR_BAD,
                    _("it needs a password; unpack it yourself and import the folder"));
        return false;
    }
    mode_t mode = archive_entry_hardlink(header) ? S_IFLNK : archive_entry_filetype(header);
    return admit(unpacking->tally, name, mode, MAX(archive_entry_size(header), 0), error);
}

/* Bytes are counted as they come, since a header may lie. */
static bool write_data(const Unpacking *unpacking, const char *name, FILE *file, GError **error) {
    static char block[BLOCK_BYTES];
    g_autofree char *shown = name_decode(name, NULL);
    la_ssize_t count = 0;
    while ((count = archive_read_data(unpacking->archive, block, sizeof block)) > 0) {
        if (!tally_add(unpacking->tally, shown, count, 0, error)) {
            return false;
        }
        if (fwrite(block, count, 1, file) != 1) {
            return staging_fail(error);
        }
    }
    return count == 0 || fail_as_damaged(unpacking->archive, error);
}

static bool unpack(const Unpacking *unpacking, Header *header, const char *name, GError **error) {
    if (S_ISDIR(archive_entry_filetype(header))) {
        add_item(unpacking->items, name, NULL, true);
        return true;
    }
    g_autofree char *path = g_strdup_printf("%s/%u", unpacking->scratch, unpacking->items->len);
    FILE *file = fopen(path, "wbe");
    if (!file) {
        return staging_fail(error);
    }
    bool is_written = write_data(unpacking, name, file, error);
    bool is_closed = fclose(file) == 0;
    add_item(unpacking->items, name, path, false);
    return is_written && (is_closed || staging_fail(error));
}

static bool read_headers(const char *path, Unpacking unpacking, TakeHeader take, GError **error) {
    /* Not all that libarchive knows: some of its filters run other programs. */
    static int (*const SUPPORTS[])(Archive *) = {
        archive_read_support_format_zip,   archive_read_support_format_7zip,
        archive_read_support_format_rar,   archive_read_support_format_rar5,
        archive_read_support_format_tar,   archive_read_support_filter_gzip,
        archive_read_support_filter_bzip2, archive_read_support_filter_xz,
        archive_read_support_filter_zstd,
    };
    g_autoptr(Archive) archive = archive_read_new();
    unpacking.archive = archive;
    for (int i = 0; i < LENGTH_OF(SUPPORTS); i++) {
        SUPPORTS[i](archive);
    }
    int status = archive_read_open_filename(archive, path, BLOCK_BYTES);
    Header *header = NULL;
    while (status >= ARCHIVE_WARN && status != ARCHIVE_EOF) {
        status = archive_read_next_header(archive, &header);
        if (status == ARCHIVE_OK || status == ARCHIVE_WARN) {
            const char *name = archive_entry_pathname(header);
            if (!take(&unpacking, header, name ? name : "\uFFFD", error)) {
                return false;
            }
        }
    }
    return status == ARCHIVE_EOF || fail_as_damaged(archive, error);
}

GPtrArray *list_archive(const char *path, const char *scratch, Tally *tally, GError **error) {
    g_autoptr(GPtrArray) items = g_ptr_array_new_with_free_func(free_item);
    /* libarchive gives names in the locale's encoding, and drops those that do not fit it. */
    locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL);
    locale_t usual = uselocale(utf8);
    Tally declared = *tally;
    bool is_read = read_headers(path, (Unpacking){.tally = &declared}, inspect, error);
    tally->entries = declared.entries;
    is_read =
        is_read && read_headers(path, (Unpacking){NULL, scratch, tally, items}, unpack, error);
    uselocale(usual);
    if (utf8) {
        freelocale(utf8);
    }
    return is_read ? g_steal_pointer(&items) : NULL;
}
